# Values to and from the wire. The driver and the stand-alone program both use it.

package Golf::Values;
use strict;
no warnings;    # they would pass for the entry's
use B ();

my $DEEPEST  = 200;    # more than any case holds, so only a cycle gets this far
my $INFINITY = 9**9**9;
my %WORDS    = (
    true => '!!1', false => '!!0', null => 'undef', Infinity => '"Inf"+0', NaN => '"NaN"+0',
);

# JSON writes a character from here on as two surrogates, each of which holds ten of its bits.
my $FIRST_PAIRED   = 0x10000;
my $HIGH_SURROGATE = 0xd800;
my $LOW_SURROGATE  = 0xdc00;

sub joined_surrogates {
    my ($high, $low) = @_;
    return $FIRST_PAIRED + (($high - $HIGH_SURROGATE) << 10) + ($low - $LOW_SURROGATE);
}

sub json_escape {
    my ($code) = @_;
    return sprintf '\u%04x', $code if $code < $FIRST_PAIRED;
    my $bits = $code - $FIRST_PAIRED;
    return sprintf '\u%04x\u%04x', $HIGH_SURROGATE + ($bits >> 10), $LOW_SURROGATE + $bits % 2**10;
}

sub perl_escape { sprintf '\N{U+%X}', shift }

# Returns the digits, in quotes if they would lose some of their value as a number.
sub perl_integer {
    my ($digits) = @_;
    return $digits + 0 eq $digits ? $digits : "'$digits'";
}

# Returns JSON as Perl, so that a pragma such as bigint applies to the arguments, as in a link.
sub source {
    my ($json) = @_;
    $json =~ s/\{"bytes":\[(.*?)\]\}/pack('C*',$1)/g;
    $json =~ s{
        ".*?(?<!\\)(?:\\\\)*" (*SKIP)(*FAIL)    # a text, which is passed over
      | ([a-zA-Z]{3,})                          # 1: a word
      | (?<![\d.]) (-?\d{19,})                  # 2: digits that may not fit in 64 bits
    }{
        defined $2 ? perl_integer($2) : $WORDS{$1} // $1
    }gex;
    $json =~ s{
        \\u(d[89ab]..) \\u(d[c-f]..)    # 1 and 2: a pair of surrogates
      | \\u(....)                       # 3: any other character by its number
      | \\(.) | ([\$\@])                # 4: any other escape; 5: what Perl would interpolate
    }{
        if    (defined $1) { perl_escape(joined_surrogates(hex $1, hex $2)) }
        elsif (defined $3) { perl_escape(hex $3) }
        else               { '\\' . ($4 // $5) }
    }gex;
    return $json;
}

# A string that Perl does not hold as characters is read as UTF-8 if it can be.
sub encoded_text {
    my ($text) = @_;
    utf8::decode($text) unless utf8::is_utf8($text);
    $text =~ s/(["\\])/\\$1/g;
    $text =~ s/\n/\\n/g;
    $text =~ s/([^ -~])/json_escape(ord $1)/ge;
    return qq("$text");
}

sub encoded_float {
    my ($number) = @_;
    return 'NaN'       if $number != $number;
    return 'Infinity'  if $number == $INFINITY;
    return '-Infinity' if $number == -$INFINITY;
    return sprintf '%.17g', $number;
}

sub encoded_reference {
    my ($value, $depth) = @_;
    if (ref $value eq 'ARRAY' && $depth < $DEEPEST) {
        return '[' . join(',', map { encoded($_, $depth + 1) } @$value) . ']';
    }
    if (ref($value) =~ /^Math::Big/) {
        return $value =~ /^-?\d+\z/ ? "$value" : qq({"number":"$value"});
    }
    return '{"other":' . encoded_text('a reference to ' . ref $value) . '}';
}

# Returns a value as JSON. A scalar's flags tell whether it was made as a text or as a number.
sub encoded {
    my ($value, $depth) = @_;
    return 'null' unless defined $value;
    return encoded_reference($value, $depth) if ref $value;
    my $flags = B::svref_2object(\$value)->FLAGS;
    # Before Perl 5.36, only false can be told: it is 0 and the empty string at once.
    my $is_boolean =
        defined &builtin::is_bool ? builtin::is_bool($value) : $flags & B::SVf_IOK && $value eq '';
    return $value ? 'true' : 'false' if $is_boolean;
    return encoded_text($value)      if $flags & B::SVf_POK;
    return "$value"                  if $flags & B::SVf_IOK;
    return encoded_float($value)     if $flags & B::SVf_NOK;
    return encoded_text("$value");
}

# Sends on what the entry has printed, and leaves its $| as it was.
sub flush {
    my $selected = select STDOUT;
    { local $| = 1 }
    select $selected;
}

# Sends a reply from the stand-alone program.
sub reply {
    my ($mark, $reply) = @_;
    printf STDOUT '%s', "$mark:$reply$mark;";
    flush();
}

1;
