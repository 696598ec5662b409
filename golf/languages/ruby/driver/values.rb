# Values to and from the wire. The driver and the stand-alone program both use it.
# The json library would give the entry methods that it has not asked for.

module Golf
  module Values
    extend self

    DEEPEST = 200
    # So that JSON is Ruby, but for its byte strings and some of its escapes.
    NaN, Infinity = Float::NAN, Float::INFINITY
    ESCAPE = /\\u(d[89ab]..)\\u(d[c-f]..)|\\u(....)|\\.|#/

    def decoded(json, null = nil)
      source = json.gsub(ESCAPE) do |text|
        next "\\#{text[-1]}" unless $1 || $3
        [$3 ? $3.hex : 0x10000 + ($1.hex % 1024 << 10) + $2.hex % 1024].pack("U").b.dump[1..-2]
      end
      eval(source.gsub(/\{"bytes":(.*?)\}/, '\1.pack("C*")'))
    end

    def encoded(value, depth = 0)
      case value
      when nil then "null"
      when true, false, Integer, Float then value.to_s
      when String, Symbol then encoded_text(value.to_s)
      when Rational then %({"number":"#{value}"})
      when Hash then other(value)
      when Enumerable
        return other(value) if depth == DEEPEST
        "[#{value.to_a.map { |item| encoded(item, depth + 1) }.join(",")}]"
      else defined?(BigDecimal) && BigDecimal === value ? %({"number":"#{value}"}) : other(value)
      end
    end

    # For the stand-alone program.
    def reply(mark, text)
      STDOUT.write("#{mark}:#{text}#{mark};")
      STDOUT.flush
    end

    private

    def encoded_text(text)
      text = String.new(text, encoding: "UTF-8")
      return %({"bytes":[#{text.bytes.join(",")}]}) unless text.valid_encoding?
      escaped = text.gsub(/["\\]/) { |character| "\\#{character}" }.gsub("\n", '\n')
      %("#{escaped.gsub(/[\0-\x1f]/) { |character| format("\\u%04x", character.ord) }}")
    end

    def other(value)
      kind = Kernel.instance_method(:class).bind(value).call # even a BasicObject's
      %({"other":#{encoded_text("an object of class #{kind}")}})
    end
  end
end
