# Calls a function that is given as text, for `golf shorten`.
call_function() (
  eval $1 && $2 "${@:4}"
)
