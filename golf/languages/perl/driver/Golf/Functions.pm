# Defines an entry's function, and calls it in copies of this process.
# Each reply begins with a letter, such as v for a value, which docs/drivers.md explains.

package Golf::Functions;
use strict;
use B ();
use Golf::Channel;
use Golf::Values;

my $evaluate;    # runs text as Perl, under the entry's pragmas
my $function;
my $is_defining;

# An entry that exits or touches its input while it is being defined is a program.
sub end_as_program {
    Golf::Channel::reply('n');
    Golf::Channel::vanish();
}
END { end_as_program() if $is_defining }

# Stands in for the entry's input, and takes any use of it for that of a program.
package Golf::Tripwire {
    sub TIEARRAY  { bless [] }
    sub TIEHANDLE { bless [] }
    sub UNTIE     { }
    sub DESTROY   { }
    sub AUTOLOAD  { Golf::Functions::end_as_program() }
}

sub watch_for_program {
    tie @ARGV, 'Golf::Tripwire';
    tie *$_, 'Golf::Tripwire' for \*STDIN, \*ARGV;
    $is_defining = 1;
}

sub stop_watching {
    $is_defining = 0;
    untie @ARGV;
    untie *$_ for \*STDIN, \*ARGV;
}

# Returns the reply for an error: its first line, as bytes.
sub failure {
    my ($error) = @_;
    my $message = "$error" =~ s/\n.*//sr;
    utf8::encode($message) if utf8::is_utf8($message);
    return "e$message";
}

# Returns each sub that the entry has named or put in a global, by a name such as 'f' or '$f'.
sub named_functions {
    no strict 'refs';
    my %named;
    for my $name (grep /^[A-Za-z_]\w*\z/, keys %main::) {
        if (defined &{"main::$name"}) {
            my $sub = \&{"main::$name"};
            my $is_imported = B::svref_2object($sub)->GV->STASH->NAME ne 'main';
            $named{$name} = $sub unless $is_imported;
        }
        my $global = ${"main::$name"};
        $named{"\$$name"} = $global if ref $global eq 'CODE';
    }
    return %named;
}

# Returns the name that is defined last. One that is used before it is defined is a helper's.
sub main_name {
    my ($source, @names) = @_;
    my %rank;
    for my $name (@names) {
        my $definition = $name =~ /^\$/ ? qr/\Q$name\E\s*=(?![=~])/ : qr/\bsub\s+$name\b/;
        my $start      = $source =~ $definition ? $-[0] : 0;
        my $is_helper  = substr($source, 0, $start) =~ /(?<![\$\@%#\\\w])\Q$name\E\b/;
        $rank{$name} = $start;
        $rank{$name} -= length $source if $is_helper;
    }
    my @best_first = sort { $rank{$b} <=> $rank{$a} or $a cmp $b } @names;
    return $best_first[0];
}

# Returns the handle and the function, or nothing. `$final` is the entry's last statement's value.
sub chosen_function {
    my ($source, $wanted, $final) = @_;
    my %named = named_functions();
    my ($name) = grep { $named{$_} } $wanted, "\$$wanted";
    if (!defined $name) {
        my $is_nameless = ref $final eq 'CODE' && !grep { $_ == $final } values %named;
        return '(final)', $final if $is_nameless;
        $name = main_name($source, keys %named);
    }
    return unless defined $name;
    # A handle begins with the bare name, so that of '$f' is 'f $f'.
    my $handle = $name =~ /^\$(.*)/ ? "$1 $name" : $name;
    return $handle, $named{$name};
}

# Opens DATA on what follows __END__ or __DATA__, as Perl does only for a file that it runs itself.
sub open_data {
    my ($source) = @_;
    return unless $source =~ /\b__(?:END|DATA)__\b.*\n?/;
    my $start = $+[0];
    open main::DATA, '<', $0 or return;
    seek main::DATA, $start, 0;
}

# Runs the entry to find its function, and returns the reply.
sub definition {
    my ($source, $wanted) = @_;
    open_data($source);
    watch_for_program();
    # The sub is no statement, so the entry's last is still the final one.
    my $final = $evaluate->("#line 1 entry.pl\n$source\n;sub Golf::after_entry { eval shift }");
    return failure($@) if $@;
    stop_watching();
    # The arguments of calls are evaluated there too, so that the entry's pragmas apply to them.
    $evaluate = \&Golf::after_entry if defined &Golf::after_entry;

    (my $handle, $function) = chosen_function($source, $wanted, $final);
    return defined $handle ? "r\n$handle" : 'n';
}

# Makes one call, and returns the reply.
sub outcome {
    my ($line) = @_;
    my ($types, $watched, @steps) = @{ $evaluate->(Golf::Values::source($line)) };
    my $value = $function;
    for my $step (@steps) {
        return 'mthe result is not a function' unless ref $value eq 'CODE';
        my $wants_list   = $types eq 'list' && $step == $steps[-1];
        my $has_returned = eval {
            $value = $wants_list ? [ $value->(@$step) ] : $value->(@$step);
            1;
        };
        return failure($@) unless $has_returned;
    }
    if ($watched >= 0) {
        my @arguments = map { @$_ } @steps;
        $value = $arguments[$watched];
    }
    return 'v' . Golf::Values::encoded($value);
}

# Replies to the calls from a copy of this process, which is the only way to get all of Perl's
# variables back as they were. Returns false if the entry ended the copy.
sub call {
    my @lines = @_;
    pipe my $from_child, my $to_parent or die $!;
    my $child = fork // die $!;
    if ($child == 0) {
        for my $line (@lines) {
            Golf::Channel::reply(outcome($line));
        }
        syswrite $to_parent, '.';    # which says that every call was answered
        Golf::Channel::vanish();
    }
    close $to_parent;
    local $?;
    waitpid $child, 0;
    my $ending       = Golf::Channel::ending($?);
    my $has_finished = sysread $from_child, my $byte, 1;
    Golf::Channel::reply("d$ending") unless $has_finished;
    return $has_finished;
}

sub contents {
    my ($path) = @_;
    open my $file, '<:raw', $path or die $!;
    local $/;    # so that it is all one line
    return scalar <$file>;
}

sub serve {
    ($evaluate) = @_;
    shift @INC;    # the driver's folder
    $0 = shift @ARGV;
    my $source = contents($0);
    $. = undef;    # as in a new process
    Golf::Channel::take_over();
    while (my ($verb, @lines) = Golf::Channel::request()) {
        if ($verb eq 'load') {
            Golf::Channel::reply('r');
        }
        elsif ($verb eq 'define') {
            my $wanted = substr $lines[0], length '=';
            Golf::Channel::reply(definition($source, $wanted));
        }
        elsif ($verb eq 'all') {
            call(@lines);
        }
        else {
            for my $line (@lines) {
                last unless call($line);
            }
        }
    }
}

1;
