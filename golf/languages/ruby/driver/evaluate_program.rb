# Runs a program that is given as text, for `golf shorten`.
require "stringio"
require "timeout"
Thread.current.priority = -3 # or else the thread that keeps the time would wait 100 ms for its turn
$VERBOSE = nil

# Stands in for stdout, and stops the program once it has printed enough.
class GolfOutput < StringIO
  attr_accessor :most_bytes

  def write(*texts)
    super.tap { throw :golf_enough if size >= most_bytes }
  end
end

# The code sees the variables of the method that evaluates it, so this one has none.
def golf_binding
  binding
end

# Gives the variables that golfers borrow from Ruby, and their own, the values of a new process.
def golf_reset(stdin, arguments)
  (global_variables - GOLF_GLOBALS).each { |name| eval("#{name} = nil") }
  $/, $\, $,, $;, $. = "\n", nil, nil, nil, 0
  $stdin = StringIO.new(stdin)
  ARGV.replace(arguments)
end

def evaluate(code, milliseconds, most_bytes, stdin, *arguments)
  golf_reset(stdin, arguments)
  output = $stdout = GolfOutput.new
  output.most_bytes = most_bytes
  # This limit is on the clock and not the processor, so it needs room for a busy machine.
  Timeout.timeout(milliseconds / 1000.0 + 0.01) do
    catch(:golf_enough) { golf_binding.eval(code) }
  rescue StandardError, SystemExit, SystemStackError # a program may crash after its answer
  end
  output.string
end

GOLF_GLOBALS = global_variables
