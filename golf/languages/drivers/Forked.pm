# The driver for Perl programs, loaded with -M into a real run of the entry, flags and all.
# Perl compiles the entry once. INIT then forks for each input, and the child returns to run it.
# It uses only unbuffered reads and writes, which no flag bears on and no child inherits.

package Forked;

my ($requests, $replies, $stdin, $stderr, $scratch, $mark, $facts);

sub import { $facts = "@_[1 .. $#_]" }

sub take {
    my ($size, $text) = (shift, '');
    while (length $text < $size) {
        # Not exit, which would run the entry's END blocks.
        sysread $requests, $text, $size - length $text, length $text or kill KILL => $$;
    }
    return $text;
}

sub take_line {
    my ($line, $character) = '';
    $line .= $character until ($character = take(1)) eq "\n";
    return $line;
}

sub reply { syswrite $replies, "$mark:$_[0]$mark;" }

sub refill {
    my ($file, $text) = @_;
    sysseek $file, 0, 0;
    syswrite $file, $text;
    truncate $file, length $text;
    sysseek $file, 0, 0;
}

sub outcome {
    my ($status) = @_;
    rewinddir $scratch;
    return 'u' if grep !/^\.\.?\z/, readdir $scratch;    # a file would outlive its run
    return 'n' unless $status;
    sysseek $stderr, 0, 0;
    sysread $stderr, my $complaint, 3000;
    return "c$complaint\n" . ($status & 127 ? 'signal ' . ($status & 127) : 'exit ' . ($status >> 8));
}

# Returns only in a child, with the program's arguments.
sub serve {
    $mark = take_line();
    while (my ($verb, $size) = split ' ', take_line()) {
        for my $line (split /\x1c/, take($size)) {
            reply("r$facts"), next if $verb eq 'load';
            my ($input, @arguments) = map { substr $_, 1 } split /\x1e/, substr $line, 1;
            refill($stdin, $input);
            refill($stderr, '');
            my $child = fork // die $!;
            return @arguments unless $child;
            waitpid $child, 0;
            reply(outcome($?));
        }
    }
}

INIT {
    local ($., $?);
    open $requests, '<&', \*STDIN and open $replies, '>&', \*STDOUT or die $!;
    open $stdin, '+>', undef and open STDIN, '<&', $stdin or die $!;
    open $stderr, '+>', undef and open STDERR, '>&', $stderr or die $!;
    opendir $scratch, '.' or die $!;
    @ARGV = serve();
    undef $_ for $requests, $replies, $stdin, $stderr, $scratch;
    srand;
}

1;
