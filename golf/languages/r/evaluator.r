# Calls a function that is given as text, for `golf shorten`.
call_function <- function(code, name, milliseconds, ...) {
  setTimeLimit(cpu = milliseconds / 1000 + 0.02)  # R looks at its clock only now and then
  on.exit(setTimeLimit())
  scope <- new.env(parent = globalenv())
  eval(parse(text = c(code, name)), scope)(...)
}
