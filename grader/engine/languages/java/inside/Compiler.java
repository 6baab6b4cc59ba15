package grader;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * The compiler service: it compiles in memory, with the jars that its arguments name.
 *
 * <p>A request is a release, then a path, a class name and a text for each file.
 * A reply is "built" with each class's name and code, "refused" with each error's file, line and text, or "broken".
 */
final class Compiler {
    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager system =
            javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);

    Compiler(String... jars) throws IOException {
        List<java.io.File> classPath = new ArrayList<>();
        for (String jar : jars) {
            classPath.add(new java.io.File(jar));
        }
        system.setLocation(StandardLocation.CLASS_PATH, classPath);
        // Some jars hold their sources too, which javac would otherwise compile in place of the classes.
        system.setLocation(StandardLocation.SOURCE_PATH, List.of());
    }

    public static void main(String[] args) throws IOException {
        Compiler compiler = new Compiler(args);
        DataInputStream requests = new DataInputStream(System.in);
        try {
            while (true) {
                System.out.write(compiler.compile(Frames.unpackText(requests.readNBytes(requests.readInt()))).framed());
                System.out.flush();
            }
        } catch (EOFException done) {
            // The grader has no more to compile.
        }
    }

    Frames compile(String[] request) {
        // Inline concatenation spares each run the 30 ms that the first invokedynamic costs.
        List<String> options =
                new ArrayList<>(List.of("-proc:none", "-g", "-parameters", "-nowarn", "-XDstringConcat=inline"));
        if (!request[0].isEmpty()) {
            options.addAll(List.of("--release", request[0]));
        }
        List<JavaFileObject> sources = new ArrayList<>();
        for (int i = 1; i < request.length; i += 3) {
            sources.add(new Text(request[i], request[i + 1], request[i + 2]));
        }
        Map<String, ByteArrayOutputStream> classes = new TreeMap<>();
        DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
        StringWriter log = new StringWriter();
        try {
            if (!javac.getTask(log, collecting(classes), said, options, null, sources).call()) {
                return refusal(said.getDiagnostics(), log.toString());
            }
        } catch (RuntimeException | VirtualMachineError error) {
            return refusal(List.of(), error + " " + error.getCause());
        }
        Frames reply = new Frames().add("built");
        for (Map.Entry<String, ByteArrayOutputStream> built : classes.entrySet()) {
            reply.add(built.getKey()).add(built.getValue().toByteArray());
        }
        return reply;
    }

    private static Frames refusal(List<Diagnostic<? extends JavaFileObject>> diagnostics, String log) {
        List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                errors.add(diagnostic);
            }
        }
        if (errors.isEmpty() || errors.get(0).getSource() == null) {
            boolean tooBig = log.contains("StackOverflowError") || log.contains("OutOfMemoryError");
            String message = tooBig ? "The source is too large or too deeply nested to compile." : errors + " " + log;
            return new Frames().add(tooBig ? "refused" : "broken").add("").add("0").add(message);
        }
        Frames reply = new Frames().add("refused");
        for (Diagnostic<? extends JavaFileObject> error : errors) {
            reply.add(error.getSource() == null ? "" : error.getSource().getName());
            reply.add(Long.toString(Math.max(0, error.getLineNumber()))).add(error.toString());
        }
        return reply;
    }

    /** A file manager that puts the compiled classes into this map, and none on disk. */
    private JavaFileManager collecting(Map<String, ByteArrayOutputStream> classes) {
        return new ForwardingJavaFileManager<JavaFileManager>(system) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location at, String name, JavaFileObject.Kind kind, FileObject from) {
                if (from instanceof Text text) {
                    text.compiled = true;
                }
                return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        classes.put(name, new ByteArrayOutputStream());
                        return classes.get(name);
                    }
                };
            }
        };
    }

    /** A file that keeps the student's name for it in messages, and passes for the file that its class needs. */
    private static final class Text extends SimpleJavaFileObject {
        private final String path;
        private final String className;
        private final String text;
        private boolean compiled;

        Text(String path, String className, String text) {
            super(uriOf(path.replaceAll("(?i)(\\.java)?(\\.txt)?$", "")), Kind.SOURCE);
            this.path = path;
            this.className = className;
            this.text = text;
        }

        private static URI uriOf(String stem) {
            return new java.io.File("/", stem + ".java").toURI();
        }

        /**
         * The class's name until the file is compiled, since javac names a compact file's class by it. After that it
         * is the student's name for the file, which javac writes into the class file for stack traces.
         */
        @Override
        public URI toUri() {
            return compiled ? uri : uriOf(className);
        }

        @Override
        public String getName() {
            return path;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return kind == Kind.SOURCE && simpleName.equals(className);
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }
}
