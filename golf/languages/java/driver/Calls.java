package golf.driver;

import java.io.*;
import java.lang.reflect.*;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.List;

/**
 * The real process that confirms a function: it makes some calls with no driver, and ends.
 * Driver.java uses its ways of replying and of finding a method.
 */
public class Calls {
    // The letters that begin replies, as docs/drivers.md lists them.
    static final String READY = "r";
    static final String RETURNED = "v";
    static final String RAISED = "e";
    static final String EXITED = "x";
    static final String OUT_OF_MEMORY = "l";
    static final String UNFIT = "u";

    static final OutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
    static String mark;

    /** Its argument is a file with a line for the mark, and then one for each call. */
    public static void main(String[] arguments) throws Throwable {
        List<String> lines = Files.readAllLines(Paths.get(arguments[0]));
        mark = lines.get(0);
        List<String> calls = lines.subList(1, lines.size());
        String types = new Call(calls.get(0)).types;
        try {
            Object caller = Class.forName(callerFor(types)).getConstructor().newInstance();
            System.out.flush();
            reply(READY);
            for (String line : calls) {
                String answer = new Call(line).answerFrom(caller);
                System.out.flush();
                reply(RETURNED + answer);
            }
        } catch (InvocationTargetException error) {
            throw error.getCause();
        }
    }

    static void reply(String text) throws IOException {
        STDOUT.write((mark + ":" + text + mark + ";").getBytes(StandardCharsets.UTF_8));
    }

    /** Returns the name of the class that calls the entry with these types, in letters and digits. */
    static String callerFor(String types) {
        return "Caller$" + new BigInteger(1, types.getBytes()).toString(Character.MAX_RADIX);
    }

    /** Returns the method of this name. Of several, one that has parameters is preferred. */
    static Method methodOf(Class<?> owner, String name) {
        Method found = null;
        for (Method method : owner.getDeclaredMethods()) {
            if (!method.getName().equals(name)) continue;
            if (found == null || method.getParameterCount() > 0) found = method;
        }
        found.setAccessible(true);
        return found;
    }
}
