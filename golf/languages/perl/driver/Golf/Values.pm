# Values to and from the wire. The driver and the stand-alone program both use it.

package Golf::Values;
use strict;
no warnings;    # they would pass for the entry's
use B ();

my $DEEPEST = 200;
my %WORDS = (
    true => '!!1', false => '!!0', null => 'undef', Infinity => '"Inf"+0', NaN => '"NaN"+0',
);

# JSON as Perl, so that a pragma such as bigint applies to the arguments, as it does in a link.
# Digits that would lose some of their value as a number are given as text.
sub source {
    my ($json) = @_;
    $json =~ s/\{"bytes":\[(.*?)\]\}/pack('C*',$1)/g;
    $json =~ s{ ".*?(?<!\\)(?:\\\\)*" (*SKIP)(*FAIL) | ([a-zA-Z]{3,}) | (?<![\d.])(-?\d{19,}) }{
        $1 ? $WORDS{$1} // $1 : $2 + 0 eq $2 ? $2 : "'$2'"
    }gex;
    return $json =~ s{ \\u(d[89ab]..)\\u(d[c-f]..) | \\u(....) | (\\. | [\$\@]) }{
        defined $4 ? substr "\\$4", -2
            : sprintf '\N{U+%X}', $3 ? hex $3 : 0x10000 + (hex($1) % 1024 << 10) + hex($2) % 1024
    }gexr;
}

# A string that Perl does not hold as characters is read as UTF-8 if it can be.
sub encoded_text {
    my ($text) = @_;
    utf8::decode($text) unless utf8::is_utf8($text);
    $text =~ s/(["\\])/\\$1/g;
    $text =~ s/\n/\\n/g;
    $text =~ s{([^ -~])}{
        my $code = ord $1;
        $code < 0x10000 ? sprintf '\u%04x', $code
            : sprintf '\u%04x\u%04x', 0xd7c0 + ($code >> 10), 0xdc00 + $code % 1024
    }ge;
    return qq("$text");
}

sub encoded_float {
    my ($number) = @_;
    return 'NaN' if $number != $number;
    return $number > 0 ? 'Infinity' : '-Infinity' if abs $number == 9**9**9;
    return sprintf '%.17g', $number;
}

sub encoded {
    my ($value, $depth) = @_;
    return 'null' unless defined $value;
    return '[' . join(',', map { encoded($_, $depth + 1) } @$value) . ']'
        if ref $value eq 'ARRAY' && $depth < $DEEPEST;
    return $value =~ /^-?\d+\z/ ? "$value" : qq({"number":"$value"}) if ref($value) =~ /^Math::Big/;
    return '{"other":' . encoded_text('a reference to ' . ref $value) . '}' if ref $value;
    my $flags = B::svref_2object(\$value)->FLAGS;
    my $is_boolean = defined &builtin::is_bool ? builtin::is_bool($value)
        : $flags & B::SVf_IOK && $value eq '';    # false is 0 and the empty string at once
    return $value ? 'true' : 'false' if $is_boolean;
    return encoded_text($value) if $flags & B::SVf_POK;
    return "$value" if $flags & B::SVf_IOK;
    return $flags & B::SVf_NOK ? encoded_float($value) : encoded_text("$value");
}

sub flush {
    my $selected = select STDOUT;
    { local $| = 1 }
    select $selected;
}

# For the stand-alone program.
sub reply {
    my ($mark, $reply) = @_;
    printf STDOUT '%s', "$mark:$reply$mark;";
    flush();
}

1;
