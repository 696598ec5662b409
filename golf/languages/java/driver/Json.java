package golf.driver;

import java.lang.reflect.Array;
import java.math.*;
import java.util.*;
import java.util.stream.BaseStream;

/** Reads and writes the wire's values, as the JDK has nothing for JSON. The judge's has no spaces. */
class Json {
    private static final String ESCAPE_LETTERS = "\"\\/bfnrt";
    private static final String ESCAPED_CHARACTERS = "\"\\/\b\f\n\r\t";
    private static final int HEX_DIGITS = 4; // in an escape by number

    private final String text;
    private int place;

    private Json(String text) {
        this.text = text;
    }

    /** Reads a list of lists, strings, booleans, nulls, BigIntegers and Doubles. Bytes become a list. */
    static List<?> list(String text) {
        return (List<?>) new Json(text).next();
    }

    static String encode(Object value) {
        StringBuilder json = new StringBuilder();
        write(value, json);
        return json.toString();
    }

    /** Moves past the character if it comes next, and returns whether it did. */
    private boolean skip(char wanted) {
        boolean isThere = text.charAt(place) == wanted;
        if (isThere) place++;
        return isThere;
    }

    private Object next() {
        if (skip('"')) return restOfString();
        if (skip('[')) return restOfList();
        if (skip('{')) return restOfBytes();
        int start = place;
        while (",]}".indexOf(text.charAt(place)) < 0) place++;
        return valueOf(text.substring(start, place));
    }

    private static Object valueOf(String word) {
        if (word.equals("null")) return null;
        if (word.equals("true") || word.equals("false")) return Boolean.valueOf(word);
        for (char character : word.toCharArray()) {
            if (character != '-' && !Character.isDigit(character)) return Double.valueOf(word);
        }
        return new BigInteger(word);
    }

    private List<Object> restOfList() {
        List<Object> items = new ArrayList<>();
        while (!skip(']')) {
            items.add(next());
            skip(',');
        }
        return items;
    }

    private Object restOfBytes() {
        place += "\"bytes\":".length();
        Object bytes = next();
        skip('}');
        return bytes;
    }

    private String restOfString() {
        StringBuilder string = new StringBuilder();
        while (!skip('"')) string.append(skip('\\') ? restOfEscape() : text.charAt(place++));
        return string.toString();
    }

    private char restOfEscape() {
        char letter = text.charAt(place++);
        if (letter != 'u') return ESCAPED_CHARACTERS.charAt(ESCAPE_LETTERS.indexOf(letter));
        int start = place;
        place += HEX_DIGITS;
        return (char) Integer.parseInt(text, start, place, 16);
    }

    private static void write(Object given, StringBuilder json) {
        Object value = unwrapped(given);
        Iterator<?> items = itemsOf(value);
        if (items != null) {
            writeList(items, json);
        } else if (value instanceof CharSequence || value instanceof Character) {
            writeString(value.toString(), json);
        } else if (value instanceof BigDecimal) {
            writeTagged("number", value.toString(), json);
        } else if (value == null || value instanceof Boolean || isLibrarysNumber(value)) {
            json.append(value);
        } else {
            writeTagged("other", "a " + value.getClass().getName(), json);
        }
    }

    /** An entry's own subclass of Number could write anything at all. */
    private static boolean isLibrarysNumber(Object value) {
        return value instanceof Number && value.getClass().getClassLoader() == null;
    }

    /** Returns what any sort of Optional holds, or null if it is empty. Other values are left alone. */
    private static Object unwrapped(Object value) {
        if (value instanceof Optional) return unwrapped(((Optional<?>) value).orElse(null));
        if (value instanceof OptionalInt) return unwrapped(((OptionalInt) value).stream().boxed().findAny());
        if (value instanceof OptionalLong) return unwrapped(((OptionalLong) value).stream().boxed().findAny());
        if (value instanceof OptionalDouble) return unwrapped(((OptionalDouble) value).stream().boxed().findAny());
        return value;
    }

    /** Returns the items of any sort of list, or null if the value is none. */
    private static Iterator<?> itemsOf(Object value) {
        if (value instanceof Iterator) return (Iterator<?>) value;
        if (value instanceof Iterable) return ((Iterable<?>) value).iterator();
        if (value instanceof BaseStream) return ((BaseStream<?, ?>) value).iterator();
        if (value == null || !value.getClass().isArray()) return null;
        List<Object> items = new ArrayList<>();
        for (int index = 0; index < Array.getLength(value); index++) items.add(Array.get(value, index));
        return items.iterator();
    }

    private static void writeList(Iterator<?> items, StringBuilder json) {
        json.append('[');
        String separator = "";
        while (items.hasNext()) {
            json.append(separator);
            write(items.next(), json);
            separator = ",";
        }
        json.append(']');
    }

    private static void writeTagged(String tag, String text, StringBuilder json) {
        json.append("{\"").append(tag).append("\":");
        writeString(text, json);
        json.append('}');
    }

    private static void writeString(String string, StringBuilder json) {
        json.append('"');
        for (char character : string.toCharArray()) {
            boolean isPrintable = character >= ' ' && character <= '~';
            if (isPrintable && character != '"' && character != '\\') {
                json.append(character);
            } else if (character == '\n') {
                json.append("\\n");
            } else {
                String digits = Integer.toHexString(character);
                json.append("\\u").append("0".repeat(HEX_DIGITS - digits.length())).append(digits);
            }
        }
        json.append('"');
    }
}
