# The driver for functions. Its argument is the entry's file.

require_relative "channel"
require_relative "values"

module Golf
  # Running an entry's top level, and finding the function that it leaves.
  class Definition
    # A link writes the expression to get the function.
    Named = Struct.new(:name, :expression, :function)

    def initialize(path)
      @path, @source = path, File.read(path, encoding: "UTF-8")
      open_data if @source.scrub.match?(/^__END__\r?$/)
      @before = expressions
    end

    # The handle and the function, if there is one. Yields as soon as the entry asks for input.
    def function(wanted, &asked_for_input)
      final = watching_input(asked_for_input) { TOPLEVEL_BINDING.eval(@source, @path) }
      named = (expressions - @before).filter_map { |expression| named_function(expression) }
      chosen = named.find { |candidate| candidate.name == wanted }
      is_nameless = named.none? { |candidate| candidate.function.equal?(final) }
      return ["(final)", final] if !chosen && is_nameless && Definition.function?(final)
      chosen ||= named.max_by { |candidate| rank(candidate) }
      ["#{chosen.name} #{chosen.expression}", chosen.function] if chosen
    end

    # A hash with a block is a golfer's function with a memory.
    def self.function?(value)
      Proc === value || Method === value || Hash === value && value.default_proc
    end

    private

    # Ruby does this only for a file that it runs itself.
    def open_data
      Object.const_set(:DATA, File.open(@path)).find { |line| line.chomp == "__END__" }
    end

    def watching_input(asked_for_input, &run)
      ARGV.singleton_class # or else indexing it would call no method
      inputs = [STDIN, ARGF, ARGV]
      trace = TracePoint.new(:c_call) do |call|
        asked_for_input.call if inputs.any? { |input| input.equal?(call.self) }
      end
      trace.enable(&run)
    end

    def expressions
      methods = Object.private_instance_methods(false) + Object.instance_methods(false)
      variables = TOPLEVEL_BINDING.local_variables + TOPLEVEL_BINDING.receiver.instance_variables
      variables = (variables + global_variables + Object.constants).map(&:to_s)
      methods.map { |name| "method(#{name.inspect})" } + variables.grep(/\A[$@]?[[:alpha:]_]/)
    end

    def named_function(expression)
      value = TOPLEVEL_BINDING.eval(expression)
      Named.new(expression[/\(:(.*)\)/, 1] || expression, expression, value) if Definition.function?(value)
    end

    # The last to be defined is first. One that is used earlier is a helper, which a local cannot be.
    def rank(candidate)
      word, source = /(?<![\w$@.?])#{Regexp.escape(candidate.name)}(?!\w)/, @source.scrub
      start = source.index(candidate.name == candidate.expression ? /#{word}\s*=(?![=~])/ : /\bdef\s+#{word}/)
      is_local = candidate.expression.match?(/\A[a-z_][[:word:]]*\z/)
      [!is_local && source[0, start.to_i].match?(word) ? 0 : 1, start.to_i]
    end
  end

  class Functions < Channel
    def serve
      $0 = ARGV.shift
      while true
        verb, lines = request
        case verb
        when "load" then reply("r")
        when "define" then reply(definition(lines[0][1..]))
        when "each" then lines.all? { |line| call([line]) }
        when "all" then call(lines)
        end
      end
    end

    private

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

    # Only a copy of the process gets every variable back as it was. False if the copy was ended.
    def call(lines)
      IO.pipe do |finished, finish|
        child = fork do
          lines.each { |line| reply(outcome(line)) }
          finish.syswrite(".")
          exit!
        end
        finish.close
        cause = ending(Process::Status.wait(child))
        next true if finished.read(1)
        reply("d#{cause}")
        false
      end
    end

    def outcome(line)
      _types, watched, *steps = Values.decoded(line)
      value = @function
      steps.each do |arguments|
        return "mthe result is not a function" unless Definition.function?(value)
        value = value[*arguments]
      end
      "v#{Values.encoded(watched < 0 ? value : steps.flatten(1)[watched])}"
    rescue SystemExit, SignalException
      raise
    rescue Exception => error
      # Ruby counts the arguments before it runs any of the function.
      is_misfit = ArgumentError === error && error.backtrace.count { |line| line.start_with?($0) } <= 1
      failure(error, is_misfit && error.message.start_with?("wrong number") ? "m" : "e")
    end

    def failure(error, letter)
      return "l" if NoMemoryError === error
      "#{letter}#{error.class}: #{error.message.b[/.*/]}"
    end
  end
end

Golf::Functions.new.serve
