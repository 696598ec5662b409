# The driver for functions. Its argument is the entry's file.
# Pragmas among the flags apply to this file alone, so only the entry is compiled here.
require Golf::Functions;
Golf::Functions::serve(sub { eval shift });
