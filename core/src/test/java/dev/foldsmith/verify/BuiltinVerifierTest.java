package dev.foldsmith.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foldsmith.IrFile;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.worker.Examples;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each file under {@code pairs} expects a verdict, and may name words that its reason must have. */
class BuiltinVerifierTest {
    static List<IrFile> pairs() {
        return IrFile.under("verify/pairs");
    }

    private static Verdict verdict(Supplier<Pair> pair) {
        try {
            return new BuiltinVerifier().verify(Claim.of(pair.get()), Effort.of(20_000), true);
        } catch (Refusal refusal) {
            assertThat(refusal.kind()).as(refusal.reason()).isEqualTo(Refusal.Kind.UNSUPPORTED);
            return new Verdict.Unsupported(refusal.reason(), "");
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pairs")
    void decides(IrFile file) {
        Verdict verdict = verdict(file::pair);
        assertThat(verdict.kind()).as(verdict.describe()).isEqualTo(file.notes().expected(Verdict.Kind.class));
        assertThat(verdict.reason())
                .contains(file.notes().find("reason").orElse(""))
                .doesNotContain("out of time");
    }

    /** Jobs, rule files and Alive2 get a printed copy, which must mean what the original does. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("pairs")
    void decidesThePrintedCopyAlike(IrFile file) {
        assertThat(verdict(() -> {
                            String printed = Printer.print(file.pair());
                            assertThat(Printer.print(PairParser.parse(printed))).isEqualTo(printed);
                            return PairParser.parse(printed);
                        })
                        .kind())
                .isEqualTo(file.notes().expected(Verdict.Kind.class));
    }

    @Test
    void llvmReadsEachFileAndItsPrintedCopy() {
        Path opt = Toolchain.discover().find(Tool.OPT).orElseThrow();
        pairs().parallelStream().forEach(file -> {
            boolean readable = file.notes().expected(Verdict.Kind.class) != Verdict.Kind.UNSUPPORTED;
            for (String text : readable ? List.of(file.text(), Printer.print(file.pair())) : List.of(file.text())) {
                ChildProcess.Result result =
                        ChildProcess.run(opt, List.of("-disable-output"), text, Duration.ofMinutes(1));
                assertThat(result.succeeded())
                        .as("%s: %s", file, result.errors())
                        .isTrue();
            }
        });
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

    @Test
    void whatSpeaksOfAWholeFunctionBecomesNoRule() {
        assertThat(pairs())
                .filteredOn(file -> file.notes().find("no-rule").isPresent())
                .isNotEmpty()
                .allSatisfy(file -> assertThatThrownBy(() -> Rule.of(Claim.of(file.pair()), Map.of()))
                        .hasMessageContainingAll(file.notes().get("no-rule"), "cannot become a rule"));
    }
}
