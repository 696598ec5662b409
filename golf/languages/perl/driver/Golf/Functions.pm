# Defines an entry's function, and calls it in copies of this process.
# It never reads by lines or prints, so neither flags nor an entry's variables bear on it.

package Golf::Functions;
use strict;
use B ();
use Golf::Values;

my $STDERR_LIMIT = 4096;
my ($requests, $replies, $stderr, $mark, $evaluate, $function, $is_defining);

# Leaves the entry an empty stdin, and a nameless file for stderr.
sub take_over {
    open $requests, '<&', \*STDIN and open $replies, '>&', \*STDOUT or die $!;
    binmode $_ for $requests, $replies;
    open $stderr, '+>>:raw', undef and open STDERR, '>&', $stderr or die $!;
    open STDIN, '<', '/dev/null' or die $!;
    $mark = take_line();
}

# Ends this process without a word from the entry's END blocks.
sub vanish { kill KILL => $$ }

sub take {
    read $requests, my $text, shift or vanish();
    return $text;
}

sub take_line {
    my ($line, $character) = '';
    $line .= $character until ($character = take(1)) eq "\n";
    return $line;
}

# The verb, then the lines.
sub request {
    my ($verb, $size) = split ' ', take_line();
    return $verb, split /\n/, take($size);
}

sub reply {
    my $text = "$mark:$_[0]$mark;";
    Golf::Values::flush();
    substr $text, 0, syswrite($replies, $text) // vanish(), '' while length $text;
}

# How a child ended, and the last of its stderr, which is where Perl puts the cause.
sub ending {
    my ($status, $size) = (shift, -s $stderr);
    sysseek $stderr, $size > $STDERR_LIMIT ? $size - $STDERR_LIMIT : 0, 0;
    sysread $stderr, my $text, $STDERR_LIMIT;
    truncate $stderr, 0;
    return ($status & 127 ? -($status & 127) : $status >> 8) . "\n$text";
}

# An entry that exits or touches its input while it is being defined is a program.
sub disown { reply('n'), vanish() }
END { disown() if $is_defining }

package Golf::Tripwire {
    sub TIEARRAY  { bless [] }
    sub TIEHANDLE { bless [] }
    sub UNTIE     { }
    sub DESTROY   { }
    sub AUTOLOAD  { Golf::Functions::disown() }
}

sub complaint {
    my $message = "$_[0]" =~ s/\n.*//sr;
    utf8::encode($message) if utf8::is_utf8($message);
    return $message;
}

# Each sub that the entry has named or put in a global, by what a link would call it.
sub named_functions {
    no strict 'refs';
    my @names = grep /^[A-Za-z_]\w*\z/, keys %main::;
    my @subs = grep { defined &{"main::$_"} && B::svref_2object(\&{"main::$_"})->GV->STASH->NAME eq 'main' } @names;
    my @globals = grep { ref ${"main::$_"} eq 'CODE' } @names;
    return (map { $_ => \&{"main::$_"} } @subs), map { ("\$$_" => ${"main::$_"}) } @globals;
}

# The last to be defined, but one that is used before it is defined is a helper.
sub main_name {
    my ($source, @names) = @_;
    my %rank;
    for my $name (@names) {
        my $definition = $name =~ /^\$/ ? qr/\Q$name\E\s*=(?![=~])/ : qr/\bsub\s+$name\b/;
        my $before = $source =~ $definition ? substr $source, 0, $-[0] : '';
        my $is_helper = $before =~ /(?<![\$\@%#\\\w])\Q$name\E\b/;
        $rank{$name} = length($before) - ($is_helper ? length $source : 0);
    }
    return (sort { $rank{$b} <=> $rank{$a} or $a cmp $b } @names)[0];
}

sub definition {
    my ($source, $wanted) = @_;
    # Perl opens DATA only for a file that it runs itself.
    open main::DATA, '<', $0 and seek main::DATA, $+[0], 0 if $source =~ /\b__(?:END|DATA)__\b.*\n?/;
    tie @ARGV, 'Golf::Tripwire';
    tie *$_, 'Golf::Tripwire' for \*STDIN, \*ARGV;
    $is_defining = 1;
    # The sub is no statement, so the entry's last is still the final one.
    my $final = $evaluate->("#line 1 entry.pl\n$source\n;sub Golf::after_entry { eval shift }");
    return 'e' . complaint($@) if $@;
    $is_defining = 0;
    untie @ARGV;
    untie *$_ for \*STDIN, \*ARGV;
    $evaluate = \&Golf::after_entry if defined &Golf::after_entry;    # with the entry's pragmas

    my %named = named_functions();
    my ($name) = grep { $named{$_} } $wanted, "\$$wanted";
    $name //= '(final)' if ref $final eq 'CODE' && !grep { $_ == $final } values %named;
    $name //= main_name($source, keys %named) // return 'n';
    $function = $named{$name} // $final;
    return "r\n" . ($name =~ s/^\$(.*)/$1 \$$1/r);
}

sub outcome {
    my ($line) = @_;
    my ($types, $watched, @steps) = @{ $evaluate->(Golf::Values::source($line)) };
    my $value = $function;
    for my $step (@steps) {
        return 'mthe result is not a function' unless ref $value eq 'CODE';
        my $is_list = $types eq 'list' && $step == $steps[-1];
        eval { $value = $is_list ? [$value->(@$step)] : $value->(@$step); 1 }
            or return 'e' . complaint($@);
    }
    $value = (map { @$_ } @steps)[$watched] if $watched >= 0;
    return 'v' . Golf::Values::encoded($value);
}

# Only a copy of the process gets Perl's variables back as they were. False if the copy was ended.
sub call {
    my @lines = @_;
    pipe my $finished, my $finish or die $!;
    my $child = fork // die $!;
    unless ($child) {
        for my $line (@lines) { reply(outcome($line)) }
        syswrite $finish, '.';
        vanish();
    }
    close $finish;
    local $?;
    waitpid $child, 0;
    my $ending = ending($?);
    return 1 if sysread $finished, my $byte, 1;
    reply("d$ending");
    return 0;
}

sub serve {
    ($evaluate) = @_;
    shift @INC;    # the driver's folder
    ($0) = splice @ARGV;
    my $source = do { open my $file, '<:raw', $0 or die $!; local $/; <$file> };
    $. = undef;
    take_over();
    while (my ($verb, @lines) = request()) {
        if    ($verb eq 'load')   { reply('r') }
        elsif ($verb eq 'define') { reply(definition($source, substr $lines[0], 1)) }
        elsif ($verb eq 'all')    { call(@lines) }
        else                      { for my $line (@lines) { call($line) or last } }
    }
}

1;
