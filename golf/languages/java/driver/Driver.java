package golf.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.zip.*;

/**
 * The driver for Java entries, which speaks as docs/drivers.md describes. Fresh state is a new class
 * loader. Its arguments are the entry's jar, the facts about it, and its main class or its function's
 * handle.
 */
public class Driver {
    private static final InputStream REQUESTS = System.in;
    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();

    public static void main(String[] arguments) throws IOException {
        readClassFiles(arguments[0]);
        String facts = arguments[1];
        String callee = arguments[2];
        Calls.mark = readLine();
        for (String header = readLine(); !header.isEmpty(); header = readLine()) {
            String[] words = header.split(" ");
            String verb = words[0];
            int size = Integer.parseInt(words[1]);
            String[] lines = new String(REQUESTS.readNBytes(size), UTF_8).split("\n");
            if (verb.equals("load")) {
                Calls.reply(Calls.READY + facts);
            } else if (verb.equals("define")) {
                Calls.reply(Calls.READY + "\n" + callee);
            } else if (verb.equals("all")) {
                callFunction(lines);
            } else {
                for (String line : lines) {
                    boolean isForAProgram = line.startsWith("x");
                    if (isForAProgram) Calls.reply(runProgram(callee, line));
                    else callFunction(line);
                }
            }
        }
    }

    private static void readClassFiles(String path) throws IOException {
        ZipInputStream jar = new ZipInputStream(new FileInputStream(path));
        for (ZipEntry file = jar.getNextEntry(); file != null; file = jar.getNextEntry()) {
            CLASS_FILES.put(file.getName(), jar.readAllBytes());
        }
    }

    /** Returns the next line from the judge, which is empty once there are no more. */
    private static String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int code = REQUESTS.read(); code != '\n' && code != -1; code = REQUESTS.read()) {
            line.append((char) code);
        }
        return line.toString();
    }

    /** Makes the calls on one definition, and replies to each. */
    private static void callFunction(String... lines) throws IOException {
        Object caller = null;
        for (String line : lines) {
            Call call = new Call(line);
            String reply;
            try {
                if (caller == null) {
                    Class<?> callerClass = loadAfresh(Calls.callerFor(call.types), new byte[0]);
                    caller = callerClass.getConstructor().newInstance();
                    System.out.print(Calls.mark + ":"); // disowns what has been printed so far
                }
                reply = Calls.RETURNED + call.answerFrom(caller);
            } catch (Throwable error) {
                reply = failure(Calls.RAISED, error);
            }
            System.out.flush();
            Calls.reply(reply);
        }
    }

    /** Runs main, and returns the reply. Whether the launcher would accept it is left to real processes. */
    private static String runProgram(String className, String line) {
        String[] words = line.split(" ");
        byte[] stdin = bytesOf(words[0]);
        String[] arguments = new String[words.length - 1];
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = new String(bytesOf(words[index + 1]), UTF_8);
        }
        try {
            Class<?> program = loadAfresh(className, stdin);
            Method main = Calls.methodOf(program, "main");
            Object instance = Modifier.isStatic(main.getModifiers()) ? null : instanceOf(program);
            if (main.getParameterCount() == 0) main.invoke(instance);
            else main.invoke(instance, (Object) arguments);
            return Calls.EXITED + "0\n";
        } catch (Throwable error) {
            return failure(Calls.EXITED + "1\n", error);
        }
    }

    private static Object instanceOf(Class<?> program) throws ReflectiveOperationException {
        Constructor<?> constructor = program.getDeclaredConstructors()[0];
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    /** Returns the bytes in a word such as x3937. */
    private static byte[] bytesOf(String word) {
        byte[] bytes = new byte[word.length() / 2];
        for (int index = 0; index < bytes.length; index++) {
            int start = 1 + 2 * index;
            bytes[index] = (byte) Integer.parseInt(word, start, start + 2, 16);
        }
        return bytes;
    }

    /**
     * Returns one of the entry's classes as a new process has it, and renews the standard streams.
     * As in a real process, nothing flushes what `System.out.write` leaves in the buffer.
     */
    private static Class<?> loadAfresh(String className, byte[] stdin) throws ClassNotFoundException {
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(stdin)));
        System.setOut(new PrintStream(new BufferedOutputStream(Calls.STDOUT), true, UTF_8));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        return new EntryLoader().loadClass(className);
    }

    /** Returns the reply for what was thrown. `start` begins it if the entry threw an ordinary error. */
    private static String failure(String start, Throwable error) {
        if (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError) {
            return failure(start, error.getCause());
        }
        if (error instanceof ReflectiveOperationException) return Calls.UNFIT;
        if (error instanceof OutOfMemoryError) return Calls.OUT_OF_MEMORY;
        return start + error;
    }

    private static class EntryLoader extends ClassLoader {
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] code = CLASS_FILES.get(name.replace('.', '/') + ".class");
            if (code == null) throw new ClassNotFoundException(name);
            return defineClass(name, code, 0, code.length);
        }
    }
}
