# Runs a program that is given as text, for `golf shorten`.
use MONKEY-SEE-NO-EVAL;

sub golf-run($golf-code) { sink EVAL $golf-code }

sub evaluate($code, $milliseconds, $most-characters, $input, *@words) {
  "input".IO.spurt($input);
  my $*IN = open "input";
  my $*ARGFILES = $*IN;
  my $*OUT = open "output", :w;
  my @*ARGS = @words;
  try golf-run($code);  # a program may crash after its answer
  .close for $*IN, $*OUT;
  "output".IO.slurp.substr(0, $most-characters)
}
