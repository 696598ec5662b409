package golf.driver;

import com.sun.source.util.JavacTask;
import java.io.*;
import java.net.URI;
import java.util.*;
import java.util.zip.*;
import javax.tools.*;

/** A source file held in memory, and the compiler's way with some. */
class Unit extends SimpleJavaFileObject {
    static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    /** Inline concatenation is much quicker to load afresh, and means the same. */
    static final List<String> OPTIONS = new ArrayList<>(List.of("-nowarn", "-proc:none", "-Xmaxerrs", "1000000",
        "-XDshould-stop.ifError=FLOW", "-XDstringConcat=inline"));
    static ZipOutputStream jar;

    /** Shared, because it takes time to index the library. Class files go into the jar. */
    static final JavaFileManager FILES =
        new ForwardingJavaFileManager<>(JAVAC.getStandardFileManager(null, null, null)) {
            public JavaFileObject getJavaFileForOutput(Location place, String name, Kind kind, FileObject source) {
                return new SimpleJavaFileObject(URI.create("entry:///output"), kind) {
                    public OutputStream openOutputStream() throws IOException {
                        jar.putNextEntry(new ZipEntry(name.replace('.', '/') + ".class"));
                        return new BufferedOutputStream(jar) { public void close() throws IOException { flush(); } };
                    }
                };
            }
        };

    final String text;
    final List<Diagnostic<?>> errors = new ArrayList<>();

    Unit(String name, String text) {
        super(URI.create("entry:///" + name + ".java"), Kind.SOURCE);
        this.text = text;
    }

    public CharSequence getCharContent(boolean lenient) { return text; }

    /** A public class may have any name. */
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == Kind.SOURCE && !simpleName.endsWith("-info");
    }

    /** As it runs, each unit collects its own errors. */
    static JavacTask task(List<? extends Unit> units) {
        DiagnosticListener<JavaFileObject> listener = found -> {
            Unit unit = found.getSource() instanceof Unit ? (Unit) found.getSource() : units.get(0);
            if (found.getKind() == Diagnostic.Kind.ERROR) unit.errors.add(found);
        };
        return (JavacTask) JAVAC.getTask(null, FILES, listener, OPTIONS, null, units);
    }

    String firstError() { return errors.get(0).getMessage(Locale.ROOT); }
}
