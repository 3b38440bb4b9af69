package dev.foldsmith.worker;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foldsmith.IrFile;
import dev.foldsmith.folds.Effect;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.workflow.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Shuffle masks that stand for many, on vectors of two lanes. */
class MasksTest {
    private static final String FOLDER = "worker/masks/";

    private static String mask(int first, int second) {
        return "<2 x i32> <i32 %s, i32 %s>".formatted(first < 0 ? "poison" : first, second < 0 ? "poison" : second);
    }

    /** What the rule does to the file's source, with another mask in the place of its own. */
    private static Effect effect(Rule rule, IrFile file, String own, String other) {
        assertThat(file.function("src").module()).contains(own);
        return Effect.of(rule, new IrFile(file.name(), file.text().replace(own, other)).function("src"));
    }

    private static List<String> allMasks() {
        List<String> masks = new ArrayList<>();
        IntStream.range(-1, 4)
                .forEach(first -> IntStream.range(-1, 4).forEach(second -> masks.add(mask(first, second))));
        return masks;
    }

    @Test
    void aMaskThatTheTargetPassesOnMayBeAnyButMustBeOne() {
        IrFile file = IrFile.read(FOLDER + "passed-on");
        Outcome outcome = Examples.outcome(file);
        Rule rule = Rule.parse(outcome.rule().toString());

        assertThat(rule.text()).startsWith("shufflevector(x, poison, M) + shufflevector(y, poison, M) =>");
        assertThat(allMasks()).allMatch(mask -> effect(rule, file, mask(1, 0), mask) == Effect.REWRITTEN);
        Effect.assertAsExpected(rule, file);
        assertThat(outcome.proof()).contains(mask(1, 0)).doesNotContain("open");
        assertThat(outcome.rulePricing().model()).startsWith("llvm-mca");
    }

    @Test
    void eachLaneTakesThePicksThatGiveTheSameResult() {
        IrFile file = IrFile.read(FOLDER + "picks");
        Rule rule = Examples.outcome(file).rule();
        Map<Effect, List<String>> masks =
                allMasks().stream().collect(groupingBy(mask -> effect(rule, file, mask(1, 2), mask)));

        assertThat(rule.text()).startsWith("M in [0..1, 2..3] |= ");
        assertThat(masks).doesNotContainKey(Effect.WRONG);
        assertThat(masks.get(Effect.REWRITTEN)).hasSize(9).contains(mask(0, 3), mask(-1, 2));
    }

    static List<IrFile> openMasks() {
        return IrFile.under(FOLDER + "open");
    }

    /** LLVM has no open masks, so the files give a mask's picks in a comment. */
    @ParameterizedTest
    @MethodSource("openMasks")
    void anOpenMaskIsProvedOnlyLaneByLane(IrFile file) {
        Pair pair = PairParser.parse(file.text().replace("; open [", "open ["));
        assertThat(Rules.VERIFIER.verify(Claim.of(pair), Effort.of(1000), false).kind())
                .isEqualTo(file.notes().expected(Verdict.Kind.class));
    }

    @ParameterizedTest
    @ValueSource(strings = {"[0..1]", "[1, 1]", "[0..4, 1]", "[0, x]"})
    void anOpenMaskMustFitItsShuffle(String picks) {
        String text = IrFile.read(FOLDER + "unfit-picks").text().replace(mask(0, 1), mask(0, 1) + " open " + picks);
        assertThatThrownBy(() -> PairParser.parse(text)).isInstanceOf(Refusal.class);
    }
}
