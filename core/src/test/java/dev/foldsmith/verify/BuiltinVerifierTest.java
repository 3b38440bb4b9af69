package dev.foldsmith.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.worker.Examples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The cases are the paragraphs of {@code verdicts.txt}: a verdict with its reason, a signature, a source and a target. */
class BuiltinVerifierTest {
    private static final String GLOBALS =
            "@table = constant [4 x i8] [i8 3, i8 5, i8 7, i8 9]\n@one = global i8 0\n@other = global i8 0\n";

    static Stream<Arguments> cases() throws IOException {
        String text = Files.readString(Path.of("src/test/resources/dev/foldsmith/verify/verdicts.txt"));
        return Pattern.compile("\n\n")
                .splitAsStream(text)
                .map(paragraph -> paragraph.lines().toList())
                .map(lines -> Arguments.of(
                        lines.getFirst(),
                        (lines.getFirst().contains("big-endian") ? "target datalayout = \"E\"\n" : "")
                                + GLOBALS
                                + Examples.pair(lines.get(1), lines.get(2), lines.get(3))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void decides(String title, String pair) {
        Verdict verdict = new BuiltinVerifier().verify(Claim.of(PairParser.parse(pair)), Effort.of(20_000), true);
        assertThat(verdict.kind())
                .as(verdict.describe())
                .isEqualTo(Verdict.Kind.valueOf(title.substring(0, title.indexOf(':'))));
    }

    @Test
    void aCounterexampleHasTheInputAndBothResults() {
        Pair pair = PairParser.parse(Examples.pair(
                "i1 (i32 %x)", "%r = icmp ult i32 %x, 1000|ret i1 %r", "%r = icmp ule i32 %x, 1000|ret i1 %r"));
        assertThat(new BuiltinVerifier()
                        .verify(Claim.of(pair), Effort.of(1000), true)
                        .describe())
                .isEqualTo("value mismatch for %x = 1000: source = false, target = true");
    }
}
