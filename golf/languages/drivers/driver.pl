# The driver for Perl functions. Its argument is the entry's file. Forked.pm is for programs.

# First in the file, so that the entry sees none of the driver's variables or pragmas.
sub Driver::evaluate { eval $_[0] }

package Driver;
use strict;
use B ();
use POSIX ();

my $FINISHED = 86;
my $path = shift;
my $source = do { open my $file, '<:raw', $path or die $!; local $/; <$file> };
open my $requests, '<&', \*STDIN or die $!;
open my $replies, '>&', \*STDOUT or die $!;
open STDIN, '<', '/dev/null';
chomp(my $mark = <$requests>);

sub reply {
    my $status = substr $_[0], 0, 1200;
    utf8::encode($status) if utf8::is_utf8($status);
    { my $selected = select STDOUT; local $| = 1; select $selected }
    syswrite $replies, "$mark:$status$mark;";
}

sub argument {
    my ($kind, @items) = (substr($_[0], 0, 1), split /\x1f/, substr $_[0], 1);
    return pack 'C*', @items if $kind eq 'b';
    @items = map { 0 + $_ } @items if lc $kind eq 'i';
    return $kind eq lc $kind ? $items[0] : \@items;
}

sub status_of {
    my ($value) = @_;
    return 'n' unless defined $value;
    return 'oa reference' if ref $value;
    return 'l' if length $value > 65536;
    my $flags = B::svref_2object(\$value)->FLAGS;
    # Perl's false is the empty string and the number 0 at once.
    return 'bfalse' if $value eq '' && $flags & (B::SVp_IOK | B::SVp_NOK);
    return ($flags & B::SVp_POK ? 's' : 'v') . $value;
}

sub outcome {
    my ($value, $line) = @_;
    my (undef, @steps) = split /\x1d/, $line;
    for my $step (@steps) {
        return 'mthe result is not a function' unless ref $value eq 'CODE';
        my @arguments = map { argument($_) } split /\x1e/, $step;
        eval { $value = $value->(@arguments); 1 } or return "e$@" =~ s/\n.*//sr;
    }
    return status_of($value);
}

# The final expression, or else the last named sub.
sub define {
    my $final = evaluate("package main;\n#line 1 entry.pl\n$source");
    return (undef, "e$@" =~ s/\n.*//sr) if $@;
    my ($name) = reverse $source =~ /\bsub\s+(\w+)/g;
    return ($final, 'rfinal') if ref $final eq 'CODE';
    return $name && main->can($name) ? (main->can($name), "r$name") : (undef, 'n');
}

# In a copy of this process, which is the only way to get Perl's variables back as they were.
sub call {
    my ($function, @lines) = @_;
    my $child = fork // die $!;
    unless ($child) {
        srand;
        for my $line (@lines) { reply(outcome($function, $line)) }
        POSIX::_exit($FINISHED);
    }
    waitpid $child, 0;
    return 1 if $? == $FINISHED << 8;
    reply($? & 127 ? 'dsignal ' . ($? & 127) : 'dexit ' . ($? >> 8));
    return 0;
}

my $function;
while (my $header = do { local $/ = "\n"; <$requests> }) {
    my ($verb, $size) = split ' ', $header;
    read $requests, my $body, $size;
    my @lines = split /\x1c/, $body;
    if ($verb eq 'load') {
        reply('r');
    } elsif ($verb eq 'define') {
        ($function, my $status) = define();
        reply($status);
    } elsif ($verb eq 'each') {
        for my $line (@lines) { call($function, $line) or last }
    } else {
        call($function, @lines);
    }
}
