package golf.driver;

import com.sun.source.util.JavacTask;
import java.io.*;
import java.net.URI;
import java.util.*;
import java.util.zip.*;
import javax.tools.*;

/** A source file that is held in memory, with the errors that the compiler has found in it. */
class Unit extends SimpleJavaFileObject {
    static final List<String> OPTIONS = new ArrayList<>(List.of(
        "-nowarn",
        "-proc:none",
        // Many units are compiled at once, and each must be told of its own errors.
        "-Xmaxerrs", "1000000",
        "-XDshould-stop.ifError=FLOW",
        // This is much quicker to load afresh, and means the same.
        "-XDstringConcat=inline"));
    /** Where all class files go. */
    static ZipOutputStream jar;

    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    /** It is shared, because it takes time to index the library. */
    private static final JavaFileManager FILES =
        new ForwardingJavaFileManager<>(JAVAC.getStandardFileManager(null, null, null)) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location place, String name, Kind kind, FileObject source) {
                return new ClassInJar(name);
            }
        };

    final List<Diagnostic<?>> errors = new ArrayList<>();
    private final String text;

    Unit(String name, String text) {
        super(URI.create("entry:///" + name + ".java"), Kind.SOURCE);
        this.text = text;
    }

    /** Returns a run of the compiler, not yet begun, in which each unit collects its own errors. */
    static JavacTask task(List<? extends Unit> units) {
        DiagnosticListener<JavaFileObject> listener = found -> {
            Unit unit = found.getSource() instanceof Unit ? (Unit) found.getSource() : units.get(0);
            if (found.getKind() == Diagnostic.Kind.ERROR) unit.errors.add(found);
        };
        return (JavacTask) JAVAC.getTask(null, FILES, listener, OPTIONS, null, units);
    }

    /** Ends the build with this error, on one line and with no word of the class that we added. */
    static void fail(String message) {
        String line = message.replaceAll("\\s+", " ").replaceAll(" (location:|in) class Caller.*", "");
        System.err.println("entry.java: error: " + line);
        System.exit(1);
    }

    boolean hasErrors() {
        return !errors.isEmpty();
    }

    String firstError() {
        return errors.get(0).getMessage(Locale.ROOT);
    }

    void failIfErrors() {
        if (hasErrors()) fail(firstError());
    }

    @Override
    public CharSequence getCharContent(boolean ignoresEncodingErrors) {
        return text;
    }

    /** A public class may have any name. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == Kind.SOURCE && !simpleName.endsWith("-info");
    }

    private static class ClassInJar extends SimpleJavaFileObject {
        private final String className;

        ClassInJar(String className) {
            super(URI.create("entry:///output"), Kind.CLASS);
            this.className = className;
        }

        @Override
        public OutputStream openOutputStream() throws IOException {
            jar.putNextEntry(new ZipEntry(className.replace('.', '/') + ".class"));
            return new BufferedOutputStream(jar) {
                @Override
                public void close() throws IOException {
                    flush(); // the jar stays open for the next class
                }
            };
        }
    }
}
