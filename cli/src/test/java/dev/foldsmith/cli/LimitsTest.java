package dev.foldsmith.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.input.InstanceReader;
import dev.foldsmith.syntax.Limits;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Input at ten times each limit, and the worst that fits within the size limit, meets a JVM with a heap of 256 MB. */
class LimitsTest {
    private static final int ROOM = InstanceReader.MAX_BYTES - 100;

    private record Case(String text, String reason) {}

    private static String times(int count, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(joining());
    }

    private static Case freezing(String type, String reason) {
        return new Case(Pairs.of("%r = freeze " + type + " poison", ""), reason);
    }

    private static Case filled(String start, String part, String reason) {
        return new Case(start + part.repeat(ROOM / part.length()), reason);
    }

    private static List<Case> cases() {
        int nesting = 10 * Limits.NESTING;
        return List.of(
                new Case(" ".repeat(10 * InstanceReader.MAX_BYTES), "size of the input is past the limit"),
                new Case(
                        Pairs.of(times(10 * Limits.INSTRUCTIONS, i -> "%v" + i + " = add i16 %x, 1\n"), ""),
                        "number of instructions"),
                new Case(
                        "%x:i8 = var\n" + times(20 * Limits.INSTRUCTIONS, i -> "%" + i + " = add %x, 1\n")
                                + "cand %x %x",
                        "number of instructions"),
                new Case(
                        Pairs.TWO_XORS.replace("(i16 %x)", "(i16 %x" + ", i8".repeat(10 * Limits.OPERANDS) + ")"),
                        "number of parameters"),
                new Case(
                        Pairs.of("%r = call i16 @f(i8 0" + ", i8 0".repeat(10 * Limits.OPERANDS) + ")", ""),
                        "number of operands"),
                new Case(times(20_000, i -> "define void @f" + i + "() { ret void }\n"), "number of functions"),
                freezing("i" + 10 * Limits.WIDTH, "width"),
                freezing("<" + 10 * Limits.LANES + " x i8>", "lanes"),
                freezing("[1 x ".repeat(nesting) + "i8" + "]".repeat(nesting), "nesting"),
                freezing("[1000000000 x i8]", "number of elements"),
                filled("", "(", "no function"),
                filled("", "define ", "no function"),
                filled("", "\n", "no function"),
                filled("", "```\n", "no function"),
                filled("```\n```\n", ">", "no function"),
                filled("```\n```\n", "- ", "no function"),
                filled("=>\n", "define i8 @f(", "length of a line"),
                filled("", "cand %x %x\n", "number of replacements"));
    }

    @Test
    @Timeout(300)
    void eachIsRefusedByName(@TempDir Path folder) throws IOException, InterruptedException {
        List<Case> cases = cases();
        List<String> command = new ArrayList<>(List.of("generalize", "--format", "json"));
        for (int i = 0; i < cases.size(); i++) {
            command.add(
                    Files.writeString(folder.resolve(i + ".ll"), cases.get(i).text())
                            .toString());
        }
        Call call = Call.inHeap(256, Redirect.PIPE, folder, command);
        assertThat(call.err()).doesNotContain("\tat ");
        assertThat(call.column("/reason"))
                .zipSatisfy(
                        cases.stream().map(Case::reason).toList(),
                        (reason, expected) -> assertThat(reason).contains(expected));
        assertThat(call.status()).isEqualTo(1);
    }
}
