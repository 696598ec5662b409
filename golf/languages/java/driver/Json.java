package golf.driver;

import java.lang.reflect.Array;
import java.math.*;
import java.util.*;
import java.util.stream.BaseStream;

/** The wire's values. The JDK has no reader or writer of JSON. */
class Json {
    private final String text;
    private int place;

    private Json(String text) { this.text = text; }

    /** Of lists, strings, booleans, null, BigInteger and Double. A byte string becomes a list. */
    static List<?> list(String text) { return (List<?>) new Json(text).next(); }

    private boolean skips(char wanted) {
        boolean isThere = text.charAt(place) == wanted;
        if (isThere) place++;
        return isThere;
    }

    private Object next() {
        if (skips('"')) return restOfString();
        if (skips('[')) {
            List<Object> items = new ArrayList<>();
            for (; !skips(']'); skips(',')) items.add(next());
            return items;
        }
        if (skips('{')) {
            place += "\"bytes\":".length();
            Object bytes = next();
            skips('}');
            return bytes;
        }
        int start = place;
        boolean isWhole = true;
        for (char c; ",]}".indexOf(c = text.charAt(place)) < 0; place++) isWhole &= c == '-' || Character.isDigit(c);
        String word = text.substring(start, place);
        if (word.equals("true") || word.equals("false")) return Boolean.valueOf(word);
        return word.equals("null") ? null : isWhole ? new BigInteger(word) : (Object) Double.valueOf(word);
    }

    private String restOfString() {
        StringBuilder string = new StringBuilder();
        while (!skips('"'))
            if (!skips('\\')) string.append(text.charAt(place++));
            else if (skips('u')) string.append((char) Integer.parseInt(text, place, place += 4, 16));
            else string.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(place++))));
        return string.toString();
    }

    static String answer(Object value) {
        StringBuilder json = new StringBuilder();
        write(value, json);
        return json.toString();
    }

    private static void write(Object value, StringBuilder json) {
        Iterator<?> items = itemsOf(value);
        if (items != null) {
            json.append('[');
            for (boolean isFirst = true; items.hasNext(); isFirst = false) write(items.next(), json.append(isFirst ? "" : ","));
            json.append(']');
        } else if (value instanceof Optional) write(((Optional<?>) value).orElse(null), json);
        else if (value instanceof OptionalInt) write(((OptionalInt) value).stream().boxed().findAny(), json);
        else if (value instanceof OptionalLong) write(((OptionalLong) value).stream().boxed().findAny(), json);
        else if (value instanceof OptionalDouble) write(((OptionalDouble) value).stream().boxed().findAny(), json);
        else if (value instanceof CharSequence || value instanceof Character) writeString(value.toString(), json);
        else if (value instanceof BigDecimal) json.append("{\"number\":\"").append(value).append("\"}");
        else if (value == null || value instanceof Boolean || value instanceof Number && value.getClass().getClassLoader() == null) json.append(value);
        else json.append("{\"other\":").append(answer("a " + value.getClass().getName())).append('}');
    }

    private static Iterator<?> itemsOf(Object value) {
        if (value instanceof Iterator) return (Iterator<?>) value;
        if (value instanceof Iterable) return ((Iterable<?>) value).iterator();
        if (value instanceof BaseStream) return ((BaseStream<?, ?>) value).iterator();
        if (value == null || !value.getClass().isArray()) return null;
        List<Object> items = new ArrayList<>();
        for (int index = 0; index < Array.getLength(value); index++) items.add(Array.get(value, index));
        return items.iterator();
    }

    private static void writeString(String string, StringBuilder json) {
        json.append('"');
        for (char c : string.toCharArray())
            if (c >= ' ' && c <= '~' && c != '"' && c != '\\') json.append(c);
            else if (c == '\n') json.append("\\n");
            else json.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
        json.append('"');
    }
}
