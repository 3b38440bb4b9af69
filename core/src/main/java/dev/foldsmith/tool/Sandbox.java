package dev.foldsmith.tool;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs one program on untrusted text. It inherits no environment, and the kernel lets it open only itself, its shared
 * libraries, the folders that are named here, and a new working folder. Threads may share it.
 */
public final class Sandbox {
    /** Headers such as C++'s ranges take seconds. Code that takes longer is no peephole. */
    public static final Duration LIMIT = Duration.ofSeconds(20);

    private static final Pattern LIBRARY = Pattern.compile("(?m)(?:=> |^\\t)(/.*) \\(0x");

    private final Path program;
    private final Map<Path, Landlock.Access> allowed = new HashMap<>();

    /** The program must be the binary itself, and no script or proxy. */
    public Sandbox(Path program, List<Path> readable) {
        this.program = program;
        List<Path> programs = Stream.concat(
                        Stream.of(program, Path.of(System.getProperty("java.home"), "lib", "jspawnhelper")),
                        ChildProcess.PRLIMIT.stream())
                .toList();
        programs.forEach(each -> allowed.put(each, Landlock.Access.RUN));
        LIBRARY.matcher(ask(
                                Path.of("ldd"),
                                programs.stream().map(Path::toString).toList())
                        .output())
                .results()
                .forEach(library -> allowed.put(Path.of(library.group(1)), Landlock.Access.RUN));
        readable.forEach(folder -> allowed.put(folder, Landlock.Access.READ));
        // The JDK lists a child's open files there, to close them.
        allowed.put(Path.of("/proc"), Landlock.Access.LIST);
    }

    public static boolean isAvailable() {
        return Landlock.version() > 0;
    }

    /** Asks a program about itself, unconfined. It runs in the root folder, so that no file beside a report steers it. */
    public static ChildProcess.Result ask(Path program, List<String> arguments) {
        return ChildProcess.run(
                program,
                arguments,
                new byte[0],
                LIMIT,
                builder -> builder.directory(new File("/")).start());
    }

    /**
     * Runs the program on the input, within the limits of any child process.
     *
     * @param environment all that the program gets of one
     * @param files the texts that its working folder holds, by name
     */
    public ChildProcess.Result run(
            List<String> arguments, Map<String, String> environment, Map<String, String> files, String input) {
        try (Scratch scratch = new Scratch(Files.createTempDirectory("foldsmith-"))) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                Files.writeString(scratch.folder.resolve(file.getKey()), file.getValue());
            }
            Map<Path, Landlock.Access> all = new HashMap<>(allowed);
            all.put(scratch.folder, Landlock.Access.WRITE);
            return ChildProcess.run(program, arguments, input.getBytes(StandardCharsets.UTF_8), LIMIT, builder -> {
                builder.environment().clear();
                builder.environment().putAll(environment);
                ChildProcess.PRLIMIT.ifPresent(_ -> builder.command().add(1, "--fsize=" + ChildProcess.OUTPUT_BYTES));
                return Landlock.start(builder.directory(scratch.folder.toFile()), all);
            });
        } catch (IOException | UncheckedIOException e) {
            return new ChildProcess.Result(ChildProcess.Ending.FAILED, "", "its temporary folder failed: " + e);
        }
    }

    private record Scratch(Path folder) implements AutoCloseable {
        @Override
        public void close() throws IOException {
            try (Stream<Path> entries = Files.walk(folder)) {
                for (Path entry : entries.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(entry);
                }
            }
        }
    }
}
