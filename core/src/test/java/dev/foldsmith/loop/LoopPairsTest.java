package dev.foldsmith.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foldsmith.IrFile;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LoopPairsTest {
    private static final Prover PROVER = new Prover(Toolchain.discover());

    static List<IrFile> pairs() {
        return IrFile.under("loop/pairs");
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void getsItsVerdict(IrFile file) {
        Verdict verdict = PROVER.verify(Claim.of(file.pair()), Effort.INSTANCE, true);
        String said = verdict.describe() + verdict.invariant();
        assertThat(verdict.kind()).as(said).isEqualTo(file.notes().expected(Verdict.Kind.class));
        assertThat(said).contains(file.notes().find("says").orElse(""));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void isReadBackAsItIsPrinted(IrFile file) {
        String printed = Printer.print(file.pair());
        assertThat(Printer.print(PairParser.parse(printed))).isEqualTo(printed);
    }

    @Test
    void anInputThatALoopReadsNeedsOneFreezeBeforeIt() {
        Pair pair = IrFile.read("loop/pairs/poison/undef-input").pair();

        assertThat(Freezes.exposed(pair)).isEqualTo(pair.target().variables());
        assertThat(Freezes.exposed(pair.withTarget(Freezes.insert(pair)))).isEmpty();
    }

    @Test
    void aLoopWithTwoEntriesIsRefused() {
        String body = "(i1 %c) {\n br i1 %c, label %a, label %b\na:\n br label %b\nb:\n br label %a\n}\n";
        assertThatThrownBy(() -> PairParser.parse("define void @src" + body + "define void @tgt" + body))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("second entry");
    }
}
