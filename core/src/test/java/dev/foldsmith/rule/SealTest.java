package dev.foldsmith.rule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SealTest {
    private static final Rule OLD = Rule.parse(Released.file("shifts"));
    private static final Rule FRESH = OLD.with(OLD.evidence().claimed());

    @ParameterizedTest
    @CsvSource({
        "xors, 2457b1858228855069ba",
        "casts, ad069f84f92358a6a061",
        "parity, a3c9932039d9329eff3d",
        "shifts, 61cd8d685944c4d1793b"
    })
    void aReleasedFileOpensWholeAndUnproved(String name, String id) {
        Rule rule = Rule.parse(Released.file(name));
        assertThat(rule.id()).isEqualTo(id);
        String shortened = Released.file(name)
                .replaceFirst(
                        "proved: W1.*",
                        "proved: W1=i1,W2=i2|i3|i4 W1=i2,W2=i3|i4 W1=i3,W2=i4 W1=i8,W2=i16|i32|i64 W1=i16,W2=i32|i64 W1=i32,W2=i64");
        assertThat(rule.toString()).isEqualTo(shortened);
        assertThat(rule.evidence().isStale()).isTrue();
        assertThat(rule.evidence().proved()).isEmpty();
        assertThat(rule.evidence().freeze()).isTrue();
        assertThat(rule.evidence().claimed().proved()).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "icmp ult | icmp ule",
                "lshr iW %x, %v1 | lshr exact iW %x, %v1",
                "lshr iW %v1, %C2 | lshr iW %v1, %C1",
                "@tgt(iW %x, iW immarg %C1, iW immarg %C2) | @tgt(iW %C1, iW immarg %x, iW immarg %C2)",
                "define i1 @pre | target datalayout = \"E\" define i1 @pre",
                "proved: W=i1..i38 | proved: W=i1..i39",
                "proved: W=i1..i38 | proved: W=i0",
                "prover: builtin | prover: alive2",
                "alive-tv: unchecked | alive-tv: confirmed",
                "undef: proved | undef: freeze",
                "instance-widths: W=i32 | instance-widths: W=i16",
                "C1 = i32 2 | C1 = i32 3",
                "; seal: | '; widths: W >= 2\n; seal:'",
                "; seal: | ; seal: 9",
                "; seal: | ; former-seal:"
            })
    void anEditLeavesTheRuleUnprovedAlsoWhenItIsWrittenAgain(String before, String after) {
        assertThat(FRESH.toString()).contains(before);
        Rule edited = Rule.parse(FRESH.toString().replace(before, after));
        for (Rule rule : new Rule[] {edited, Rule.parse(edited.toString())}) {
            assertThat(rule.evidence().isStale()).isTrue();
            assertThat(rule.evidence().proved()).isEmpty();
            assertThat(rule.evidence().confirmation()).isEqualTo(Evidence.Confirmation.UNCHECKED);
        }
    }

    static Stream<UnaryOperator<String>> resavings() {
        return Stream.of(
                text -> text,
                text -> text.replace('\n', '\r'),
                text -> "\uFEFF" + text.replace("\n", "\r\n"),
                text -> text.replace("\n", " \t\n\n"),
                text -> text.replace(" ", "\t"),
                text -> text.replace(" ", "\u00A0"),
                text -> "; Merges two shifts.\n" + text.replace("  ret", "  ; the result\n  ret"));
    }

    /** An unnamed parameter is bound by its place, so exchanging two names exchanges the operands. */
    @Test
    void exchangingUnnamedParametersIsAnEdit() {
        String written = """
                ; foldsmith-rule: 1
                define i8 @src(i8, i8) {
                  %n = sub i8 0, %1
                  %r = add i8 %0, %n
                  ret i8 %r
                }
                define i8 @tgt(i8, i8) {
                  %r = sub i8 %0, %1
                  ret i8 %r
                }
                """;
        Rule rule = Rule.parse(written);
        Evidence proved =
                new Evidence(List.of(rule.instanceWidths()), false, "builtin", Evidence.Confirmation.UNCHECKED);
        String sealed = RuleFile.revised(written, Family.of(rule.with(proved)));
        assertThat(Rule.parse(sealed).evidence()).isEqualTo(proved);
        assertThat(Rule.parse(sealed.replace("sub i8 %0, %1", "sub i8 %1, %0"))
                        .evidence()
                        .proved())
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("resavings")
    void aFileThatIsOnlySavedAgainKeepsItsEvidence(UnaryOperator<String> resave) {
        assertThat(Rule.parse(resave.apply(FRESH.toString())).evidence()).isEqualTo(FRESH.evidence());
        String revised = RuleFile.revised(resave.apply(OLD.toString()), Family.parse(resave.apply(FRESH.toString())));
        assertThat(Rule.parse(revised).evidence()).isEqualTo(FRESH.evidence());
    }

    @Test
    void aRuleWithoutClaimsIsUnprovedButNotStale() {
        assertThat(Rule.parse(OLD.with(Evidence.NONE).toString()).evidence()).isEqualTo(Evidence.NONE);
    }
}
