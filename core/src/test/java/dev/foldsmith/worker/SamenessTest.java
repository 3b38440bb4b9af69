package dev.foldsmith.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.search.Sameness;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamenessTest {
    private static final Options ANY_COST = new Options(
            60_000,
            Options.Prover.BUILTIN,
            Options.Proposing.SEARCH,
            new CostOptions(CostOptions.Policy.OFF, "x86_64", ""),
            false);

    private static Outcome run(String signature, String source, String target) {
        return new LocalRun(Examples.WORKERS).run(Examples.pair(signature, source, target), ANY_COST, _ -> {});
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            i8 (i8 %x)          ; %a = xor i8 %x, 3|%d = mul i8 %a, %a|ret i8 %a ; %a = xor i8 %x, 3|ret i8 %a ; without dead code (the source's mul is unused)
            i8 (i8 %x)          ; %d = udiv i8 9, %x|ret i8 %x                  ; ret i8 %x                   ; without dead code (the source's udiv is unused)
            i8 (i8 %x)          ; %a = xor i8 %x, 3|ret i8 %a                   ; %b = xor i8 %x, 3|ret i8 %b ; the source equals
            i8 (i8 %x)          ; %c = icmp ne i8 %x, 0|assume %c|ret i8 %x     ; ret i8 %x                   ; without assumes
            i8 (i8 %x)          ; %a = shl i8 %x, 1|%b = or i8 %x, 2|%r = sub i8 %a, %b|ret i8 %r ; %b = or i8 %x, 2|%a = shl i8 %x, 1|%r = sub i8 %a, %b|ret i8 %r ; the source equals
            void (ptr %p)       ; %d = load i8, ptr %p|store i8 1, ptr %p|ret void ; store i8 1, ptr %p|ret void ; without dead code (the source's load is unused)
            i8 (i8 %x)        ; %k = add i8 1, 2|%r = mul i8 %x, %k|ret i8 %r ; %r = mul i8 %x, 3|ret i8 %r ; without repeated instructions and arithmetic on literals
            i8 (i8 %x)        ; %a = or i8 %x, 5|%b = or i8 %x, 5|%r = mul i8 %a, %b|ret i8 %r ; %a = or i8 %x, 5|%r = mul i8 %a, %a|ret i8 %r ; without repeated instructions and arithmetic on literals
            void (ptr %p)     ; %k = add i8 1, 2|store i8 %k, ptr %p|ret void ; store i8 3, ptr %p|ret void ; without repeated instructions and arithmetic on literals
            i8 (i1 %c, i8 %x)   ; br i1 %c, label %a, label %b|a:|%d = add i8 %x, 1|ret i8 1|b:|ret i8 %x ; br i1 %c, label %a, label %b|a:|ret i8 1|b:|ret i8 %x ; without dead code
            """)
    void aPairWithEqualSidesGivesNoRule(String signature, String source, String target, String reason) {
        Outcome outcome = run(signature, source, target);
        assertThat(outcome.status()).isEqualTo(Status.UNPROFITABLE);
        assertThat(outcome.rule()).isNull();
        assertThat(outcome.reason()).startsWith(reason).contains("the source equals the target");
    }

    @Test
    void aPairThatOnlyOrdersOperandsHasNoRuleThatRewritesIt() {
        Outcome outcome = run("i8 (i8 %x)", "%r = add i8 5, %x|ret i8 %r", "%r = add i8 %x, 5|ret i8 %r");
        assertThat(outcome.status()).isEqualTo(Status.UNSUPPORTED);
        assertThat(outcome.reason()).contains("its rule would not rewrite it");
    }

    /** Dropping flags or attributes would make these sides equal. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            i8 (i8 %x)        ; %r = add nsw i8 %x, 5|ret i8 %r               ; %r = add i8 %x, 5|ret i8 %r
            i8 (i8 %x)        ; %r = call range(i8 0, 9) i8 @llvm.ctpop.i8(i8 %x)|ret i8 %r ; %r = call i8 @llvm.ctpop.i8(i8 %x)|ret i8 %r
            """)
    void noStageMakesTheSidesEqual(String signature, String source, String target) {
        Outcome outcome = run(signature, source, target);
        assertThat(Sameness.of(PairParser.parse(outcome.proof())))
                .as(outcome.proof())
                .isEmpty();
        String[] sides = outcome.rule().text().replaceFirst(".* \\|= ", "").split(" => ", -1);
        assertThat(sides[0]).isNotEqualTo(sides[1]);
    }
}
