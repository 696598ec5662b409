module Golf
  # Runs an entry's top level, and finds the function that it leaves.
  class Definition
    # The expression is how a link gets the function: `f` for a variable, `method(:f)` for a method.
    Named = Struct.new(:name, :expression, :function)

    # A hash with a block counts too, since golfers use one as a function that keeps its answers.
    def self.function?(value)
      return true if Proc === value || Method === value
      Hash === value && !value.default_proc.nil?
    end

    def initialize(path)
      @path = path
      @source = File.read(path, encoding: "UTF-8")
      open_data if @source.scrub.match?(/^__END__\r?$/)
      @expressions_before = expressions
    end

    # Returns the handle and the function, or nil. Yields as soon as the entry asks for input.
    def function(wanted, &asked_for_input)
      final = watching_input(asked_for_input) { TOPLEVEL_BINDING.eval(@source, @path) }
      candidates = named_functions
      chosen = candidates.find { |candidate| candidate.name == wanted }
      return ["(final)", final] if chosen.nil? && nameless_function?(final, candidates)
      chosen ||= candidates.max_by { |candidate| rank(candidate) }
      ["#{chosen.name} #{chosen.expression}", chosen.function] if chosen
    end

    private

    # Opens DATA on what follows __END__, as Ruby does only for a file that it runs itself.
    def open_data
      data = Object.const_set(:DATA, File.open(@path))
      data.find { |line| line.chomp == "__END__" }
    end

    def watching_input(asked_for_input, &run)
      ARGV.singleton_class # or else indexing it would call no method
      inputs = [STDIN, ARGF, ARGV]
      trace = TracePoint.new(:c_call) do |call|
        asked_for_input.call if inputs.any? { |input| input.equal?(call.self) }
      end
      trace.enable(&run)
    end

    # Returns an expression for each method, variable and constant of the top level.
    def expressions
      methods = Object.private_instance_methods(false) + Object.instance_methods(false)
      variables = TOPLEVEL_BINDING.local_variables + TOPLEVEL_BINDING.receiver.instance_variables
      variables += global_variables + Object.constants
      words = variables.map(&:to_s).grep(/\A[$@]?[[:alpha:]_]/) # and not such as $1 or $;
      methods.map { |name| "method(#{name.inspect})" } + words
    end

    def named_functions
      (expressions - @expressions_before).filter_map do |expression|
        value = TOPLEVEL_BINDING.eval(expression)
        name = expression[/\Amethod\(:(.*)\)/, 1] || expression
        Named.new(name, expression, value) if Definition.function?(value)
      end
    end

    def nameless_function?(value, candidates)
      Definition.function?(value) && candidates.none? { |named| named.function.equal?(value) }
    end

    # The last to be defined ranks highest, but one that is used before it is defined is a helper.
    def rank(candidate)
      source = @source.scrub
      word = /(?<![\w$@.?])#{Regexp.escape(candidate.name)}(?!\w)/
      is_variable = candidate.name == candidate.expression
      start = source.index(is_variable ? /#{word}\s*=(?![=~])/ : /\bdef\s+#{word}/) || 0
      # A local cannot be used before it is defined, so an earlier word is some other variable.
      is_local = candidate.expression.match?(/\A[a-z_][[:word:]]*\z/)
      is_helper = !is_local && source[0, start].match?(word)
      [is_helper ? 0 : 1, start]
    end
  end
end
