package golf.driver;

import java.lang.reflect.*;
import java.math.*;
import java.util.*;
import java.util.stream.*;

/** Converts values from the wire to a function's types. constants.py writes the same objects in a link. */
class Arguments {
    static Object as(Type type, Object value) throws ReflectiveOperationException {
        if (value == null) return null;
        if (type instanceof WildcardType) return as(((WildcardType) type).getUpperBounds()[0], value);
        Class<?> raw = rawOf(type);
        if (value instanceof Number) return number(raw, (Number) value);
        if (value instanceof String) {
            String text = (String) value;
            if (!raw.isArray()) return text(raw, text);
            return array(type, text.chars().boxed().collect(Collectors.toList()));
        }
        if (value instanceof List) {
            List<?> items = (List<?>) value;
            return raw.isArray() ? array(type, items) : collection(type, items);
        }
        return value; // a boolean
    }

    /** Returns the type without its arguments, so List[] for {@code List<String>[]}. */
    private static Class<?> rawOf(Type type) {
        if (type instanceof GenericArrayType) return Array.newInstance(rawOf(itemOf(type)), 0).getClass();
        if (type instanceof ParameterizedType) return (Class<?>) ((ParameterizedType) type).getRawType();
        return (Class<?>) type;
    }

    private static Type itemOf(Type type) {
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        if (type instanceof ParameterizedType) return ((ParameterizedType) type).getActualTypeArguments()[0];
        if (type == IntStream.class) return int.class;
        if (type == LongStream.class) return long.class;
        if (type == DoubleStream.class) return double.class;
        return rawOf(type).isArray() ? rawOf(type).getComponentType() : Object.class;
    }

    private static Object array(Type type, List<?> items) throws ReflectiveOperationException {
        Type itemType = itemOf(type);
        Object array = Array.newInstance(rawOf(itemType), items.size());
        for (int index = 0; index < items.size(); index++) {
            Array.set(array, index, as(itemType, items.get(index)));
        }
        return array;
    }

    /** Returns a collection or a stream. */
    private static Object collection(Type type, List<?> items) throws ReflectiveOperationException {
        Class<?> raw = rawOf(type);
        if (raw == IntStream.class) return IntStream.of((int[]) array(type, items));
        if (raw == LongStream.class) return LongStream.of((long[]) array(type, items));
        if (raw == DoubleStream.class) return DoubleStream.of((double[]) array(type, items));
        Collection<Object> collection = emptyCollection(raw);
        for (Object item : items) collection.add(as(itemOf(type), item));
        return raw == Stream.class ? collection.stream() : collection;
    }

    @SuppressWarnings("unchecked")
    private static Collection<Object> emptyCollection(Class<?> type) throws ReflectiveOperationException {
        if (type == Stream.class || type.isAssignableFrom(ArrayList.class)) return new ArrayList<>();
        if (type == Set.class) return new LinkedHashSet<>();
        if (type.isInterface()) return new LinkedList<>(); // a Queue or a Deque
        return (Collection<Object>) type.getConstructor().newInstance();
    }

    private static Object text(Class<?> type, String text) {
        if (type == char.class || type == Character.class) return text.charAt(0);
        if (type == int.class || type == Integer.class) return text.codePointAt(0);
        if (type == StringBuffer.class) return new StringBuffer(text);
        if (type == StringBuilder.class) return new StringBuilder(text);
        return text.intern(); // as a link's literal is, which matters to ==
    }

    private static Object number(Class<?> type, Number number) {
        if (type == int.class || type == Integer.class) return number.intValue();
        if (type == long.class || type == Long.class) return number.longValue();
        if (type == double.class || type == Double.class) return number.doubleValue();
        if (type == float.class || type == Float.class) return (float) number.doubleValue();
        if (type == char.class) return (char) number.intValue();
        if (type == short.class || type == Short.class) return number.shortValue();
        if (type == byte.class || type == Byte.class) return number.byteValue();
        if (type == BigDecimal.class) return new BigDecimal(number.toString());
        if (type == BigInteger.class || number instanceof Double) return number;
        return narrowest((BigInteger) number);
    }

    /** Returns an Integer or a Long if the number fits one, for a parameter that takes any. */
    private static Object narrowest(BigInteger number) {
        if (number.bitLength() < Integer.SIZE) return number.intValue();
        if (number.bitLength() < Long.SIZE) return number.longValue();
        return number;
    }
}
