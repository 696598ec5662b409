# Calls a function that is given as text, for `golf shorten`.
require "timeout"
Thread.current.priority = -3 # or else the thread that keeps the time would wait 100 ms for its turn
$VERBOSE = nil

# The code sees the variables of the method that evaluates it, so this one has none.
def golf_binding
  binding
end

# Returns the function of that name, or else the code's value.
def golf_defined(code, name)
  scope = golf_binding
  value = scope.eval(code)
  value = name.to_sym unless name.empty?
  return value unless Symbol === value # which is also what `def` gives
  scope.local_variable_defined?(value) ? scope.local_variable_get(value) : method(value)
end

def evaluate(code, name, milliseconds, *arguments)
  # This limit is on the clock and not the processor, so it needs room for a busy machine.
  Timeout.timeout(milliseconds / 1000.0 + 0.01) do
    $golf_function, $golf_code = golf_defined(code, name), code if code != $golf_code
    $golf_function[*arguments]
  end
end
