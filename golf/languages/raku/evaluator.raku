# Runs code that is given as text, for `golf shorten`.
use MONKEY-SEE-NO-EVAL;
my %functions;  # that of the last code, since its calls come in a row

sub evaluated($golf-code) { EVAL $golf-code }

sub call_function($code, $name, $milliseconds, |arguments) {
  unless %functions{$code}:exists {
    %functions = $code => evaluated($name ?? "$code\n;&$name" !! "($code\n)");
  }
  %functions{$code}(|arguments)
}

sub run_program($code, $milliseconds, $most-characters, $input, *@words) {
  "input".IO.spurt($input);
  my $*IN = open "input";
  my $*ARGFILES = $*IN;
  my $*OUT = open "output", :w;
  my @*ARGS = @words;
  try sink evaluated($code);  # a program may crash after its answer
  .close for $*IN, $*OUT;
  "output".IO.slurp.substr(0, $most-characters)
}
