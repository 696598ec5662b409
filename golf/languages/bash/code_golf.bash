# Takes away the builtins that code.golf's Bash is compiled without. It is read as BASH_ENV.
# The facts are from code-golf/code-golf, in langs/bash/Dockerfile.
unset BASH_ENV
enable -n bg compgen complete compopt dirs disown fg help jobs popd pushd suspend
: "$0" # which leaves $_ as a new shell has it
