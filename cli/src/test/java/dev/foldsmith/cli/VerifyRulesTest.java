package dev.foldsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code verify} on rule files. */
class VerifyRulesTest {
    /** Each body defines {@code %r}, and a bar ends a line. */
    private static String rule(String fields, String source, String target) {
        return ("; foldsmith-rule: 1|; " + fields + "|define iW @src(iW %x) {|" + source
                        + "|ret iW %r|}|define iW @tgt(iW %x) {|" + target + "|ret iW %r|}|")
                .replace('|', '\n');
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            proved: W=i1..i64 ; %r = add iW %x, 1                       ; %r = or iW %x, 1  ; invalid       ; W=i1   ; false
            widths: W >= 2    ; %r = mul iW %x, 2                       ; %r = shl iW %x, 1 ; valid         ; ''     ; true
            widths: W <= 12   ; %r = xor iW %x, %x                      ; %r = and iW %x, 0 ; valid         ; ''     ; true
            widths: W >= 2    ; %r = shl iW %x, 1                       ; %r = add iW %x, %x ; valid-noundef ; ''     ; true
            widths: W >= 36   ; %a = lshr iW %x, 35|%r = lshr iW %a, 35 ; %r = and iW %x, 0 ; invalid       ; W=i71  ; false
            widths: W >= 300  ; %r = add iW %x, 1                       ; %r = or iW %x, 1  ; invalid       ; W=i300 ; false
            widths: W >= 16   ; %n = call iW @llvm.ctlz(iW %x, i1 false)|%r = and iW %n, 512 ; %r = and iW %x, 0 ; invalid ; W=i512 ; false
            widths: W >= 16   ; %n = call iW @llvm.ctlz(iW %x, i1 false)|%r = and iW %n, 8192 ; %r = and iW %x, 0 ; unknown ; '' ; false
            """)
    void aRuleIsJudgedAtTheWidthsThatItAdmits(
            String fields, String source, String target, String verdict, String width, String everyWidth)
            throws IOException {
        Call call = Call.with(Call.TOOLS, rule(fields, source, target), "verify", "--format", "json", "-");
        assertThat(call.column("/verdict")).as(call.out()).containsExactly(verdict);
        assertThat(call.column("/width")).containsExactly(width);
        assertThat(call.column("/counterexample/%x").getFirst().isEmpty()).isEqualTo(width.isEmpty());
        assertThat(call.column("/everyWidth")).containsExactly(everyWidth);
        assertThat(call.status()).isEqualTo(verdict.startsWith("valid") ? 0 : 1);
    }

    @Test
    void aRuleMayBeInInfixNotation(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.txt"), "W <= 6 && C1 %u C2 == 0 |= (x %u C1) %u C2 => x %u C2\n");
        Files.writeString(folder.resolve("b.rule"), "; foldsmith-rule: 1\n(x %u C1) %u C2 => x %u C2\n");
        Files.writeString(folder.resolve("c.rule"), "x is fP |= x - -y => x + y\n");
        Files.writeString(folder.resolve("d.rule"), "\nx < y => y > x\n");
        Call call = Call.of("verify", "--format", "json", folder);
        assertThat(call.column("/verdict")).as(call.out()).containsExactly("valid", "invalid", "valid", "malformed");
        assertThat(call.column("/width")).containsExactly("", "W=i2", "", "");
        assertThat(call.column("/widths").get(2)).contains("half", "float", "double");
        assertThat(call.column("/reason").getLast()).contains("d.rule:2: column 3: write <u");
    }

    @Test
    void aFolderMayMixRulesAndPairs(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.ll"), Pairs.TWO_XORS);
        Files.writeString(folder.resolve("b.rule"), "not a rule");
        Files.copy(Path.of("../core/src/test/resources/rules/0.1.0/xors.rule"), folder.resolve("c.rule"));
        Call call = Call.of("verify", "--format", "json", folder);
        assertThat(call.column("/verdict")).containsExactly("valid", "malformed", "valid");
        assertThat(call.column("/everyWidth")).containsExactly("", "false", "true");
        assertThat(call.column("/widths").getLast()).isEqualTo("every width");
        assertThat(Call.of("verify", folder.resolve("c.rule")).out()).contains("valid", "proved at every width");
    }
}
