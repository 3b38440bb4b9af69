package dev.foldsmith.rewrite;

import static dev.foldsmith.rewrite.Applying.to;
import static dev.foldsmith.rewrite.Rules.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What one rule and one function in {@link HostFilesTest} cannot show. */
class MatchingTest {
    private static final Rule ADD_ADD = Rules.named("add-add");
    private static final Rule CANCEL = Rules.named("cancel");
    private static final Rule SHIFTS = Rules.named("shl-shl");

    @Test
    void asksTheVerifierOncePerRewriteAndOnlyAfterThePrecondition() {
        List<Claim> asked = new ArrayList<>();
        Verifier counting = (claim, effort, undef) -> {
            asked.add(claim);
            return Rules.VERIFIER.verify(claim, effort, undef);
        };
        String body =
                "%p = shl TYPE %v, 1|%q = shl TYPE %p, 2|%r = shl TYPE %q, 1|%s = shl TYPE %r, 2|%t = shl TYPE %s, 6|%u = shl TYPE %t, 63|ret TYPE %u";
        String module = Rules.function("f", "i7 (i7 %v)", body.replace("TYPE", "i7"))
                + Rules.function("g", "i8 (i8 %v)", body.replace("TYPE", "i8"));
        assertThat(Rewritten.by(new Rewriter(List.of(SHIFTS), counting), module).rewrites())
                .hasSize(4);
        assertThat(asked).hasSize(1);
    }

    @Test
    void theEdgeArgumentIsAFlagAndNewIntrinsicsAreDeclared() {
        Rule rule = Rules.named("negated-count");
        String body = "%p = sub i8 0, %v|%q = call i8 @llvm.cttz.i8(i8 %p, i1 EDGE)|ret i8 %q";
        to(rule, "i8 (i8 %v)", body.replace("EDGE", "false")).doesNotFire();
        Applying applied = to(rule, "i8 (i8 %v)", body.replace("EDGE", "true"));
        applied.fires();
        assertThat(applied.result().module()).containsOnlyOnce("declare i8 @llvm.cttz.i8(i8, i1)");
    }

    @Test
    void rulesThatUndoEachOtherStillEnd() {
        Rule forth = rule("iW (iW %x)", "", "%r = mul iW %x, 2|ret iW %r", "%r = shl iW %x, 1|ret iW %r");
        Rule back = rule("iW (iW %x)", "", "%r = shl iW %x, 1|ret iW %r", "%r = mul iW %x, 2|ret iW %r");
        Rewritten result = Rewritten.by(
                new Rewriter(List.of(forth, back), Rules.VERIFIER),
                Rules.function("f", "i8 (i8 %v)", "%p = mul i8 %v, 2|%q = shl i8 %p, 1|ret i8 %q"));
        assertThat(result.rewrites())
                .containsExactly(new Rewriter.Rewrite(forth, "f", 2, true), new Rewriter.Rewrite(back, "f", 3, true));
    }

    @Test
    void coverageGivesTheRewrittenInstance() {
        String source = Rules.function("src", "i8 (i8 %0)", "%p = add i8 %0, 3|%q = add i8 %p, 4|ret i8 %q");
        Pair instance = PairParser.parse(source + Rules.function("tgt", "i8 (i8 %0)", "%q = add i8 %0, 7|ret i8 %q"));
        Function rewritten = Coverage.rewrite(ADD_ADD, instance, Rules.VERIFIER).orElseThrow();
        assertThat(Printer.print(instance.withTarget(rewritten))).isEqualTo(Printer.print(instance));
        assertThat(Coverage.rewrite(CANCEL, instance, Rules.VERIFIER)).isEmpty();
    }

    @Test
    void theStepThatFailedSaysWhyARuleDoesNotFire() {
        assertThat(whyNot(SHIFTS, "%p = shl i8 %v, 3|%q = shl i8 %p, 4")).isEmpty();
        assertThat(whyNot(SHIFTS, "%p = shl i8 %v, 3|%q = lshr i8 %p, 4")).contains("its source does not match");
        assertThat(whyNot(SHIFTS, "%p = shl i8 %v, 5|%q = shl i8 %p, 4").orElseThrow())
                .matches("the condition .*C1.* is not known to hold");
        assertThat(
                        whyNot(
                                Rules.named("de-morgan"),
                                "%a = xor i8 %v, -1|%b = xor i8 %w, -1|%p = and i8 %a, %b|%s = add i8 %a, %b|%q = mul i8 %p, %s"))
                .contains(
                        "the function would stay as it is, or grow or divide more often because matched instructions have other users");
    }

    private static Optional<String> whyNot(Rule rule, String body) {
        String source = Rules.function("src", "i8 (i8 %v, i8 %w)", body + "|ret i8 %q");
        return Coverage.whyNot(rule, PairParser.parse(source + source.replace("@src", "@tgt")), Rules.VERIFIER);
    }

    @Test
    void aMatchWithMoreFlagsIsKeptOnlyWhereItsPoisonReachesTheRoot() {
        String sum = "%s = add iW %x, %y|";
        String target = sum + "%r = select i1 %c, iW %s, iW 0|ret iW %r";
        Rule masked = Rules.rule(
                "iW (i1 %c, iW %x, iW %y)", "", sum + "%m = sext i1 %c to iW|%r = and iW %s, %m|ret iW %r", target);
        Applying.to(
                        masked,
                        "i8 (i1 %c, i8 %x, i8 %y)",
                        "%s = add nsw i8 %x, %y|%m = sext i1 %c to i8|%r = and i8 %s, %m|ret i8 %r")
                .gives("%s = add nsw i8 %x, %y|%r = select i1 %c, i8 %s, i8 0|ret i8 %r");
        Rule chosen = Rules.rule(
                "iW (iW noundef %x, iW noundef %y)",
                "",
                sum + "%c = icmp eq iW %y, 1|%n = add iW %x, 1|%r = select i1 %c, iW %n, iW %s|ret iW %r",
                sum + "ret iW %s");
        Applying.to(
                        chosen,
                        "i8 (i8 noundef %x, i8 noundef %y)",
                        "%s = add nsw i8 %x, %y|%c = icmp eq i8 %y, 1|%n = add i8 %x, 1|%r = select i1 %c, i8 %n, i8 %s|ret i8 %r")
                .gives("%r = add i8 %x, %y|ret i8 %r");
    }

    @Test
    void aCopyWithMoreFlagsIsNotKeptForAnotherWhosePoisonReachesTheRoot() {
        String sum = "%s = add iW %x, %y|";
        Rule rule = Rules.rule(
                "iW (i1 noundef %c, iW noundef %x, iW noundef %y)",
                "", sum + "%m = select i1 %c, iW %s, iW 0|%r = or iW %m, %s|ret iW %r", sum + "ret iW %s");
        Applying.to(
                        rule,
                        "i8 (i1 noundef %c, i8 noundef %x, i8 noundef %y)",
                        "%a = add nsw i8 %x, %y|%s = add i8 %x, %y|%m = select i1 %c, i8 %a, i8 0|%r = or i8 %m, %s|ret i8 %r")
                .gives("%s = add i8 %x, %y|ret i8 %s");
    }
}
