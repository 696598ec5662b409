# Runs code that is given as text, for `golf shorten`.
require "stringio"
require "timeout"
$VERBOSE = nil

# Ruby's limit is on the clock and not the processor, so it needs room for a busy machine.
def golf_within(milliseconds, &work)
  Thread.current.priority = -3 # or else the thread that keeps the time would wait 100 ms for a turn
  Timeout.timeout(milliseconds / 1000.0 + 0.01, &work)
end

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

def call_function(code, name, milliseconds, *arguments)
  golf_within(milliseconds) do
    if code != $golf_code # the calls of one code come in a row
      $golf_function = golf_defined(code, name)
      $golf_code = code
    end
    $golf_function[*arguments]
  end
end

# Stands in for stdout, and stops the program once it has printed enough.
class GolfOutput < StringIO
  attr_accessor :most_bytes

  def write(*texts)
    super.tap { throw :golf_enough if size >= most_bytes }
  end
end

# Gives the variables that golfers borrow from Ruby, and their own, the values of a new process.
def golf_reset_variables
  (global_variables - GOLF_GLOBALS).each { |name| eval("#{name} = nil") }
  $/ = "\n"
  $\ = $, = $; = nil
  $. = 0
end

def run_program(code, milliseconds, most_bytes, stdin, *arguments)
  golf_reset_variables
  $stdin = StringIO.new(stdin)
  ARGV.replace(arguments)
  output = $stdout = GolfOutput.new
  output.most_bytes = most_bytes
  golf_within(milliseconds) do
    catch(:golf_enough) { golf_binding.eval(code) }
  rescue StandardError, SystemExit, SystemStackError # a program may crash after its answer
  end
  output.string
end

GOLF_GLOBALS = global_variables
