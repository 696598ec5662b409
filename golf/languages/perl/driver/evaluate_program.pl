# Runs a program that is given as text, for `golf shorten`.
sub golf_run { eval shift }    # which comes first, so that the code sees none of our variables

use Time::HiRes ();
my ($printed, $most_characters, $count);
open my $file, '+>>', undef or die $!;    # which has no name

# Stands in for stdout, and stops the program once it has printed enough.
package Golf::Output {
    sub TIEHANDLE { bless [] }
    sub PRINT     { shift; add(join($, // '', @_) . $\) }
    sub PRINTF    { shift; add(sprintf shift, @_) }

    sub add {
        $printed .= shift;
        die 'it has printed enough' if length $printed >= $most_characters;
        return 1;
    }
}

# A real file is put behind descriptor 0, since that is what <> reads.
sub set_stdin {
    truncate $file, 0;
    syswrite $file, shift;
    open STDIN, '<&', $file or die $!;
    seek STDIN, 0, 0;
}

sub evaluate {
    (my $code, my $milliseconds, $most_characters, my $stdin, my @arguments) = @_;
    Time::HiRes::setitimer(Time::HiRes::ITIMER_PROF(), $milliseconds / 1000);    # ends the process
    utf8::encode($_) for $code, $stdin, @arguments;
    $printed = '';

    # Each of the variables that golfers borrow from Perl starts as it would in a new process.
    # Some, such as $= and $|, belong to the selected handle.
    local ($_, $,, $\, $., $^A, *ARGV, *OUTPUT);
    local ($/, $", $;, $?, $!) = ("\n", ' ', "\034", 0, 0);
    set_stdin($stdin);
    open OUTPUT, '>', \my $unused or die $!;
    tie *OUTPUT, 'Golf::Output';
    my $selected = select OUTPUT;
    @ARGV = @arguments;

    my $package = 'Golf::Candidate' . ++$count;    # so that its own variables start undefined
    *{"${package}::exit"} = sub { die 'it has ended' };
    golf_run("package $package; $code");
    select $selected;
    return substr $printed, 0, $most_characters;
}
