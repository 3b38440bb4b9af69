package dev.foldsmith.asm.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.tool.Toolchain;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Builds and runs the programs that tests write. They use no library, so they need no cross toolchain. */
public final class Programs {
    private static final long LIMIT_SECONDS = 300;

    private Programs() {}

    /** A tool's name. The test is skipped without it, or fails where {@code foldsmith.requireTools} is true. */
    public static String tool(String name) {
        Optional<String> found = Stream.of(name + "-" + Toolchain.LLVM, name)
                .filter(each -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, each))))
                .findFirst();
        Assumptions.assumeTrue(
                found.isPresent() || Boolean.getBoolean("foldsmith.requireTools"), name + " was not found");
        return found.orElseThrow(() -> new AssertionError(name + " was not found"));
    }

    public static Path link(InstructionSet isa, String assembly, Path folder, String... options)
            throws IOException, InterruptedException {
        Path source = Files.writeString(folder.resolve("program.s"), assembly);
        Path object = folder.resolve("program.o");
        Path program = folder.resolve("program");
        output(
                List.of(
                        tool("llvm-mc"),
                        "-triple=" + isa.name() + "-linux-gnu",
                        "-filetype=obj",
                        "-o",
                        object.toString(),
                        source.toString()),
                source);
        output(
                Stream.concat(
                                Stream.of(tool("ld.lld"), "-o", program.toString(), object.toString()),
                                Stream.of(options))
                        .toList(),
                source);
        return program;
    }

    public static byte[] run(InstructionSet isa, Path program, Path input) throws IOException, InterruptedException {
        boolean own = System.getProperty("os.arch").replace("amd64", "x86_64").equals(isa.name());
        return output(
                own ? List.of(program.toString()) : List.of(tool("qemu-" + isa.name()), program.toString()), input);
    }

    /** What a command prints. It must succeed. Its files lie beside its input. */
    public static byte[] output(List<String> command, Path input) throws IOException, InterruptedException {
        Path out = input.resolveSibling("out");
        Path err = input.resolveSibling("err");
        Process process = new ProcessBuilder(command)
                .redirectInput(input.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(process.waitFor(LIMIT_SECONDS, TimeUnit.SECONDS))
                    .as("%s ends", command)
                    .isTrue();
            assertThat(process.exitValue())
                    .as("%s: %.3000s", command, Files.readString(err))
                    .isZero();
            return Files.readAllBytes(out);
        } finally {
            process.destroyForcibly();
        }
    }
}
