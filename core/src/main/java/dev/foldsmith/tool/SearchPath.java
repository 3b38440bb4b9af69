package dev.foldsmith.tool;

import dev.foldsmith.clock.Deadline;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The folders of a {@code PATH} variable. */
public final class SearchPath {
    private static final int NEWEST_SUFFIX = 30;
    private static final Pattern RELEASE_IN_PATH = Pattern.compile("/llvm[-@/](\\d\\d)[./]");
    private static final Pattern RELEASE_IN_BANNER =
            Pattern.compile("(?:LLVM|clang|clang-format) version (\\d{1,3})\\.");

    private final List<String> folders;

    SearchPath(String variable) {
        folders = List.of(variable.split(File.pathSeparator, -1));
    }

    /** A program on this process's own path. */
    public static Optional<Path> program(String name) {
        return new SearchPath(System.getenv().getOrDefault("PATH", "")).find(name);
    }

    /** The program of this name, or at this path. */
    Optional<Path> find(String name) {
        return name.contains(File.separator)
                ? Optional.of(Path.of(name).toAbsolutePath()).filter(SearchPath::isProgram)
                : all(name).stream().findFirst();
    }

    /** The tool of Foldsmith's own LLVM release, else the newest that is not too old. */
    Optional<Path> findLlvm(Tool tool) {
        Optional<Path> own = find(tool.command() + "-" + Toolchain.LLVM);
        if (own.isPresent()) {
            return own;
        }
        Optional<Path> best = Optional.empty();
        int newest = Toolchain.OLDEST_LLVM - 1;
        for (Path program : all(tool.command())) {
            int release = release(program);
            if (release == Toolchain.LLVM) {
                return Optional.of(program);
            } else if (release > newest) {
                newest = release;
                best = Optional.of(program);
            }
        }
        for (int release = NEWEST_SUFFIX; release > newest; release--) {
            Optional<Path> suffixed = find(tool.command() + "-" + release);
            if (suffixed.isPresent()) {
                return suffixed;
            }
        }
        return best;
    }

    private List<Path> all(String name) {
        return folders.stream()
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder, name))
                .filter(SearchPath::isProgram)
                .toList();
    }

    private static boolean isProgram(Path file) {
        return Files.isExecutable(file) && Files.isRegularFile(file);
    }

    /** Packages name the release in their folders, which spares asking the program. Zero stands for unknown. */
    private static int release(Path program) {
        try {
            Matcher named = RELEASE_IN_PATH.matcher(program.toRealPath().toString());
            if (named.find()) {
                return Integer.parseInt(named.group(1));
            }
        } catch (IOException _) {
            return 0;
        }
        // The answer is kept for all later requests, so this one's deadline must not spoil it.
        ChildProcess.Result banner =
                Deadline.aside(() -> ChildProcess.run(program, List.of("--version"), "", Duration.ofSeconds(10)));
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the look for " + program + " was cut short");
        }
        Matcher printed = RELEASE_IN_BANNER.matcher(banner.output());
        return printed.find() ? Integer.parseInt(printed.group(1)) : 0;
    }
}
