package golf.driver;

import java.lang.reflect.*;
import java.math.*;
import java.util.*;
import java.util.stream.*;

/** Values from the wire as the types that a function takes: the same objects as a link's literals. */
class Arguments {
    static Object as(Type type, Object value) throws ReflectiveOperationException {
        if (value == null) return null;
        if (type instanceof WildcardType) return as(((WildcardType) type).getUpperBounds()[0], value);
        Class<?> raw = rawOf(type);
        if (value instanceof String && raw.isArray()) value = ((String) value).chars().boxed().collect(Collectors.toList());
        if (value instanceof List) return raw.isArray() ? array(type, (List<?>) value) : collection(type, (List<?>) value);
        if (value instanceof String) return text(raw, (String) value);
        return value instanceof Number ? number(raw, (Number) value) : value;
    }

    private static Class<?> rawOf(Type type) {
        if (type instanceof GenericArrayType) return Array.newInstance(rawOf(itemOf(type)), 0).getClass();
        return (Class<?>) (type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type);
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
        Object array = Array.newInstance(rawOf(itemOf(type)), items.size());
        for (int index = 0; index < items.size(); index++) Array.set(array, index, as(itemOf(type), items.get(index)));
        return array;
    }

    @SuppressWarnings("unchecked")
    private static Object collection(Type type, List<?> items) throws ReflectiveOperationException {
        Class<?> raw = rawOf(type);
        if (raw == IntStream.class) return IntStream.of((int[]) array(type, items));
        if (raw == LongStream.class) return LongStream.of((long[]) array(type, items));
        if (raw == DoubleStream.class) return DoubleStream.of((double[]) array(type, items));
        Collection<Object> collection =
            raw == Stream.class || raw.isAssignableFrom(ArrayList.class) ? new ArrayList<>()
            : raw == Set.class ? new LinkedHashSet<>()
            : raw.isInterface() ? new LinkedList<>()
            : (Collection<Object>) raw.getConstructor().newInstance();
        for (Object item : items) collection.add(as(itemOf(type), item));
        return raw == Stream.class ? collection.stream() : collection;
    }

    private static Object text(Class<?> type, String text) {
        if (type == char.class || type == Character.class) return text.charAt(0);
        if (type == int.class || type == Integer.class) return text.codePointAt(0);
        if (type == StringBuffer.class) return new StringBuffer(text);
        return type == StringBuilder.class ? new StringBuilder(text) : text.intern();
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
        int bits = ((BigInteger) number).bitLength();
        return bits < 64 ? number(bits < 32 ? int.class : long.class, number) : number;
    }
}
