package dev.foldsmith.rewrite;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Rule;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostTextTest {
    private static final Rule CANCEL =
            Rules.rule("iW (iW %x, iW %y)", "", "%a = add iW %x, %y|%r = sub iW %a, %y|ret iW %r", "ret iW %x");
    private static final Rule ADD_ADD = Rules.rule(
            "iW (iW %x, iW immarg %C1, iW immarg %C2)",
            "",
            "%a = add iW %x, %C1|%r = add iW %a, %C2|ret iW %r",
            "%c = add iW %C1, %C2|%r = add iW %x, %c|ret iW %r");
    private static final String UNWINDING = """
            ; ModuleID = 'lib.a1b2'
            %"core::Pair<u8>" = type { i8, i8 }

            ; Function Attrs: uwtable
            define internal noundef i32 @"lib::run"(ptr noalias byval(%"core::Pair<u8>") %0, x86_fp80 %1, i32 %"a b", ...) personality ptr @unwind {
              br label %3

            3:                                                ; preds = %7, %2
              %4 = phi i32 [ %"a b", %2 ], [ %6, %7 ]
              %5 = add i32 %4, %"a b" ; a remark
              %6 = sub i32 %5, %"a b"
              invoke void @work(i32 %6)
                      to label %7 unwind label %8

            7:                                                ; preds = %3
              switch i32 %6, label %3 [
                i32 0, label %10
              ]

            8:                                                ; preds = %3
              %9 = landingpad { ptr, i32 }
                      cleanup
              resume { ptr, i32 } %9

            10:                                               ; preds = %7
              ret i32 %6
            }

            declare void @work(i32)
            declare i32 @unwind(...)
            """;

    @Test
    void onlyWhatIsRewrittenChanges() {
        String expected = UNWINDING.replaceAll("  %[56] = .*\n", "").replace("%6", "%4");
        Applying applied = Applying.module(CANCEL, UNWINDING);
        applied.fires();
        assertThat(applied.result().module()).isEqualTo(expected);
        assertThat(applied.result().rewrites()).containsExactly(new Rewriter.Rewrite(CANCEL, "lib::run", 11, false));
        assertThat(Applying.module(CANCEL, UNWINDING.replace("\n", "\r\n"))
                        .result()
                        .module())
                .isEqualTo(expected.replace("\n", "\r\n"));
    }

    @Test
    void debugRecordsLoseDeadValuesAndNewInstructionsKeepTheirLocation() {
        Applying applied = Applying.module(ADD_ADD, """
                define i8 @f(i8 %v) !dbg !3 {
                  %p = add i8 %v, 3, !dbg !5
                    #dbg_value(i8 %p, !4, !DIExpression(), !5)
                  %q = add i8 %p, 4, !dbg !5
                    #dbg_value(i8 %q, !4, !DIExpression(), !5)
                  ret i8 %q
                }
                !llvm.dbg.cu = !{!0}
                !llvm.module.flags = !{!2}
                !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1)
                !1 = !DIFile(filename: "f.c", directory: ".")
                !2 = !{i32 2, !"Debug Info Version", i32 3}
                !3 = distinct !DISubprogram(name: "f", file: !1, type: !6, spFlags: DISPFlagDefinition, unit: !0)
                !4 = !DILocalVariable(name: "t", scope: !3)
                !5 = !DILocation(line: 2, scope: !3)
                !6 = !DISubroutineType(types: !{})
                """);
        applied.gives(
                "#dbg_value(i8 poison, !4, !DIExpression(), !5)|%q = add i8 %v, 7, !dbg !5|#dbg_value(i8 %q, !4, !DIExpression(), !5)|ret i8 %q");
    }

    @Test
    void aNewSelectKeepsTheBranchWeightsOfItsCondition() {
        Rule rule = Rules.rule(
                "iW (i1 %c, i1 %d, iW %x, iW %y)",
                "",
                "%a = select i1 %d, iW %x, iW %y|%b = select i1 %c, iW %y, iW %x|%r = select i1 %c, iW %a, iW %b|ret iW %r",
                "%a = select i1 %d, iW %x, iW %y|%r = select i1 %c, iW %a, iW %x|ret iW %r");
        String body =
                "%a = select i1 %d, i8 %x, i8 %y, !prof !1|%b = select i1 %c, i8 %y, i8 %x, !prof !0|%r = select i1 %c, i8 %a, i8 %b, !prof !0|ret i8 %r";
        String weights = "!0 = !{!\"branch_weights\", i32 1, i32 9}\n!1 = !{!\"branch_weights\", i32 7, i32 2}\n";
        Applying.module(rule, Rules.function("f", "i8 (i1 %c, i1 %d, i8 %x, i8 %y)", body) + weights)
                .gives(
                        "%_ = freeze i8 %x|%_ = select i1 %d, i8 %_, i8 %y, !prof !1|%r = select i1 %c, i8 %_, i8 %_, !prof !0|ret i8 %r");
    }

    @Test
    void aTypeIsNotRenamedWithTheValueOfItsName() {
        String type = "%q = type { i8, i8 }\n";
        String use = "|%g = getelementptr %q, ptr %m, i8 %q|ret ptr %g";
        String signature = "ptr (ptr %m, i8 %v, i8 %w)";
        Applying.module(CANCEL, type + Rules.function("f", signature, "%p = add i8 %v, %w|%q = sub i8 %p, %w" + use))
                .doesNotFire();
        Applying.module(ADD_ADD, type + Rules.function("f", signature, "%p = add i8 %v, 1|%q = add i8 %p, 2" + use))
                .fires();
    }

    @Test
    void unreachableBlocksAreLeftAlone() {
        Applying.to(ADD_ADD, "i8 ()", "ret i8 0|dead:|%p = add i8 %q, 1|%q = add i8 %p, 2|ret i8 %q")
                .doesNotFire();
    }

    @Test
    void aFunctionWithImplicitNumbersIsLeftAlone() {
        Applying.to(ADD_ADD, "i8 (i8)", "%2 = add i8 %0, 1|%q = add i8 %2, 2|mul i8 %q, %q|ret i8 %3")
                .doesNotFire();
    }

    @Test
    void floatRulesNeedTheDefaultEnvironment() {
        Rule rule = Rules.rule(
                "instance-widths: P=half|proved: P=half P=float",
                "fP (fP %x)",
                "",
                "%r = fmul fP %x, 1.0|ret fP %r",
                "ret fP %x");
        String function = Rules.function("f", "float (float %v)", "%q = fmul float %v, 1.0|ret float %q");
        Applying.module(rule, function).gives("ret float %v");
        Applying.module(
                        rule,
                        function.replace(" {", " #0 {")
                                + "attributes #0 = { \"denormal-fp-math\"=\"preserve-sign\" }\n")
                .doesNotFire();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n  ret void }\n", "\n  ret void\n} ", " ret void } "})
    void attributesCountHoweverTheFunctionBeforeThemEnds(String end) {
        Rule rule = Rules.rule(
                "instance-widths: P=half|proved: P=half P=float",
                "fP (fP %x)",
                "",
                "%r = fmul fP %x, 1.0|ret fP %r",
                "ret fP %x");
        String module =
                Rules.function("f", "float (float %v)", "%q = fmul float %v, 1.0|ret float %q")
                                .replace(" {", " #0 {") + "define void @g() {" + end;
        Applying.module(rule, module + "attributes #0 = { nounwind }\n").fires();
        Applying.module(rule, module + "attributes #0 = { \"denormal-fp-math\"=\"preserve-sign\" }\n")
                .doesNotFire();
    }

    @Test
    void aBraceThatClosesAnOperandHidesNoUse() {
        String store = "store { i8 } { i8 0\n}, ptr %m";
        Applying.to(ADD_ADD, "i8 (i8 %v, ptr %m)", "%p = add i8 %v, 1|%q = add i8 %p, 2|" + store + "|ret i8 %p")
                .doesNotFire();
    }

    @Test
    void cutOffTextComesBackAsItWas() {
        Rewriter rewriter = new Rewriter(List.of(ADD_ADD), Rules.VERIFIER);
        for (int end = 0; end < UNWINDING.length(); end++) {
            String cut = UNWINDING.substring(0, end) + "\n}\n";
            assertThat(Rewritten.by(rewriter, cut).module()).isEqualTo(cut);
        }
    }

    @Test
    void aLongChainNeedsNoDeepStack() {
        String body = IntStream.range(0, 20_000)
                .mapToObj(i -> "%v" + (i + 1) + " = add i32 %v" + i + ", 1|")
                .collect(joining());
        Rewritten result = Rewritten.by(
                new Rewriter(List.of(ADD_ADD), Rules.VERIFIER),
                Rules.function("f", "i32 (i32 %v0)", body + "ret i32 %v20000"));
        assertThat(result.rewrites()).hasSize(10_000);
    }

    /** The index reads a module in chunks, and a declaration's tokens only on demand. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "!7 = !{i8 0, i8 4}",
                "!7 =\n  !{i8 0,\n  i8 4}",
                "!6 = !{} !7 = !{i8 0, i8 4}",
                "\t!7 = !{i8 0, i8 4}"
            })
    void aNodeCountsHoweverLateAndHoweverItIsWritten(String node) {
        Rule rule = Rules.rule(
                "iW (iW %x)", "%c = icmp ult iW %x, 4|assume %c", "%r = and iW %x, 3|ret iW %r", "ret iW %x");
        String function =
                Rules.function("f", "i8 (ptr %p)", "%v = load i8, ptr %p, !range !7|%q = and i8 %v, 3|ret i8 %q")
                        + "; a comment\n".repeat(10_000);
        Applying.module(rule, function + node).fires();
        Applying.module(rule, function + node.replace("4", "5")).doesNotFire();
    }

    @Test
    void aLoneCarriageReturnWhichWouldHideAUseIsRefused() {
        String body = "%p = add i8 %v, 1|%q = add i8 %p, 2 ; twice\r  call void @use(i8 %p)|ret i8 %q";
        assertThatThrownBy(() -> Applying.to(ADD_ADD, "i8 (i8 %v)", body))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("carriage return");
    }
}
