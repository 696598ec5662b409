# Calls a function that is given as text, for `golf shorten`.
sub golf_value { eval shift }    # which comes first, so that the code sees none of our variables

use Time::HiRes ();
my ($last_code, $function, $count);    # since the calls of one code come in a row

sub evaluate {
    my ($code, $name, $milliseconds) = splice @_, 0, 3;
    Time::HiRes::setitimer(Time::HiRes::ITIMER_PROF(), $milliseconds / 1000);    # ends the process
    if ($code ne $last_code) {
        utf8::encode(my $source = $last_code = $code);
        my $package = 'Golf::Candidate' . ++$count;    # so that its variables start undefined
        $function = golf_value("package $package;\n$source");
        $name ||= ($code =~ /\bsub\s+(\w+)/g)[-1] if ref $function ne 'CODE';
        $function = $package->can($name) // ${"${package}::$name"} if $name;
    }
    goto &$function;
}
