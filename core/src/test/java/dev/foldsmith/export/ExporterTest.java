package dev.foldsmith.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foldsmith.export.InstalledOpt.Treatment;
import dev.foldsmith.input.Instance;
import dev.foldsmith.input.InstanceReader;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.InfixReader;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExporterTest {
    private final Toolchain tools = Toolchain.discover();
    private final Exporter exporter = new Exporter(tools);

    private String export(Rule rule, Format format) {
        return exporter.export(Samples.alone(List.of(rule)), format);
    }

    @Test
    void theFunctionChecksFlagsProvedWidthsAndPoisonBeforeItBuilds() {
        assertThat(export(Samples.SHIFTS, Format.CPP))
                .containsSubsequence(
                        "m_NUWShl(m_Value(X), m_APInt(C1))",
                        "// The fold is proved only for these types.",
                        "BitWidth < 2 || BitWidth > 64",
                        "UAddOverflows(*C1, *C2)",
                        "Builder.CreateShl(X, ")
                .doesNotContain("m_OneUse", "WARNING");
    }

    @Test
    void theFunctionChecksTheWidthsOfAPointerAndOfAnIndex() {
        assertThat(export(Rules.named("narrow-index"), Format.CPP))
                .contains("getPointerSizeInBits() != 64", "getIndexSizeInBits(0) != 32");
    }

    @Test
    void asManyInstructionsMustDieAsAreCreated() {
        assertThat(export(Samples.DE_MORGAN, Format.CPP))
                .contains("!Xor1->hasOneUse() && !Xor2->hasOneUse()")
                .doesNotContain("m_OneUse");
        assertThat(export(Samples.MERGED_BITS, Format.CPP)).containsSubsequence("m_OneUse", "m_OneUse");
    }

    @Test
    void aFoldThatInstCombineUndoesGetsAWarning() {
        assertThat(export(Samples.TWICE, Format.CPP)).startsWith("// WARNING").contains("CreateFreeze");
        assertThat(new Exporter(tools.without(Tool.OPT)).export(Samples.alone(List.of(Samples.TWICE)), Format.CPP))
                .doesNotContain("WARNING");
    }

    @Test
    void theTestsHaveEachKindOfCase() {
        assertThat(export(Samples.SHIFTS, Format.LIT))
                .contains(
                        "@shl_of_shl(",
                        "_vec_splat(",
                        "_vec_splat_poison(",
                        "_vec_non_splat(",
                        "_multi_use(",
                        "_negative_constants1(")
                .doesNotContain("_no_nuw(");
        assertThat(export(Samples.DE_MORGAN, Format.LIT)).contains("_negative_multi_use(", "_negative_wrong_constant(");
        assertThat(export(Samples.MERGED_BITS, Format.LIT)).contains("_commuted_and(", "_negative_different_operand(");
    }

    @Test
    void severalProofsAreOneModuleOfValidPairs() {
        String proofs = exporter.export(Samples.alone(Samples.ALL), Format.ALIVE2);
        assertThat(ChildProcess.run(
                                tools.find(Tool.OPT).orElseThrow(),
                                List.of("-disable-output"),
                                proofs,
                                Duration.ofMinutes(1))
                        .errors())
                .isEmpty();
        assertThat(new InstanceReader(tools)
                        .read("proofs.ll", proofs.getBytes(java.nio.charset.StandardCharsets.UTF_8)))
                .hasSameSizeAs(Samples.ALL)
                .allSatisfy(instance -> assertThat(Rules.VERIFIER
                                .verify(Claim.of(((Instance.Read) instance).pair()), Effort.of(2000), false)
                                .holds())
                        .isTrue());
    }

    @Test
    void theCommentSaysWhatIsProvedAndWhatOptDoes() {
        assertThat(export(Samples.SHIFTS, Format.MARKDOWN))
                .containsSubsequence(
                        Samples.SHIFTS.text(),
                        "W=i2..i64",
                        "has not confirmed",
                        "already folds",
                        "@tgt(",
                        "```cpp",
                        "CHECK-NEXT");
    }

    @Test
    void optIsAskedAboutTheInstance() {
        Rule wrong = Rules.unchecked(
                "instance-widths: W=i8",
                "iW (iW %x, iW %y)",
                "",
                "%a = udiv iW %x, %y|%r = xor iW %a, %x|ret iW %r",
                "ret iW %x");
        assertThat(new InstalledOpt(tools).treatment(wrong)).contains(Treatment.LEAVES);
        assertThat(new InstalledOpt(tools).treatment(Samples.DE_MORGAN)).contains(Treatment.FOLDS);
        assertThat(new InstalledOpt(tools.without(Tool.OPT)).treatment(Samples.DE_MORGAN))
                .isEmpty();
    }

    @Test
    void aFoldThatOptRunsBackwardsIsNotCalledDone() {
        Rule mask = Rules.rule(
                "iW (iW %n)",
                "",
                "%h = shl iW -1, %n|%r = xor iW %h, -1|ret iW %r",
                "%b = shl iW 1, %n|%r = add iW %b, -1|ret iW %r");
        assertThat(export(mask, Format.MARKDOWN))
                .contains("turns the instance's target into its source")
                .doesNotContain("already folds");
        String strict = "%r = icmp ult iW %x, 8|ret i1 %r";
        String loose = "%r = icmp ule iW %x, 7|ret i1 %r";
        InstalledOpt opt = new InstalledOpt(tools);
        assertThat(opt.treatment(Rules.rule("i1 (iW %x)", "", strict, loose))).contains(Treatment.REVERSES);
        assertThat(opt.treatment(Rules.rule("i1 (iW %x)", "", loose, strict))).contains(Treatment.FOLDS);
        assertThat(opt.treatment(Samples.TWICE)).contains(Treatment.REVERSES);
    }

    @Test
    void aSignallingNaNIsNotExportedAsAQuietOne() {
        Rule rule = Rules.rule(
                "instance-widths: fixed|proved: fixed",
                "half (i1 %c)",
                "",
                "%s = select i1 %c, half 0xH7C01, half 0xH7C01|ret half %s",
                "ret half 0xH7C01");
        assertThat(Exporter.obstacle(rule))
                .hasValueSatisfying(cause -> assertThat(cause).contains("signalling"));
    }

    @Test
    void aParameterMayBeExtendedButNotPromiseWhatNoMatchShows() {
        String fields = "instance-widths: fixed|proved: fixed";
        String source = "%r = or i8 %x, %x|ret i8 %r";
        assertThat(Exporter.obstacle(Rules.unchecked(fields, "i8 (i8 zeroext %x)", "", source, "ret i8 %x")))
                .isEmpty();
        assertThat(Exporter.obstacle(Rules.unchecked(fields, "i8 (i8 returned %x)", "", source, "ret i8 %x")))
                .isPresent();
    }

    @Test
    void aRuleWithAStoreIsRefusedAsCppAndItsCommentSaysWhy() {
        Rule rule = Rules.rule(
                "instance-widths: fixed|proved: fixed",
                "i8 (ptr %p)",
                "",
                "store i8 3, ptr %p|%r = load i8, ptr %p|ret i8 %r",
                "store i8 3, ptr %p|ret i8 3");
        assertThatThrownBy(() -> export(rule, Format.PLUGIN))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("stores");
        assertThat(export(rule, Format.MARKDOWN))
                .contains("load i8", "There is no C++: the rule has stores")
                .doesNotContain("```cpp");
    }

    @Test
    void namesInARuleStayText() {
        String name = "%\"```RUN: a\\\"";
        Rule rule = Rules.rule("iW (iW " + name + ")", "", "%r = udiv iW " + name + ", 1|ret iW %r", "ret iW " + name);
        assertThat(export(rule, Format.CPP)).doesNotContain("\\").contains("return X;");
        assertThat(export(rule, Format.LIT)).containsOnlyOnce("RUN:");
        assertThat(export(rule, Format.MARKDOWN)).contains("````text");
    }

    @Test
    void aBoundOfTwoOnThePopulationIsNotTakenForOneAtI1() {
        Rule rule = InfixReader.read("ctpop(x) <u 2 |= x == -1 => false");
        Evidence proved =
                new Evidence(List.of(rule.instanceWidths()), false, "builtin", Evidence.Confirmation.UNCHECKED);
        assertThat(export(rule.with(proved), Format.CPP))
                .containsSubsequence("BitWidth <= 1", "isKnownToBeAPowerOfTwo");
    }
}
