# Runs code that is given as text, for `golf shorten`.
sub golf_evaluated { eval shift }    # which comes first, so that the code sees none of our variables

use Time::HiRes ();
my ($package, $package_count, $last_code, $function, $printed, $most_characters);
open my $stdin_file, '+>>', undef or die $!;    # which has no name

# Ends the process after so much of the processor's time. The driver then starts another.
sub limit_time { Time::HiRes::setitimer(Time::HiRes::ITIMER_PROF(), shift() / 1000) }

# Runs the code in a package of its own, so that its variables start undefined.
sub run_in_new_package {
    utf8::encode(my $source = shift);
    $package = 'Golf::Candidate' . ++$package_count;
    *{"${package}::exit"} = sub { die 'it has ended' };
    return golf_evaluated("package $package; $source");
}

sub call_function {
    my ($code, $name, $milliseconds) = splice @_, 0, 3;
    limit_time($milliseconds);
    if ($code ne $last_code) {    # the calls of one code come in a row
        $last_code = $code;
        $function = run_in_new_package($code);
        my @named_subs = $code =~ /\bsub\s+(\w+)/g;
        $name ||= $named_subs[-1] if ref $function ne 'CODE';
        # The name is a sub's, or that of a variable which holds one.
        $function = $package->can($name) // ${"${package}::$name"} if $name;
    }
    goto &$function;
}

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

# Puts a real file behind descriptor 0, since that is what <> reads.
sub set_stdin {
    truncate $stdin_file, 0;
    syswrite $stdin_file, shift;
    open STDIN, '<&', $stdin_file or die $!;
    seek STDIN, 0, 0;
}

sub run_program {
    my ($code, $milliseconds, $most, $stdin, @arguments) = @_;
    $most_characters = $most;
    limit_time($milliseconds);
    utf8::encode($_) for $stdin, @arguments;
    set_stdin($stdin);
    $printed = '';

    # Each of the variables that golfers borrow from Perl starts as it would in a new process.
    # Some, such as $= and $|, belong to the selected handle.
    local ($_, $,, $\, $., $^A, *ARGV, *OUTPUT);
    local ($/, $", $;, $?, $!) = ("\n", ' ', "\034", 0, 0);
    @ARGV = @arguments;
    open OUTPUT, '>', \my $unused or die $!;
    tie *OUTPUT, 'Golf::Output';

    my $selected = select OUTPUT;
    run_in_new_package($code);
    select $selected;
    return substr $printed, 0, $most_characters;
}
