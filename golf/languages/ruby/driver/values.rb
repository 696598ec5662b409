# Values to and from the wire. The driver and the stand-alone program both use it.
# The json library would give the entry methods that it has not asked for.

module Golf
  module Values
    extend self

    DEEPEST = 200 # more than any case holds, so only a cycle gets this far
    # With these and `null`, JSON is Ruby, but for its byte strings and some of its escapes.
    NaN = Float::NAN
    Infinity = Float::INFINITY
    ESCAPE = /
        \\u(?<high>d[89ab]..) \\u(?<low>d[c-f]..)
      | \\u(?<code>....)
      | \\.
      | \# # which could begin an interpolation
    /x
    # JSON writes a character from here on as two surrogates, each of which holds ten of its bits.
    FIRST_PAIRED = 0x10000
    HIGH_SURROGATE = 0xd800
    LOW_SURROGATE = 0xdc00

    def decoded(json)
      source = json.gsub(ESCAPE) { ruby_escape(Regexp.last_match) }
      eval(source.gsub(/\{"bytes":(.*?)\}/, '\1.pack("C*")'))
    end

    def encoded(value, depth = 0)
      case value
      when nil then "null"
      when true, false, Integer, Float then value.to_s
      when String, Symbol then encoded_text(value.to_s)
      when Hash then other(value)
      when Enumerable then encoded_list(value, depth)
      else exact_number?(value) ? %({"number":"#{value}"}) : other(value)
      end
    end

    # Sends a reply from the stand-alone program.
    def reply(mark, text)
      STDOUT.write("#{mark}:#{text}#{mark};")
      STDOUT.flush
    end

    private

    def null
      nil
    end

    def ruby_escape(found)
      return escaped_bytes(joined(found[:high].hex, found[:low].hex)) if found[:high]
      return escaped_bytes(found[:code].hex) if found[:code]
      found[0] == "#" ? "\\#" : found[0]
    end

    def joined(high, low)
      FIRST_PAIRED + ((high - HIGH_SURROGATE) << 10) + (low - LOW_SURROGATE)
    end

    # Returns escapes for a character's bytes in UTF-8, since \u would refuse a lone surrogate.
    def escaped_bytes(code)
      quoted = [code].pack("U").b.dump
      quoted[1..-2]
    end

    def exact_number?(value)
      return true if Rational === value
      defined?(BigDecimal) && BigDecimal === value
    end

    def encoded_list(items, depth)
      return other(items) if depth == DEEPEST
      "[#{items.to_a.map { |item| encoded(item, depth + 1) }.join(",")}]"
    end

    def encoded_text(text)
      text = String.new(text, encoding: "UTF-8")
      return %({"bytes":[#{text.bytes.join(",")}]}) unless text.valid_encoding?
      text = text.gsub(/["\\]/) { |character| "\\#{character}" }
      text = text.gsub("\n", '\n')
      text = text.gsub(/[\0-\x1f]/) { |character| format("\\u%04x", character.ord) }
      %("#{text}")
    end

    def other(value)
      kind = Kernel.instance_method(:class).bind(value).call # even a BasicObject's
      %({"other":#{encoded_text("an object of class #{kind}")}})
    end
  end
end
