# Calls a function that is given as text, for `golf shorten`.
evaluate() (
  eval $1 && $2 "${@:4}"
)
