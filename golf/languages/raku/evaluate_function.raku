# Calls a function that is given as text, for `golf shorten`.
use MONKEY-SEE-NO-EVAL;
my %functions;  # that of the last code, since its calls come in a row

sub golf-value($golf-code) { EVAL $golf-code }

sub evaluate($code, $name, $milliseconds, |arguments) {
  unless %functions{$code}:exists {
    %functions = $code => golf-value($name ?? "$code\n;&$name" !! "($code\n)");
  }
  %functions{$code}(|arguments)
}
