package dev.foldsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.foldsmith.rule.Family;
import dev.foldsmith.tool.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeneralizeCommandTest {
    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void aWrittenRuleRewritesOtherConstantsAtAnotherWidth() throws IOException {
        Path rules = folder.resolve("rules");
        Call call = Call.of("generalize", "--out", rules, file("xors.ll", Pairs.TWO_XORS));
        assertThat(call.status()).isZero();
        assertThat(call.out())
                .containsSubsequence(
                        "xors.ll: generalized",
                        "=>",
                        "proved",
                        "built-in verifier",
                        "uOps",
                        "x86_64 skylake",
                        "xors.rule");

        String kept = "; a comment\n@g = global i8 0\ndefine i64 @f(i64 %v) {\n";
        Call applied = Call.with(
                Call.TOOLS,
                kept + "  %a = xor i64 %v, 256\n  %b = xor i64 3, %a\n  ret i64 %b\n}\n",
                "apply",
                "--rules",
                rules,
                "-");
        assertThat(applied.status()).isZero();
        assertThat(applied.out()).startsWith(kept).contains("xor i64 %v, 259").doesNotContain("256");
    }

    @Test
    void thePublishedProofVerifies() throws IOException {
        JsonNode row = Call.with(Call.TOOLS, Pairs.TWO_ADDS, "generalize", "--format", "json", "-")
                .json()
                .getFirst();
        assertThat(row.get("source").asText()).isEqualTo("-");
        assertThat(row.at("/rule/cost/model").asText()).isEqualTo("llvm-mca, x86_64 skylake");
        assertThat(Call.with(Call.TOOLS, row.at("/rule/proof").asText(), "verify", "-")
                        .out())
                .isEqualTo("-: valid\n");
    }

    @Test
    void oneBadFileNeverEndsABatchAndResultsKeepTheirOrder() throws IOException {
        file("in/a.ll", Pairs.TWO_XORS);
        file("in/b.ll", "");
        file("in/c.ll", Pairs.WRONG);
        file("in/d.ll", Pairs.SLOWER);
        file("in/e.ll", Pairs.of("%r = call i16 asm \"nop\", \"\"()", "%r = add i16 %x, 0"));
        file("in/f.ll", Pairs.of("%r = shl i16 %x, 16", "%r = add i16 %x, 0"));
        file("in/g.ll", Pairs.of("%r = srem i16 %x, 0", "%r = add i16 %x, 0"));
        file("in/.hidden", "");
        Call call = Call.of(
                "generalize", "--format", "json", "--jobs", 4, folder.resolve("missing.ll"), folder.resolve("in"));
        assertThat(call.column("/status"))
                .containsExactly(
                        "malformed",
                        "generalized",
                        "malformed",
                        "invalid",
                        "unprofitable",
                        "unsupported",
                        "invalid",
                        "invalid");
        assertThat(call.json().get(0).get("reason").asText()).contains("no such file");
        assertThat(call.json().get(3).get("counterexample").has("%x")).isTrue();
        assertThat(call.json().get(4).at("/cost/after/uops").asInt())
                .isGreaterThan(call.json().get(4).at("/cost/before/uops").asInt());
        assertThat(call.status()).isEqualTo(1);
        assertThat(call.err()).isEmpty();
    }

    @Test
    void refusalsSayWhatToLookAt() throws IOException {
        assertThat(Call.of("generalize", file("wrong.ll", Pairs.WRONG)).out())
                .contains("invalid", "%x = ", "source = ", "target = ");
        Path slower = file("slower.ll", Pairs.SLOWER);
        assertThat(Call.of("generalize", slower).out())
                .containsPattern("\\d+ -> \\d+ uOps")
                .contains("--profit off");
        assertThat(Call.of("generalize", "--profit", "off", slower).status()).isZero();
    }

    @Test
    void rulesNeverOverwriteEachOther() throws IOException {
        Path rules = folder.resolve("rules");
        String several =
                Pairs.TWO_XORS.replace("(i16 %x)", "_a(i16 %x)") + Pairs.TWO_ADDS.replace("(i16 %x)", "_b(i16 %x)");
        Call call = Call.of(
                "generalize",
                "--format",
                "json",
                "--out",
                rules,
                file("one/fold.ll", Pairs.TWO_XORS),
                file("two/Fold.md", Pairs.TWO_ADDS),
                file("fold.txt", several));
        assertThat(call.column("/rule/file"))
                .map(name -> Path.of(name).getFileName().toString())
                .containsExactly("fold.rule", "Fold-2.rule", "fold_a.rule", "fold_b.rule");
        assertThat(rules.resolve("fold.rule")).content().contains("xor");
        assertThat(rules.resolve("Fold-2.rule")).content().contains("add");
    }

    @Test
    void beforeAndAfterMayBeTwoFiles() throws IOException {
        String[] halves = Pairs.TWO_XORS.replaceAll("@src|@tgt", "@f").split("(?=define)", -1);
        Path before = file("before.ll", halves[0]);
        Path after = file("after.ll", halves[1]);
        List<String> expected = Call.with(Call.TOOLS, Pairs.TWO_XORS, "generalize", "--format", "json", "-")
                .column("/rule/text");
        assertThat(Call.of("generalize", "--format", "json", before, after).column("/rule/text"))
                .isEqualTo(expected);
        assertThat(Call.of("generalize", "--format", "json", "--after", after, before)
                        .column("/rule/text"))
                .isEqualTo(expected);
    }

    @Test
    void aPairWithSymbolicConstantsAndAnAssumeCanStillGrow() throws IOException {
        String pair = Pairs.of(
                        "%c = icmp ult i16 %C1, 9\ncall void @llvm.assume(i1 %c)\n%a = or i16 %x, %C1\n%r = and i16 %a, %C1",
                        "%r = add i16 %C1, 0")
                .replace("(i16 %x)", "(i16 %x, i16 %C1)");
        Call call = Call.with(Call.TOOLS, pair, "generalize", "--format", "json", "-");
        assertThat(call.column("/status")).containsExactly("generalized");
        assertThat(call.column("/rule/text").getFirst()).contains("C1").doesNotContain("9");
    }

    @Test
    void theCostModelFollowsTheOptionsAndTheTools() {
        assertThat(Call.with(
                                Call.TOOLS,
                                Pairs.TWO_XORS,
                                "generalize",
                                "--target",
                                "aarch64",
                                "--cpu",
                                "cortex-a72",
                                "-")
                        .out())
                .contains("llvm-mca, aarch64 cortex-a72");
        assertThat(Call.with(Call.TOOLS.without(Tool.LLVM_MCA), Pairs.TWO_XORS, "generalize", "-")
                        .out())
                .contains("generalized", "IR instruction count, because llvm-mca was not found");
    }

    @Test
    void theReportsTellOfAProofForEveryWidth() throws IOException {
        Object pair = file("a.ll", Pairs.TWO_XORS);
        assertThat(Call.of("generalize", "--format", "json", pair).column("/rule/everyWidth"))
                .containsExactly("true");
        assertThat(Call.of("generalize", pair).out()).contains("at every width by the built-in verifier");
    }

    @Test
    void benchSumsUpASet() throws IOException {
        Call call = Call.of(
                "bench",
                file("a.ll", Pairs.TWO_XORS),
                file("b.ll", Pairs.TWO_ADDS),
                file("c.ll", Pairs.WRONG),
                file("d.ll", ""));
        assertThat(call.out().replaceAll(" +", " "))
                .contains(
                        "| integer | 3 | 2 | 1 invalid |",
                        "| all | 4 | 2 | 1 invalid, 1 malformed |",
                        "| constants | 2/2 | 4 |",
                        "| flags | 0/2 | 0 |",
                        "| widths | 2/2 |",
                        "| none: listed widths | 0 |",
                        "| proving further widths |");
    }

    @Test
    void aFamilyIsOneFileAndOneLineOfJson() throws IOException {
        Path pair = file("quotient.ll", """
    define i1 @src(i8 %x, i8 %y) {
      %q = udiv i8 %x, %y
      %r = icmp eq i8 %q, 0
      ret i1 %r
    }
    define i1 @tgt(i8 %x, i8 %y) {
      %r = icmp ult i8 %x, %y
      ret i1 %r
    }
    """);
        Path rules = folder.resolve("rules");
        assertThat(Call.of("generalize", "--out", rules, pair).out())
                .containsSubsequence(
                        "2 members",
                        "(x /u y) $1 0 => x $2 y",
                        "inverted predicate",
                        "false relative",
                        "x /s y",
                        "%x = ");
        assertThat(Family.parse(Files.readString(rules.resolve("quotient.rule")))
                        .members())
                .hasSize(2);
        Call json = Call.of("generalize", "--format", "json", pair);
        assertThat(json.column("/rule/members/0/text")).containsExactly("(x /u y) != 0 => x >=u y");
        assertThat(json.column("/rule/members/0/everyWidth")).containsExactly("true");
        assertThat(json.column("/rule/falseRelatives/0/relation")).containsExactly("other signedness");
        assertThat(Call.of("generalize", "--format", "json", "--family", "off", pair)
                        .json()
                        .getFirst()
                        .at("/rule/members"))
                .isEmpty();
    }

    @Test
    void aLoneCompiledFunctionGetsATargetAndARule() throws IOException {
        String code = "unsigned f(unsigned x, unsigned y) { return (x & y) + (x & ~y); }";
        Call call = Call.with(Call.TOOLS, code, "generalize", "--format", "json", "--family", "off", "-");
        assertThat(call.column("/rule/text").getFirst()).endsWith("=> x");
        assertThat(call.out()).contains("compiled with clang at -O2", "already reduces it to x");
    }
}
