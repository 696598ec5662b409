import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;

/** The driver for Java entries. Its argument is Build's folder. Fresh state is a new class loader. */
public class Driver {
    public interface Callable { Object call$(Object[] given) throws Throwable; }

    static final int OUTPUT_LIMIT = 65536;
    static final InputStream REQUESTS = System.in;
    static final OutputStream REPLIES = new FileOutputStream(FileDescriptor.out);

    /** The library classes that hold no state between runs. Any other needs real processes. */
    static final Pattern STATELESS = Pattern.compile("java/(lang/(invoke/.*|Object|String\\w*|Math|Integer|Long"
        + "|Double|Float|Short|Byte|Character|CharSequence|Boolean|Number|System|Iterable|Comparable|Enum|Class"
        + "|\\w*(Exception|Error)|Throwable|CloneNotSupported)|math/.*|util/(?!concurrent|Locale|Time|logging|prefs).*"
        + "|io/(PrintStream|PrintWriter|InputStream\\w*|Buffered\\w*|\\w*Reader|IOException|Serializable))");
    static final Pattern SHARED_MEMBERS = Pattern.compile("exit|console|parallel|forName|set(In|Out|Err|Propert)");

    static final Map<String, byte[]> classFiles = new HashMap<>();
    static final Map<String, String> callers = new HashMap<>();
    static String mark, mainClass, handle;

    static class FreshLoader extends ClassLoader {
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] code = classFiles.get(name);
            if (code == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, code, 0, code.length);
        }
    }

    public static void main(String[] arguments) throws Exception {
        mark = readLine();
        System.setIn(new ByteArrayInputStream(new byte[0]));
        for (String header; !(header = readLine()).isEmpty(); ) {
            String verb = header.split(" ")[0];
            byte[] body = REQUESTS.readNBytes(Integer.parseInt(header.split(" ")[1]));
            String[] lines = new String(body, StandardCharsets.UTF_8).split("\u001c");
            if (verb.equals("load")) reply(load(new File(arguments[0])));
            else if (verb.equals("define")) reply("r" + handle);
            else if (mainClass != null) for (String line : lines) reply(runProgram(line));
            else if (verb.equals("all")) callFunction(lines);
            else for (String line : lines) callFunction(line);
        }
    }

    static String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int c; (c = REQUESTS.read()) > '\n'; ) line.append((char) c);
        return line.toString();
    }

    static void reply(String status) throws IOException {
        System.out.flush();
        String frame = mark + ":" + status.substring(0, Math.min(status.length(), 1200)) + mark + ";";
        REPLIES.write(frame.getBytes(StandardCharsets.UTF_8));
    }

    static String load(File folder) throws IOException {
        for (File file : folder.listFiles()) {
            String name = file.getName();
            if (name.endsWith(".class") && !name.matches("Driver[.$].*"))
                classFiles.put(name.substring(0, name.length() - 6), Files.readAllBytes(file.toPath()));
            else if (name.equals("main")) mainClass = Files.readAllLines(file.toPath()).get(0);
            else if (name.equals("signatures"))
                for (String line : Files.readAllLines(file.toPath())) {
                    String[] fields = line.split(" ", 3);
                    callers.put(fields[0], fields[1]);
                    handle = fields[2];
                }
        }
        return mainClass == null ? "r" : keepsNoState() ? "rparallel" : "u";
    }

    static boolean keepsNoState() {
        for (byte[] code : classFiles.values()) {
            String constants = new String(code, StandardCharsets.ISO_8859_1);
            if (SHARED_MEMBERS.matcher(constants).find()) return false;
            for (Matcher used = Pattern.compile("(javax?|jdk|sun)/[\\w/$]+").matcher(constants); used.find(); )
                if (!STATELESS.matcher(used.group()).matches()) return false;
        }
        return true;
    }

    static String runProgram(String line) throws IOException {
        String[] texts = line.substring(1).split("\u001e");
        for (int i = 0; i < texts.length; i++) texts[i] = texts[i].substring(1);
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(texts[0].getBytes(StandardCharsets.UTF_8))));
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out) { public void close() {} }));
        Method main;
        try {
            main = new FreshLoader().loadClass(mainClass).getMethod("main", String[].class);
        } catch (ReflectiveOperationException error) {
            return "u"; // newer launchers know other kinds of main
        }
        try {
            main.setAccessible(true);
            main.invoke(null, (Object) Arrays.copyOfRange(texts, 1, texts.length));
            return "n";
        } catch (Throwable error) {
            return "c" + (error.getCause() == null ? error : error.getCause());
        }
    }

    static void callFunction(String... lines) throws IOException {
        Callable function = null;
        for (String line : lines) {
            String[] fields = line.split("[\u001d\u001e]"), types = fields[0].split("[,|]");
            Object[] given = new Object[types.length];
            for (int i = 0; i < given.length; i++) given[i] = argument(types[i], fields[i + 1].substring(1));
            String status;
            try {
                if (function == null)
                    function = (Callable) new FreshLoader().loadClass(callers.get(fields[0])).getConstructor().newInstance();
                status = statusOf(function.call$(given));
            } catch (Throwable error) {
                status = "e" + (error instanceof InvocationTargetException ? error.getCause() : error);
            }
            reply(status);
        }
    }

    static Object argument(String type, String text) {
        String[] items = text.split("\u001f");
        if (type.endsWith("[]")) {
            String item = type.substring(0, type.length() - 2);
            Class<?> kind = Map.of("int", int.class, "char", char.class, "byte", byte.class, "String", String.class).get(item);
            Object array = Array.newInstance(kind, items.length);
            for (int i = 0; i < items.length; i++) Array.set(array, i, argument(item, items[i]));
            return array;
        }
        if (type.endsWith(">")) {
            List<Object> list = new ArrayList<>();
            for (String item : items) list.add(argument(type.contains("Integer") ? "int" : "String", item));
            return list;
        }
        switch (type) {
            case "int": return Integer.valueOf(text);
            case "byte": return Byte.valueOf(text);
            case "char": return text.charAt(0);
            default: return text;
        }
    }

    static String statusOf(Object value) {
        if (value == null) return "n";
        String text = value.toString();
        if (text.length() > OUTPUT_LIMIT) return "l";
        boolean isNumber = value instanceof Number && value.getClass().getName().startsWith("java.");
        return (isNumber ? "v" : value instanceof String ? "s" : "o") + text.trim();
    }
}
