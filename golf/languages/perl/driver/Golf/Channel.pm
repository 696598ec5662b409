# A driver's end of the protocol in docs/drivers.md.
# It never reads by lines or prints, so neither flags nor an entry's variables bear on it.

package Golf::Channel;
use strict;
use Golf::Values;

my $STDERR_LIMIT = 4096;    # bytes, as the protocol says
my ($requests, $replies, $stderr, $mark);

# Moves the requests and the replies off the standard streams.
# The entry is left an empty stdin, and a nameless file for stderr.
sub take_over {
    open $requests, '<&', \*STDIN  or die $!;
    open $replies,  '>&', \*STDOUT or die $!;
    binmode $_ for $requests, $replies;
    open $stderr, '+>>:raw', undef       or die $!;
    open STDERR,  '>&',      $stderr     or die $!;
    open STDIN,   '<',       '/dev/null' or die $!;
    $mark = take_line();
}

# Ends this process without a word from the entry's END blocks.
sub vanish { kill KILL => $$ }

# Returns so many bytes of the requests. The process ends when the requests do.
sub take {
    my ($size) = @_;
    read $requests, my $text, $size or vanish();
    return $text;
}

sub take_line {
    my $line = '';
    while ((my $character = take(1)) ne "\n") {
        $line .= $character;
    }
    return $line;
}

# Returns the next request's verb, and then its lines.
sub request {
    my ($verb, $size) = split ' ', take_line();
    return $verb, split /\n/, take($size);
}

sub reply {
    my ($status) = @_;
    my $unsent = "$mark:$status$mark;";
    Golf::Values::flush();
    while (length $unsent) {
        my $count = syswrite($replies, $unsent) // vanish();
        substr $unsent, 0, $count, '';
    }
}

# Empties stderr, and returns the last of it, which is where Perl puts the cause of an error.
sub take_stderr {
    my $size = -s $stderr;
    my $start = $size > $STDERR_LIMIT ? $size - $STDERR_LIMIT : 0;
    sysseek $stderr, $start, 0;
    sysread $stderr, my $text, $STDERR_LIMIT;
    truncate $stderr, 0;
    return $text;
}

# Returns how a child ended, given its $?: its exit code or minus its signal, and then its stderr.
sub ending {
    my ($status) = @_;
    my $signal = $status & 127;
    my $code   = $signal ? -$signal : $status >> 8;
    return "$code\n" . take_stderr();
}

1;
