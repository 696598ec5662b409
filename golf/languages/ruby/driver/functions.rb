# The driver for functions. Its argument is the entry's file.
# Each reply begins with a letter, such as v for a value, which docs/drivers.md explains.

require_relative "channel"
require_relative "definition"
require_relative "values"

module Golf
  class Functions < Channel
    def serve
      $0 = ARGV.shift
      while true
        verb, lines = request
        case verb
        when "load" then reply("r")
        when "define" then reply(definition(lines[0].delete_prefix("=")))
        when "each" then lines.each { |line| break unless call([line]) }
        when "all" then call(lines)
        end
      end
    end

    private

    # Runs the entry to find its function, and returns the reply.
    # An entry that exits or touches its input meanwhile is a program.
    def definition(wanted)
      handle, @function = Definition.new($0).function(wanted) do
        reply("n")
        exit!
      end
      handle ? "r\n#{handle}" : "n"
    rescue SystemExit
      "n"
    rescue Exception => error
      is_unbound = error.instance_of?(NameError) && error.name.match?(/\A[a-z_]/)
      failure(error, is_unbound ? "s" : "e")
    end

    # Replies to the calls from a copy of this process, which is the only way to get every variable
    # back as it was. Returns false if the entry ended the copy.
    def call(lines)
      IO.pipe do |from_child, to_parent|
        child = fork do
          lines.each { |line| reply(outcome(line)) }
          to_parent.syswrite(".") # which says that every call was answered
          exit!
        end
        to_parent.close
        cause = ending(Process::Status.wait(child))
        has_finished = from_child.read(1) == "."
        reply("d#{cause}") unless has_finished
        has_finished
      end
    end

    # Makes one call, and returns the reply.
    def outcome(line)
      _types, watched, *steps = Values.decoded(line)
      value = @function
      steps.each do |arguments|
        return "mthe result is not a function" unless Definition.function?(value)
        value = value[*arguments]
      end
      value = steps.flatten(1)[watched] if watched >= 0
      "v#{Values.encoded(value)}"
    rescue SystemExit, SignalException
      raise
    rescue Exception => error
      failure(error, misfit?(error) ? "m" : "e")
    end

    # Ruby counts the arguments before it runs any of the function, so that is its only frame.
    def misfit?(error)
      return false unless ArgumentError === error && error.message.start_with?("wrong number")
      error.backtrace.count { |frame| frame.start_with?($0) } <= 1
    end

    def failure(error, letter)
      return "l" if NoMemoryError === error
      first_line = error.message.b[/.*/]
      "#{letter}#{error.class}: #{first_line}"
    end
  end
end

Golf::Functions.new.serve
