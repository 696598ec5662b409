{code}
;{
  my &entry = &{function};
  # EVAL takes milliseconds for each call, so the calls are in JSON, which Rakudo can read.
  my \json = Rakudo::Internals::JSON;
  sub written(Mu $_) {
    when Junction { written .so }
    when Failure { .throw }
    when Callable { '{"other": "a function"}' }
    when Bool { .lc }
    when not .defined { 'null' }
    when Rational { .denominator == 1 ?? .numerator !! '{"number": "' ~ .nude.join('/') ~ '"}' }
    when Real { (+$_).Str.subst('Inf', 'Infinity') }
    when Str | Match { json.to-json(.Str) }
    when Positional | Seq { '[' ~ .map(&written).join(', ') ~ ']' }
    default { '{"other": ' ~ json.to-json(.gist) ~ '}' }
  }
  # Makes one step of a call. <> takes a list out of its container, so that it acts as a list.
  sub applied($callee, $arguments) { $callee(|$arguments.map(*<>)) }
  $*OUT.out-buffer = False;
  for $*IN.lines {
    my ($label, $call) = .split("\t");
    my $answer = try written reduce &applied, &entry, |json.from-json("[$call]");
    put $label, $answer // 'error: ' ~ $!.message.lines.join(' ');
  }
}
