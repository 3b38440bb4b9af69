package dev.foldsmith.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foldsmith.host.HostModule;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.tool.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PatchTest {
    private static final Exporter EXPORTER = new Exporter(Toolchain.discover());
    private static final String COMPARES = "llvm/" + Visitor.FOLDER + "InstCombineCompares.cpp";
    private static final String SIMPLIFY = "llvm/lib/Analysis/InstructionSimplify.cpp";
    private static final String EVERY_WIDTH = "instance-widths: W=i8|proved: W=i1..i64|every-width: automata";
    private static final String DIFFERENCES =
            "%a = call iW @llvm.usub.sat.iW(iW %x, iW %y)|%b = call iW @llvm.usub.sat.iW(iW %y, iW %x)|";

    @TempDir
    private Path llvm;

    @BeforeEach
    void writeSources() throws IOException {
        write(COMPARES, """
// Of intrinsics.
static Instruction *
foldICmpIntrinsicWithIntrinsic(ICmpInst &Cmp,
                               InstCombiner::BuilderTy &Builder) {
  if (!IIOp0 || !IIOp1)
    return nullptr;

  known();

  return nullptr;
}

// Compares.
Instruction *InstCombinerImpl::visitICmpInst(ICmpInst &Cmp) {
  known();

  return nullptr;
}
""");
        write(
                SIMPLIFY,
                "\nstatic Value *simplifyAddInst(Value *, Value *);\n\nstatic Value *simplifyAddInst(Value *Op0, Value *Op1) {\n  return nullptr;\n}\n");
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(llvm.resolve(file).getParent());
        Files.writeString(llvm.resolve(file), text);
    }

    private static Rule equalDifferences(String predicate) {
        return Rules.rule(
                EVERY_WIDTH,
                "i1 (iW %x, iW %y)",
                "",
                DIFFERENCES + "%r = icmp " + predicate + " iW %a, %b|ret i1 %r",
                "%r = icmp " + predicate + " iW %x, %y|ret i1 %r");
    }

    private void apply(String diff) {
        PluginBuild.run(Path.of("git"), diff, "-C", llvm.toString(), "apply");
    }

    private String patch(Family family, Patch.Part part) throws IOException {
        return EXPORTER.patch(List.of(EXPORTER.pullRequest(family)), llvm, part);
    }

    @Test
    void aFamilyIsOneFunctionThatIsCalledBesideItsLikeAndComesInTwoCommits() throws IOException {
        Family family = Family.of(equalDifferences("eq"), List.of(equalDifferences("ne")));
        String tests = patch(family, Patch.Part.TESTS);
        String change = patch(family, Patch.Part.CHANGE);
        Path file = llvm.resolve("llvm/test/Transforms/InstCombine/icmp-of-usubsats.ll");
        apply(tests);
        assertThat(file).content().contains("icmp eq i8 [[USUB1]], [[USUB2]]", "_negative_different_operand(");
        apply(change);
        assertThat(file).content().contains("icmp ne i8 [[X]], [[Y]]");
        assertThat(llvm.resolve(COMPARES))
                .content()
                .containsSubsequence(
                        "static Instruction *foldICmpOfUsubSats(ICmpInst &I",
                        "ICmpInst::isEquality(Pred)",
                        "new ICmpInst(Pred, X, Y)",
                        "// Of intrinsics.",
                        "known();",
                        "foldICmpOfUsubSats(Cmp)",
                        "// Compares.")
                .doesNotContain("BitWidth", "SimplifyQuery");
        assertThat(patch(family, Patch.Part.ALL)).contains("foldICmpOfUsubSatsToICmp(");
    }

    @Test
    void aFoldThatMakesNothingGoesToInstSimplifyAlsoInACheckoutWithCarriageReturns() throws IOException {
        write(SIMPLIFY, Files.readString(llvm.resolve(SIMPLIFY)).replace("\n", "\r\n"));
        Rule rule = Rules.rule(
                EVERY_WIDTH,
                "iW (iW %x, iW %y)",
                "",
                "%a = call iW @llvm.usub.sat.iW(iW %x, iW %y)|%b = call iW @llvm.umin.iW(iW %x, iW %y)|%r = add iW %a, %b|ret iW %r",
                "ret iW %x");
        apply(patch(Family.of(rule), Patch.Part.ALL));
        assertThat(llvm.resolve(SIMPLIFY)).content().contains("simplifyAddOfUsubSatUMin(Op1, Op0))\r\n");
        assertThat(llvm.resolve("llvm/test/Transforms/InstSimplify/add-of-usubsat-umin.ll"))
                .content()
                .contains("-passes=instsimplify", "ret i8 [[X]]");
    }

    @Test
    void anInnerComparisonsPredicateIsNoParameterInInstSimplify() throws IOException {
        write(SIMPLIFY, "\nstatic Value *simplifySelectInst(Value *Cond) {\n  return nullptr;\n}\n");
        List<Rule> members = Stream.of("eq", "ult")
                .map(predicate -> Rules.rule(
                        EVERY_WIDTH,
                        "iW (iW %x, iW %y)",
                        "",
                        DIFFERENCES + "%c = icmp " + predicate + " iW %a, %b|%r = select i1 %c, iW 0, iW %a|ret iW %r",
                        "%a = call iW @llvm.usub.sat.iW(iW %x, iW %y)|ret iW %a"))
                .toList();
        apply(patch(Family.of(members.getFirst(), members.subList(1, 2)), Patch.Part.ALL));
        assertThat(llvm.resolve(SIMPLIFY))
                .content()
                .contains("CmpPredicate Pred;", "(Cond, TrueVal, FalseVal)")
                .doesNotContain("(CmpPredicate Pred");
    }

    @Test
    void aRelativeThatPinsAnOperandIsLeftOut() {
        List<Rule> members = Stream.of("nsw sgt", "nuw ugt")
                .map(words -> words.split(" ", -1))
                .map(words -> Rules.rule(
                        EVERY_WIDTH,
                        "i1 (iW %x, iW %y)",
                        "",
                        "%a = sub " + words[0] + " iW %x, %y|%b = or disjoint iW %x, %y|%r = icmp " + words[1]
                                + " iW %a, %b|ret i1 %r",
                        "%r = icmp slt iW %y, 0|ret i1 %r"))
                .toList();
        Rule pinned = Rules.rule(
                EVERY_WIDTH,
                "i1 (iW %x, iW %y)",
                "",
                "%a = sub nuw iW %x, %y|%b = sub nuw iW 1, %x|%r = icmp ugt iW %a, %b|ret i1 %r",
                "%r = icmp ne iW %x, %y|ret i1 %r");
        PullRequest request = EXPORTER.pullRequest(Family.of(members.getFirst(), List.of(members.getLast(), pinned)));
        assertThat(request.rules()).isEqualTo(members);
        assertThat(request.omissions()).singleElement().asString().contains("can only be 0, 1, -1");
    }

    @Test
    void aFlagThatFollowsFromThoseOfThePatternIsSet() throws IOException {
        write(
                "llvm/" + Visitor.FOLDER + "InstCombineShifts.cpp",
                "\nInstruction *InstCombinerImpl::visitAShr(BinaryOperator &I) {\n  return nullptr;\n}\n");
        Rule rule = Rules.rule(
                "instance-widths: W=i8|proved: W=i8",
                "iW (iW %x)",
                "",
                "%a = shl nsw iW %x, 4|%b = add nsw iW %a, 20|%r = ashr iW %b, 2|ret iW %r",
                "%a = shl iW %x, 2|%r = add iW %a, 5|ret iW %r");
        assertThat(patch(Family.of(rule), Patch.Part.ALL)).contains("/*HasNSW=*/true", "= shl nsw i8 [[X]], 2");
    }

    @Test
    void anEqualityBindsItsInputFirstAndTestsTheInnerCommutation() throws IOException {
        List<Rule> members = Stream.of("eq", "ne")
                .map(predicate -> Rules.rule(
                        EVERY_WIDTH,
                        "i1 (iW %x, iW %y, iW %z)",
                        "",
                        "%a = add iW %x, %y|%b = sub iW %a, %z|%r = icmp " + predicate + " iW %b, %y|ret i1 %r",
                        "%r = icmp " + predicate + " iW %x, %z|ret i1 %r"))
                .toList();
        write(COMPARES, "\nInstruction *InstCombinerImpl::foldICmpBinOp(ICmpInst &I) {\n  return nullptr;\n}\n");
        assertThat(patch(Family.of(members.getFirst(), members.subList(1, 2)), Patch.Part.ALL))
                .contains("m_c_ICmp(Pred, m_Value(Y),", "m_Deferred(Y)", "_commuted_add(");
    }

    @Test
    void bothOrdersAreTriedWhereOnlyAnotherConstantTellsThemApart() {
        Rule rule = Rules.rule(
                EVERY_WIDTH + "|instance-constants: C1 = i8 3",
                "iW (iW %x, iW %y, iW immarg %C1)",
                "",
                "%n = xor iW %C1, -1|%a = and iW %y, %C1|%b = xor iW %x, %a|%r = xor iW %b, %n|ret iW %r",
                "%n = xor iW %C1, -1|%a = or iW %y, %n|%r = xor iW %x, %a|ret iW %r");
        assertThat(EXPORTER.export(List.of(Family.of(rule)), Format.CPP)).contains("std::swap(");
    }

    @Test
    void aFoldThatKeepsItsShapeDoesNotFireOnItsOwnResult() {
        Rule flags = Rules.rule(
                EVERY_WIDTH,
                "iW (iW %x, iW %y)",
                "%c = icmp uge iW %x, %y|assume %c",
                "%r = sub iW %x, %y|ret iW %r",
                "%r = sub nuw iW %x, %y|ret iW %r");
        Rule mask = Rules.rule(
                EVERY_WIDTH + "|instance-constants: C1 = i8 7",
                "iW (iW %x, iW immarg %C1)",
                "",
                "%a = add iW %x, %x|%r = and iW %a, %C1|ret iW %r",
                "%a = add iW %x, %x|%k = and iW %C1, -2|%r = and iW %a, %k|ret iW %r");
        Rule logical = Rules.rule(
                EVERY_WIDTH,
                "i1 (iW %x, i1 noundef %y)",
                "",
                "%c = icmp eq iW %x, 0|%r = select i1 %c, i1 %y, i1 false|ret i1 %r",
                "%c = icmp eq iW %x, 0|%r = and i1 %c, %y|ret i1 %r");
        Map.of(flags, "if (I.hasNoUnsignedWrap())", mask, "if (*C == (*C & ", logical, "if (!isa<SelectInst>(&I))")
                .forEach((rule, refusal) -> assertThat(EXPORTER.export(List.of(Family.of(rule)), Format.CPP))
                        .containsSubsequence("must differ from what was matched", refusal, "return nullptr"));
    }

    @Test
    void noProductIsAddedBesideOneThatStays() {
        String source = "%a = mul iW %x, 11|%d = sub iW %y, %x|%b = mul iW %d, 5|%r = add iW %a, %b|ret iW %r";
        Rule rule = Rules.rule(
                "instance-widths: W=i8|proved: W=i8",
                "iW (iW %x, iW %y)",
                "",
                source,
                "%a = mul iW %x, 6|%b = mul iW %y, 5|%r = add iW %a, %b|ret iW %r");
        Rewriter patched = PatchReach.rewriter(List.of(rule), Rules.VERIFIER);
        for (String user : List.of("", "store i8 %a, ptr %p|")) {
            String body = source.replace("iW", "i8").replace("%r = add", user + "%r = add");
            assertThat(patched.matches(new HostModule(Rules.function("f", "i8 (i8 %x, i8 %y, ptr %p)", body))))
                    .hasSize(user.isEmpty() ? 1 : 0);
        }
    }

    @Test
    void whatLlvmDoesOrUndoesIsRefused() {
        Rule undone = Rules.rule(
                "iW (iW %x, iW %y)", "", "%r = or disjoint iW %x, %y|ret iW %r", "%r = add iW %x, %y|ret iW %r");
        assertThatThrownBy(() -> EXPORTER.pullRequest(Family.of(undone)))
                .hasMessageContainingAll("knows enough bits", "would loop");
        assertThatThrownBy(() -> EXPORTER.pullRequest(Family.of(Samples.DE_MORGAN)))
                .hasMessageContaining("already does it");
    }

    @Test
    void theDescriptionSaysWhichPartLlvmDoesAndListsSites() {
        Rule rule = Rules.rule(
                "instance-widths: W=i8|proved: W=i8|instance-constants: C1 = i8 60, C2 = i8 10",
                "iW (iW %x, iW immarg %C1, iW immarg %C2)",
                "%m = urem iW %C1, %C2|%c = icmp eq iW %m, 0|assume %c",
                "%a = urem iW %x, %C1|%r = urem iW %a, %C2|ret iW %r",
                "%r = urem iW %x, %C2|ret iW %r");
        assertThat(EXPORTER.describe(EXPORTER.pullRequest(Family.of(rule)), Optional.of(List.of("a.ll:7 in @f"))))
                .containsSubsequence(
                        "[InstCombine] Fold `(X u% C1) u% C2`",
                        "already folds it for", "but not for", "a.ll:7", "@src(", "update_test_checks.py");
    }

    @Test
    void impactLeavesOutWhatThePatchWouldNotMatch() {
        String module = Rules.function(
                "f",
                "<2 x i8> (<2 x i8> %x)",
                "%a = shl nuw <2 x i8> %x, <i8 1, i8 2>|%r = shl <2 x i8> %a, splat (i8 1)|ret <2 x i8> %r");
        assertThat(new Rewriter(List.of(Samples.SHIFTS), Rules.VERIFIER).matches(new HostModule(module)))
                .hasSize(1);
        Rewriter patched = PatchReach.rewriter(List.of(Samples.SHIFTS), Rules.VERIFIER);
        assertThat(patched.matches(new HostModule(module))).isEmpty();
        assertThat(patched.matches(new HostModule(module.replace("i8 2>", "i8 1>"))))
                .hasSize(1);
    }

    @Test
    void theFoldOfAnIntrinsicGoesInItsCaseUnlessThatMayEndSooner() throws IOException {
        String calls = "llvm/" + Visitor.FOLDER + "InstCombineCalls.cpp";
        String visitor = """
                Instruction *InstCombinerImpl::visitCallInst(CallInst &CI) {
                  switch (IID) {
                  case Intrinsic::umax:
                    while (A)
                      break;
                    break;
                  }
                  return nullptr;
                }
                """;
        Family family = Family.of(Rules.rule(
                EVERY_WIDTH,
                "iW (iW %x, iW %y, iW %z)",
                "",
                "%a = lshr iW %x, %z|%b = lshr iW %y, %z|%r = call iW @llvm.umax.iW(iW %a, iW %b)|ret iW %r",
                "%m = call iW @llvm.umax.iW(iW %x, iW %y)|%r = lshr iW %m, %z|ret iW %r"));
        write(calls, visitor);
        assertThat(patch(family, Patch.Part.ALL))
                .contains("\n+    if (Value *V = foldUMaxOfLShrs(", "_partly_exact(", "_negative_wrong_opcode_lshr2(");
        write(calls, visitor.replace("while", "if"));
        assertThat(patch(family, Patch.Part.ALL)).contains("\n+  if (Value *V = foldUMaxOfLShrs(");
    }

    @Test
    void aSymmetricComparisonIsMatchedOnceForAllItsPredicates() throws IOException {
        apply(patch(
                Family.of(
                        equalDifferences("eq"),
                        Stream.of("ne", "ult", "uge")
                                .map(PatchTest::equalDifferences)
                                .toList()),
                Patch.Part.ALL));
        assertThat(llvm.resolve(COMPARES))
                .content()
                .containsSubsequence(
                        "// Of intrinsics.",
                        "X u> Y",
                        "if (ICmpInst::isSigned(Pred))",
                        "// Compares.",
                        "foldICmpOfUsubSats(Cmp, Builder)")
                .doesNotContain("m_c_ICmp", "std::swap");
    }

    @Test
    void aComplementIsFoldedBeforeFoldNotGivesUpAndOnlyWhereItsOperandDies() throws IOException {
        write("llvm/" + Visitor.FOLDER + "InstCombineAndOrXor.cpp", """
Instruction *InstCombinerImpl::foldNot(BinaryOperator &I) {
  if (!match(&I, m_Not(m_Value(NotOp))))
    return nullptr;

  // Others.
  if (A) {

    return nullptr;
  }
  return nullptr;
}
""");
        String source = "%t = trunc nuw iW %x to i1|%r = xor i1 %t, true|ret i1 %r";
        Rule rule = Rules.rule(
                "instance-widths: W=i8|proved: W=i8", "i1 (iW %x)", "", source, "%r = icmp eq iW %x, 0|ret i1 %r");
        assertThat(patch(Family.of(rule), Patch.Part.ALL))
                .containsSubsequence(
                        "m_Not(m_OneUse(",
                        "m_Value(NotOp)",
                        "foldNotOfTrunc(I, Builder)",
                        "// Others.",
                        "_negative_multi_use_trunc(");
        Rewriter patched = PatchReach.rewriter(List.of(rule), Rules.VERIFIER);
        for (String user : List.of("", "store i1 %t, ptr %p|")) {
            String body = source.replace("iW", "i8").replace("%r = xor", user + "%r = xor");
            assertThat(patched.matches(new HostModule(Rules.function("f", "i1 (i8 %x, ptr %p)", body))))
                    .hasSize(user.isEmpty() ? 1 : 0);
        }
    }
}
