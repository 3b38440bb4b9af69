package dev.foldsmith.service.orchestrator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.ProofMethod;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.WidthCondition;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.syntax.PairParser;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EvidenceUnionTest {
    private static final Rule DOUBLING = Rule.of(Claim.of(PairParser.parse("""
            define i8 @src(i8 %x) {
              %r = mul i8 %x, 2
              ret i8 %r
            }
            define i8 @tgt(i8 %x) {
              %r = add i8 %x, %x
              ret i8 %r
            }
            """)), Map.of());

    private static Rule provedAt(boolean freeze, int... sizes) {
        List<Widths> widths =
                IntStream.of(sizes).mapToObj(size -> Widths.parse("W=i" + size)).toList();
        return DOUBLING.with(new Evidence(widths, freeze, "builtin", Evidence.Confirmation.UNCHECKED));
    }

    private static Rule everyWidthFrom(int least, boolean freeze) {
        Rule bounded = provedAt(freeze, 8).withWidthConditions(List.of(WidthCondition.parse("W >= " + least)));
        return bounded.with(
                bounded.evidence().withEveryWidth(List.of(ProofMethod.values()).getFirst()));
    }

    @Test
    void theWidthsOfBothAreKeptAndSealed() {
        assertThat(Rule.parse(EvidenceUnion.of(provedAt(true, 8, 16), provedAt(true, 8, 128))
                        .toString()))
                .isEqualTo(provedAt(true, 8, 16, 128));
    }

    @Test
    void theFreezeGoesOnlyWhereUndefIsSafeAtEveryWidthClaimed() {
        assertThat(EvidenceUnion.of(provedAt(false, 8), provedAt(true, 8, 16))).isEqualTo(provedAt(true, 8, 16));
        assertThat(EvidenceUnion.of(provedAt(true, 8), provedAt(false, 8, 16))).isEqualTo(provedAt(false, 8, 16));
        assertThat(EvidenceUnion.of(provedAt(false, 8), everyWidthFrom(4, true)))
                .isEqualTo(everyWidthFrom(4, true));
    }

    @Test
    void aProofForEveryWidthKeepsItsOwnPredicate() {
        assertThat(EvidenceUnion.of(provedAt(true, 2, 8), everyWidthFrom(4, true)))
                .isEqualTo(everyWidthFrom(4, true));
        assertThat(EvidenceUnion.covers(everyWidthFrom(4, true), provedAt(true, 128)))
                .isTrue();
        assertThat(EvidenceUnion.covers(everyWidthFrom(4, true), provedAt(true, 2)))
                .isFalse();
    }

    @Test
    void ofTwoProofsForEveryWidthTheWiderIsKept() {
        Rule from2 = everyWidthFrom(2, true);
        Rule wider = from2.with(
                provedAt(true, 2, 8).evidence().withEveryWidth(from2.evidence().everyWidth()));
        assertThat(EvidenceUnion.of(everyWidthFrom(4, true), wider)).isEqualTo(wider);
        assertThat(EvidenceUnion.of(wider, everyWidthFrom(4, true))).isEqualTo(wider);
    }
}
