package dev.foldsmith.cli;

import dev.foldsmith.input.Instance;
import dev.foldsmith.input.InstanceReader;
import dev.foldsmith.ir.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The arguments that name instances. */
public final class Inputs {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description =
                    "A file, a folder of files, or - for standard input. It may hold LLVM IR, bitcode, C, C++, Rust, Markdown, bare instructions, Alive's forms or Souper's.")
    private List<Path> paths = List.of();

    @Option(
            names = "--after",
            paramLabel = "FILE",
            description = "The targets of the one PATH's functions, under the same names.")
    private @Nullable Path after;

    /** The instances in order. A file is read only when the stream comes to it. */
    public Stream<Instance> instances(Foldsmith app, CommandLine call) throws IOException {
        return items(app, call, (_, _) -> Optional.empty(), instance -> instance);
    }

    /** The items in order: one for a file that {@code whole} takes by its path and bytes, else one for each instance. */
    <T> Stream<T> items(
            Foldsmith app, CommandLine call, BiFunction<Path, byte[], Optional<T>> whole, Function<Instance, T> each)
            throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path path : paths) {
            files.addAll(Sources.files(path));
        }
        if (files.stream().noneMatch(file -> Sources.isStandardInput(file) || Files.exists(file))) {
            throw new ParameterException(
                    call,
                    paths.getFirst() + (files.isEmpty() ? ": the folder has no files" : ": no such file or folder"));
        } else if (after != null && files.size() != 1) {
            throw new ParameterException(call, "--after goes with exactly one file");
        }
        InstanceReader reader = InstanceReader.compiling(app.tools());
        if (after != null) {
            return together(reader, files.getFirst(), after, app).stream().map(each);
        } else if (paths.size() == 2 && paths.stream().allMatch(path -> isOneSide(reader, path, app))) {
            return together(reader, paths.getFirst(), paths.getLast(), app).stream()
                    .map(each);
        }
        return files.stream().flatMap(file -> {
            try {
                byte[] bytes = bytes(file, app);
                return whole.apply(file, bytes)
                        .map(Stream::of)
                        .orElseGet(() ->
                                reader.read(file.toString(), bytes).stream().map(each));
            } catch (IOException e) {
                Refusal refusal = Refusal.malformed(0, "cannot read " + Failure.describe(e));
                return Stream.of(each.apply(new Instance.Refused(file.toString(), "", refusal)));
            }
        });
    }

    private static boolean isOneSide(InstanceReader reader, Path path, Foldsmith app) {
        try {
            return Files.isRegularFile(path) && reader.isOneSide(bytes(path, app));
        } catch (IOException _) {
            return false;
        }
    }

    private static List<Instance> together(InstanceReader reader, Path before, Path after, Foldsmith app)
            throws IOException {
        return reader.read(before.toString(), bytes(before, app), after.toString(), bytes(after, app));
    }

    private static byte[] bytes(Path file, Foldsmith app) throws IOException {
        return Sources.read(file, app.in(), InstanceReader.MAX_BYTES);
    }

    /** How a report names the instance. */
    public static String title(Instance instance) {
        return title(instance.source(), instance.suffix());
    }

    static String title(String source, String suffix) {
        return source + (suffix.isEmpty() ? "" : " [" + suffix + "]");
    }
}
