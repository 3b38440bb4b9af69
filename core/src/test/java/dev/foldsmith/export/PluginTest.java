package dev.foldsmith.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.host.HostModule;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.tool.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginTest {
    private static final Exporter EXPORTER = new Exporter(Toolchain.discover());
    private static PluginBuild plugin;

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        plugin = PluginBuild.of(EXPORTER.export(Samples.alone(Samples.ALL), Format.PLUGIN), folder);
    }

    /** What one fold of the plugin makes of a function. */
    private static String rewritten(Rule rule, String signature, String attributes, String body) {
        String only = " \"foldsmith-only\"=\""
                + Title.distinct(Samples.ALL.stream().map(Names::canonical).toList())
                        .get(Samples.ALL.indexOf(rule))
                        .camel("fold")
                + "\" " + attributes + " {";
        return plugin.rewrite(Rules.function("f", signature, body).replaceFirst(" \\{", only));
    }

    @Test
    void thePluginPassesItsTestsAndTheVerifierProvesEachRewrite(@TempDir Path folder) throws IOException {
        String tests = EXPORTER.export(Samples.alone(Samples.ALL), Format.LIT);
        String output = plugin.rewrite(tests);
        plugin.fileCheck(Files.writeString(folder.resolve("folds.ll"), tests), output);

        Map<String, Pair> changes = PluginBuild.changes(tests, output);
        assertThat(changes.keySet())
                .hasSizeGreaterThan(2 * Samples.ALL.size())
                .noneMatch(name -> name.contains("negative"))
                .containsAll(Declarations.of(tests).definitions().stream()
                        .map(Declarations.Definition::name)
                        .filter(name -> !name.matches(".*(negative|poison|non_splat).*"))
                        .toList());
        changes.forEach((name, pair) -> Rules.assertProved(Claim.of(pair), name));
    }

    @Test
    void aFoldForEveryWidthTestsOnlyItsPredicate() {
        String body = "%a = and iW %v, 2|%c = icmp sgt iW %a, 0|%r = select i1 %c, iW 1, iW 0|ret iW %r";
        for (String type : new String[] {"i3", "i200"}) {
            assertThat(rewritten(Samples.EVERY_WIDTH, "iW (iW %v)".replace("iW", type), "", body.replace("iW", type)))
                    .contains("zext i1");
        }
        assertThat(rewritten(Samples.EVERY_WIDTH, "i2 (i2 %v)", "", body.replace("iW", "i2")))
                .doesNotContain("zext");
    }

    @Test
    void aFoldRewritesItsInstanceWhereItsRuleIsTooHard() {
        String body = "%a = urem i8 %v, -6|%r = urem i8 %a, 5|ret i8 %r";
        assertThat(rewritten(Samples.NARROW_REMAINDERS, "i8 (i8 %v)", "", body)).contains("urem i8 %v, 5");
        assertThat(rewritten(Samples.NARROW_REMAINDERS, "i8 (i8 %v)", "", body.replace("-6", "25")))
                .contains("urem i8 %a, 5");
    }

    @Test
    void aLoadIsMovedPastNoWriteAndKeepsToItsLayout() {
        String load = "%l = load i16, ptr %p, align 2|";
        String rest = "%r = trunc i16 %l to i8|ret i8 %r";
        assertThat(rewritten(Samples.NARROW_LOAD, "i8 (ptr %p)", "", load + rest))
                .contains("load i8");
        for (String other : new String[] {
            load + "store i8 0, ptr %p|", load.replace("load", "load volatile"), load.replace("align 2", "align 1")
        }) {
            assertThat(rewritten(Samples.NARROW_LOAD, "i8 (ptr %p)", "", other + rest))
                    .doesNotContain("load i8");
        }
    }

    @Test
    void aFactMayComeFromABranch() {
        String body =
                "%c = icmp ult i8 %v, 9|br i1 %c, label %yes, label %no|yes:|%r = udiv i8 %v, 9|ret i8 %r|no:|%s = udiv i8 %v, 9|ret i8 %s";
        assertThat(rewritten(Samples.SMALL_DIVIDEND, "i8 (i8 %v)", "", body)).contains("ret i8 0", "ret i8 %s");
    }

    @Test
    void aKeptCallLosesItsAttributesAndMetadata() {
        String rest = "|%c = icmp ugt i8 %a, %b|%r = select i1 %c, i8 %m, i8 %b|ret i8 %r";
        for (String call : new String[] {
            "i8 @llvm.umax.i8(i8 range(i8 50, 60) %a, i8 %b)",
            "i8 @llvm.umax.i8(i8 returned %a, i8 %b)",
            "range(i8 50, 60) i8 @llvm.umax.i8(i8 %a, i8 %b)",
            "i8 @llvm.umax.i8(i8 %a, i8 %b), !range !{i8 50, i8 60}"
        }) {
            assertThat(rewritten(Samples.KEPT_CALL, "i8 (i8 %a, i8 %b)", "", "%m = call " + call + rest))
                    .contains("%m = call i8 @llvm.umax.i8(i8 %a, i8 %b)\n  ret i8 %m");
        }
    }

    @Test
    void aKeptFloatOperationLosesItsFlagsAndItsLicenceToApproximate() {
        String body = "%q = fdiv nnan arcp float %v, 2.0, !fpmath !{float 2.5}"
                + "|%a = fneg float %q|%r = fneg float %a|ret float %r";
        assertThat(rewritten(Samples.KEPT_QUOTIENT, "float (float %v)", "", body))
                .contains("%q = fdiv float %v, 2.000000e+00\n  ret float %q");
    }

    @Test
    void aFloatOperationWithAnotherUserMustChooseNothingThatShows() {
        for (String sum : new String[] {"fadd float %v, 0.0", "fadd nsz float %v, 0.0"}) {
            assertThat(comparedSum(sum, "store float %s, ptr %p|")).contains("fcmp oeq float %v");
        }
        for (String sum : new String[] {"fadd reassoc float %v, 0.0", "fadd float %v, 0.0, !fpmath !{float 2.5}"}) {
            assertThat(comparedSum(sum, "store float %s, ptr %p|")).contains("fcmp oeq float %s");
            assertThat(comparedSum(sum, "")).contains("fcmp oeq float %v");
        }
    }

    private static String comparedSum(String sum, String user) {
        String body = "%s = " + sum + "|" + user + "%r = fcmp oeq float %s, 0.0|ret i1 %r";
        return rewritten(Samples.COMPARED_SUM, "i1 (float %v, ptr %p)", "", body);
    }

    @Test
    void aSubtractionFromZeroIsNoNegation() {
        String rest = " %v|%a = call float @llvm.copysign.f32(float %v, float %n)"
                + "|%r = select i1 %c, float %a, float %n|ret float %r";
        String signature = "float (float %v, i1 %c)";
        assertThat(rewritten(Samples.KEPT_NEGATION, signature, "", "%n = fneg float" + rest))
                .contains("ret float %n");
        for (String subtraction : new String[] {"fsub float -0.0,", "fsub nsz float 0.0,"}) {
            assertThat(rewritten(Samples.KEPT_NEGATION, signature, "", "%n = " + subtraction + rest))
                    .contains("ret float %r");
        }
    }

    @Test
    void aComparisonTellsNothingOfAFloatsSignWhereSubnormalsAreFlushed() {
        String signature = "i16 (half noundef %v)";
        String body = "%c = fcmp oge half %v, 0xH0001|assume %c"
                + "|%b = bitcast half %v to i16|%s = lshr i16 %b, 12|%r = udiv i16 %s, 8|ret i16 %r";
        assertThat(rewritten(Samples.SMALL_DIVIDEND, signature, "", body)).contains("ret i16 0");
        for (String mode : new String[] {"preserve-sign", "ieee,positive-zero", "dynamic"}) {
            assertThat(rewritten(Samples.SMALL_DIVIDEND, signature, "\"denormal-fp-math\"=\"" + mode + "\"", body))
                    .contains("ret i16 %r");
        }
    }

    @Test
    void aFloatFoldNeedsPlainFloatsAndUndisputedConstants() {
        String body = "%a = fcmp olt float %v, 0.0|%b = fcmp olt float %v, 1.0|%r = and i1 %a, %b|ret i1 %r";
        String signature = "i1 (float %v)";
        assertThat(rewritten(Samples.LESSER_CONSTANT, signature, "", body)).doesNotContain("and i1");
        assertThat(rewritten(Samples.LESSER_CONSTANT, signature, "", body.replace("1.0", "-0.0")))
                .contains("and i1");
        for (String attribute :
                new String[] {"strictfp", "\"denormal-fp-math-f32\"=\"dynamic\"", "\"no-nans-fp-math\"=\"true\""}) {
            assertThat(rewritten(Samples.LESSER_CONSTANT, signature, attribute, body))
                    .contains("and i1");
        }
    }

    @Test
    void aSelectOfPointersIsNoMinimum() {
        String body =
                "%c = icmp ugt ptr %p, %q|%a = select i1 %c, ptr %p, ptr %q|%d = icmp ult ptr %a, %p|%r = select i1 %d, ptr %a, ptr %p|ret ptr %r";
        assertThat(rewritten(Samples.ABSORBED, "ptr (ptr %p, ptr %q)", "", body))
                .contains("ret ptr %r");
        assertThat(rewritten(Samples.ABSORBED, "i8 (i8 %p, i8 %q)", "", body.replace("ptr", "i8")))
                .contains("ret i8 %p");
    }

    @Test
    void aDivisionWithAnotherUserGetsNoSecond() {
        String signature = "i8 (i8 %v, ptr %p)";
        for (String user : new String[] {"", "store i4 %q, ptr %p|"}) {
            String body = "%t = trunc nuw i8 %v to i4|%q = udiv i4 %t, 3|" + user + "%r = zext i4 %q to i8|ret i8 %r";
            assertThat(rewritten(Samples.WIDER_QUOTIENT, signature, "", body).contains("udiv i8"))
                    .isEqualTo(user.isEmpty());
            assertThat(new Rewriter(List.of(Samples.WIDER_QUOTIENT), Rules.VERIFIER)
                            .matches(new HostModule(Rules.function("f", signature, body))))
                    .hasSize(user.isEmpty() ? 1 : 0);
        }
    }
}
