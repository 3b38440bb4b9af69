package dev.foldsmith.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The first line of each file lists what its pairs or refusals and their notes hold, in order, with a tilde between. */
class ReportsTest {
    static List<Path> reports() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/dev/foldsmith/input/reports"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("reports")
    void givesWhatItsFirstLineExpects(Path file) throws IOException {
        String text = Files.readString(file);
        String expected = text.lines().findFirst().orElseThrow().replaceAll("^.*?expect: | -->$", "");
        String saved =
                "\uFEFF" + text.substring(text.indexOf('\n')).stripTrailing().replace("\n", "\r\n");
        assertThat(Fixtures.COMPILING.read("in", saved.getBytes(StandardCharsets.UTF_8)).stream()
                        .map(instance -> Fixtures.answer(instance) + instance.notes())
                        .collect(Collectors.joining("\n")))
                .containsSubsequence(expected.split(" ~ "));
    }

    @Test
    void theServicesReaderCompilesNothing() {
        assertThat(Fixtures.only(Fixtures.text("reports/no-headers.c")))
                .contains("UNSUPPORTED", "the services compile nothing", "submit");
    }

    @Test
    void aMissingCompilerIsNamed() {
        InstanceReader reader = InstanceReader.compiling(Toolchain.discover().without(Tool.CLANG, Tool.RUSTC));
        assertThat(Fixtures.only(reader.read("in", Fixtures.bytes("reports/library.cpp"))))
                .contains("C++", "clang was not found");
        assertThat(Fixtures.only(reader.read("in", Fixtures.bytes("reports/order.rs"))))
                .contains("Rust", "rustc was not found");
    }
}
