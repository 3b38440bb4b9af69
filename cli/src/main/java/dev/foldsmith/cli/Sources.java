package dev.foldsmith.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;

/** The meaning of a path on the command line: a file, a folder's files, or {@code -} for standard input. */
public final class Sources {
    private static final Path STANDARD_INPUT = Path.of("-");

    private Sources() {}

    /** A folder's visible files in order of their names, or else the path itself. */
    public static List<Path> files(Path path) throws IOException {
        if (isStandardInput(path) || !Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> entries = Files.list(path)) {
            return entries.filter(entry -> Files.isRegularFile(entry)
                            && !entry.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    /** The path, where it is there to be read. */
    static Path existing(Path path, CommandLine call) {
        if (!isStandardInput(path) && !Files.exists(path)) {
            throw new CommandLine.ParameterException(call, path + ": no such file or folder");
        }
        return path;
    }

    public static boolean isStandardInput(Path path) {
        return path.equals(STANDARD_INPUT);
    }

    /** The file's bytes, up to one more than the limit. */
    public static byte[] read(Path file, InputStream standardInput, int limit) throws IOException {
        if (isStandardInput(file)) {
            return standardInput.readNBytes(limit + 1);
        }
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(limit + 1);
        }
    }
}
