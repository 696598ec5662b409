# Takes away all modules but those that code.golf's Perl has.
# The list is from code-golf/code-golf, in langs/perl/Dockerfile.
package Golf::CodeGolf;

my @shipped = qw(
    Carp Config DynaLoader Exporter Exporter/Heavy File/Glob List/Util Math/BigFloat Math/BigInt
    Math/BigInt/Calc Math/BigInt/Lib Scalar/Util XSLoader bigint bignum builtin constant feature
    integer overload overloading strict utf8 vars warnings warnings/register
);
# The site's Perl has these inside it, where an older one loads them.
my @built_in = qw(PerlIO PerlIO/scalar Tie/Hash/NamedCapture);
my %allowed = map { ("$_.pm" => 1) } @shipped, @built_in;

unshift @INC, sub {
    my (undef, $file) = @_;
    return if $allowed{$file};    # and so Perl looks for it as usual
    die "Can't locate $file in \@INC: code.golf does not have it\n";
};

1;
