package dev.foldsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.rule.InfixReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Modules that are larger than the heap of the JVM that reads them. */
@Timeout(300)
class LargeModulesTest {
    private static final int HEAP_MEGABYTES = 40;
    private static final int FUNCTIONS = 6000;
    private static final String SUMS = "  %a = add i32 %x, 1\n  %r = add i32 %a, 2\n";

    /** The comment makes it long but quick to read, and its characters of two bytes must survive any cut. */
    private static final String FUNCTION =
            "define i32 @f%d(i32 %%x) {\n%s  ret i32 %%r\n}\n; " + "\u00e9".repeat(4000) + "\n";

    private static Path folder;
    private static Path rule;
    private static Path module;

    @BeforeAll
    static void write(@TempDir Path scratch) throws IOException {
        folder = scratch;
        rule = Files.writeString(
                folder.resolve("sums.rule"),
                InfixReader.read("(x + C1) + C2 => x + (C1 + C2)").toString());
        module = Files.writeString(folder.resolve("large.ll"), module(SUMS));
        assertThat(Files.size(module)).isGreaterThan(HEAP_MEGABYTES << 20);
    }

    private static String module(String body) {
        return IntStream.range(0, FUNCTIONS)
                .mapToObj(i -> FUNCTION.formatted(i, body))
                .collect(Collectors.joining());
    }

    private static Call inSmallHeap(String command, Path input, String... arguments)
            throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(command, "--rules", rule.toString()));
        words.addAll(List.of(arguments));
        return Call.inHeap(HEAP_MEGABYTES, Redirect.from(input.toFile()), folder, words);
    }

    @Test
    void applyRewritesAllOfAPipedModule() throws IOException, InterruptedException {
        Call call = inSmallHeap("apply", module, "-");
        assertThat(call.status()).as(call.err()).isZero();
        assertThat(call.out().equals(module("  %r = add i32 %x, 3\n")))
                .as("the whole output is as expected")
                .isTrue();
    }

    @Test
    void impactFindsEachLine() throws IOException, InterruptedException {
        Call call = inSmallHeap("impact", module, "--format", "json", module.toString());
        int lines = (int) FUNCTION.formatted(0, SUMS).lines().count();
        assertThat(call.column("/matches")).containsExactly(String.valueOf(FUNCTIONS));
        assertThat(call.column("/places/" + (FUNCTIONS - 1) + "/line"))
                .containsExactly(String.valueOf((FUNCTIONS - 1) * lines + 3));
    }

    @Test
    void aFunctionThatDoesNotFitGetsAMessage() throws IOException, InterruptedException {
        String body = IntStream.range(0, 1_000_000)
                .mapToObj(i -> "%v" + i + " = xor i32 %x, 1\n")
                .collect(Collectors.joining());
        Call call = inSmallHeap(
                "apply", Files.writeString(folder.resolve("one.ll"), FUNCTION.formatted(0, body + SUMS)), "-");
        assertThat(call.err()).contains("out of memory").doesNotContain("\tat ");
        assertThat(call.status()).isEqualTo(1);
    }
}
