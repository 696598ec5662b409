package golf.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.zip.*;

/**
 * The driver for Java entries. Fresh state is a new class loader. Its arguments are the entry's jar,
 * the facts about it, and its main class or its function's handle.
 */
public class Driver {
    static final InputStream REQUESTS = System.in;
    static final Map<String, byte[]> CLASS_FILES = new HashMap<>();

    public static void main(String[] arguments) throws IOException {
        ZipInputStream jar = new ZipInputStream(new FileInputStream(arguments[0]));
        for (ZipEntry file; (file = jar.getNextEntry()) != null; ) CLASS_FILES.put(file.getName(), jar.readAllBytes());
        Calls.mark = readLine();
        for (String header; !(header = readLine()).isEmpty(); ) {
            String verb = header.split(" ")[0];
            String[] lines = new String(REQUESTS.readNBytes(Integer.parseInt(header.split(" ")[1])), UTF_8).split("\n");
            if (verb.equals("load")) Calls.reply("r" + arguments[1]);
            else if (verb.equals("define")) Calls.reply("r\n" + arguments[2]);
            else if (lines[0].startsWith("x")) for (String line : lines) Calls.reply(endingOf(arguments[2], line));
            else if (verb.equals("all")) call(lines);
            else for (String line : lines) call(line);
        }
    }

    static String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int c; (c = REQUESTS.read()) > '\n'; ) line.append((char) c);
        return line.toString();
    }

    /** One of the entry's classes as a new process has it, where nothing flushes what out.write leaves. */
    static Class<?> fresh(String wanted, byte[] stdin) throws ClassNotFoundException {
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(stdin)));
        System.setOut(new PrintStream(new BufferedOutputStream(Calls.STDOUT), true, UTF_8));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        return new ClassLoader() {
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                byte[] code = CLASS_FILES.get(name.replace('.', '/') + ".class");
                return code == null ? super.findClass(name) : defineClass(name, code, 0, code.length);
            }
        }.loadClass(wanted);
    }

    /** The reply for what was thrown. `start` begins it if the entry threw an ordinary error. */
    static String failure(String start, Throwable error) {
        if (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)
            return failure(start, error.getCause());
        return error instanceof ReflectiveOperationException ? "u" : error instanceof OutOfMemoryError ? "l" : start + error;
    }

    static byte[] bytesOf(String word) {
        byte[] bytes = new byte[word.length() / 2];
        for (int index = 0; index < bytes.length; index++)
            bytes[index] = (byte) Integer.parseInt(word, 2 * index + 1, 2 * index + 3, 16);
        return bytes;
    }

    /** Whether the launcher would accept such a main is left to real processes. */
    static String endingOf(String name, String call) {
        String[] words = call.split(" "), arguments = new String[words.length - 1];
        for (int index = 1; index < words.length; index++) arguments[index - 1] = new String(bytesOf(words[index]), UTF_8);
        try {
            Class<?> program = fresh(name, bytesOf(words[0]));
            Method main = Calls.methodOf(program, "main");
            Constructor<?>[] constructors = program.getDeclaredConstructors();
            AccessibleObject.setAccessible(constructors, true);
            Object instance = Modifier.isStatic(main.getModifiers()) ? null : constructors[0].newInstance();
            main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
            return "x0\n";
        } catch (Throwable error) {
            return failure("x1\n", error);
        }
    }

    /** Makes the calls on one definition. */
    static void call(String... lines) throws IOException {
        Object caller = null;
        for (String line : lines) {
            List<?> call = Json.list(line);
            String status;
            try {
                if (caller == null) {
                    caller = fresh(Calls.callerFor((String) call.get(0)), new byte[0]).getConstructor().newInstance();
                    System.out.print(Calls.mark + ":"); // disowns what has been printed so far
                }
                status = "v" + Calls.answer(caller, call);
            } catch (Throwable error) {
                status = failure("e", error);
            }
            System.out.flush();
            Calls.reply(status);
        }
    }
}
