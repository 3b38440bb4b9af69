package dev.foldsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.rule.ProofMethod;
import dev.foldsmith.rule.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands on rule files that release 0.1.0 wrote, and on edited ones. */
class StaleRulesTest {
    private static final Path RELEASED = Path.of("../core/src/test/resources/rules/0.1.0");
    private static final List<String> NAMES = List.of("casts.rule", "parity.rule", "shifts.rule", "xors.rule");

    /** The edited rule happens to be right for these constants, and wrong for others. */
    private static final String MODULE = """
            define i32 @f(i32 %v) {
              %a = lshr i32 %v, 1
              %b = lshr i32 %a, 3
              %c = xor i32 %b, 1
              %d = xor i32 %c, 2
              ret i32 %d
            }
            """;

    @TempDir
    private Path old;

    @TempDir
    private Path believed;

    /** The second folder has the same claims under a seal, so it gives what the release gave. */
    @BeforeEach
    void copyRules() throws IOException {
        for (String name : NAMES) {
            Rule rule = Rule.parse(Files.readString(Files.copy(RELEASED.resolve(name), old.resolve(name))));
            Files.writeString(
                    believed.resolve(name), rule.with(rule.evidence().claimed()).toString());
        }
    }

    private Path edit(Path folder, String name, String before, String after) throws IOException {
        String text = Files.readString(folder.resolve(name));
        assertThat(text).contains(before);
        return Files.writeString(folder.resolve(name), text.replace(before, after));
    }

    private static Call onModule(String command, Path rules) {
        return Call.with(Call.TOOLS, MODULE, command, "--rules", rules, "-");
    }

    @Test
    void applyAndImpactDoAsBeforeAndLeaveTheFilesAlone() {
        Call call = onModule("apply", old);
        assertThat(call.out())
                .contains("lshr i32 %v, 4")
                .isEqualTo(onModule("apply", believed).out());
        assertThat(call.err()).containsOnlyOnce("foldsmith recheck");
        assertThat(call.status()).isZero();
        assertThat(onModule("impact", old).out()).contains("2 of 4 rules match in 1 modules");
        NAMES.forEach(name -> assertThat(old.resolve(name)).hasSameBinaryContentAs(RELEASED.resolve(name)));
    }

    @Test
    void aRuleThatMatchesNothingIsNotProved() throws IOException {
        edit(old, "casts.rule", "icmp ugt", "icmp ult");
        assertThat(onModule("apply", old).err()).doesNotContain("casts.rule");
        assertThat(Call.of("export", old, "--as", "alive2").err()).contains("casts.rule: the rule is wrong");
    }

    @Test
    void aWrongRuleIsNamedAndGivesWayToARightOne() throws IOException {
        String right = onModule("apply", believed).out();
        Files.copy(believed.resolve("xors.rule"), believed.resolve("a-first.rule"));
        edit(believed, "a-first.rule", "xor iW %C1, %C2", "and iW %C1, %C2");
        Call call = onModule("apply", believed);
        assertThat(call.out()).isEqualTo(right);
        assertThat(call.err()).contains("a-first.rule: the rule is wrong");
    }

    @Test
    void aWrongRuleIsNotUsedWhereItHappensToHold() throws IOException {
        Path wrong = edit(old, "xors.rule", "xor iW %C1, %C2", "add iW %C1, %C2");
        assertThat(onModule("apply", wrong).out()).isEqualTo(MODULE);
        assertThat(onModule("impact", wrong).out()).contains("0 of 1 rules match");
    }

    @ParameterizedTest
    @ValueSource(strings = {"alive2", "cpp", "lit", "plugin", "markdown"})
    void exportGivesARightRuleAtEveryWidthAndNoWrongOne(String format) throws IOException {
        Path sealed = believed.resolve("xors.rule");
        Rule listed = Rule.parse(Files.readString(sealed));
        Files.writeString(
                sealed,
                listed.with(listed.evidence().withEveryWidth(ProofMethod.AUTOMATA))
                        .toString());
        Path right = edit(old, "xors.rule", "alive-tv: unchecked", "alive-tv: confirmed");
        Call call = Call.of("export", right, "--as", format);
        assertThat(call.out())
                .isNotEmpty()
                .doesNotContain("alive-tv confirmed")
                .isEqualTo(Call.of("export", sealed, "--as", format).out());
        assertThat(call.status()).isZero();

        Call wrong = Call.of("export", edit(old, "xors.rule", "xor iW %C1, %C2", "add iW %C1, %C2"), "--as", format);
        assertThat(wrong.out()).isEmpty();
        assertThat(wrong.err()).contains("xors.rule: the rule is wrong");
        assertThat(wrong.status()).isEqualTo(1);
    }

    @Test
    void recheckSavesTheProofsAndKeepsWhatTheUserWrote() throws IOException {
        edit(old, "xors.rule", "define iW @tgt", "; One is enough.\ndefine iW @tgt");
        edit(old, "xors.rule", "\n", "\r\n");
        String wrong = Files.readString(edit(old, "casts.rule", "icmp ugt", "icmp ult"));
        Call call = Call.of("recheck", old);
        assertThat(call.out()).contains("casts.rule: invalid", "xors.rule: proved at every width");
        assertThat(call.status()).isEqualTo(1);
        assertThat(old.resolve("casts.rule")).hasContent(wrong);
        assertThat(Files.readString(old.resolve("xors.rule")))
                .contains("; One is enough.\r\n")
                .doesNotContainPattern("[^\r]\n");
        assertThat(onModule("apply", old).err()).isEmpty();
        assertThat(Call.of("recheck", old.resolve("xors.rule")).out()).contains("up to date");
    }
}
