package dev.foldsmith.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foldsmith.IrFile;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InfixReaderTest {
    private static String reprinted(String text) {
        return Infix.print(InfixReader.read(text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "isUnsignedMultipleOf(C1, C2) |= (x %u C1) %u C2 => x %u C2",
                "isMaskOrZero(C1) && !isSubsetOf(C2, C1 + 1) |= (x & C1) & C2 => x",
                "isNegatedPowerOf2(C1) && isShiftedMaskOrZero(C2) |= (x & C1) & C2 => x",
                "isNegatedPowerOf2OrZero(C1) && isPowerOf2OrZero(C2) |= (x & C1) & C2 => x",
                "fitsSigned(x, iW1) |= sext(trunc(x to iW1) to iW2) => x",
                "fitsSigned(C1, iW1) |= sext(x to iW2) == C1 => x == trunc(C1 to iW1)",
                "C3 >=s C2 && (C3 + 1) != C2 |= smin(smax(x + C1, C2), C3) == (x + C1)"
                        + " => (x + (C1 - C2)) <u (C3 - (C2 - 1))",
                "W >= 2 && W % 8 == 0 && isPowerOf2(W) && x is noundef |= x >>s (W - 1) => sext(x <s 0)",
                "W2 >= 2*W1 |= trunc(zext(x to iW2) *[nuw,nsw] zext(y to iW2) to iW1) => x * y",
                "(C1 == SMIN || isPowerOf2(C1)) && !sadd.overflow(C1, 1) |= ctlz[poison](~x) => -C1",
                "(C1 ? C2 : C3) && C2 |= C1 => C1",
                "(C1 == 0) |[disjoint] (C2 == 0) |= x & (C1 & C2) => 0",
                "{t1 = freeze(x); assume(t1 != 0); t1 /u t1} => 1",
                "{t1 = uadd.with.overflow(x, y); t1.1 ? -1 : t1.0} => uadd.sat(x, y)",
                "!isNaN(C1) |= (x olt -Infinity) ?[nnan] trunc(x) : (C1 / 1.0E10) => fabs(x) *[nsz] -0.0",
                "smul.fix(x, y, 0) => x * y",
                "bitcast(fabs(x) to iW) => bitcast(x to iW) & SMAX"
            })
    void readsWhatIsPrinted(String text) {
        assertThat(reprinted(text)).isEqualTo(text);
    }

    @Test
    void eachRuleAmongTheTestsReadsBackOrIsRefusedByName() throws IOException {
        List<Rule> rules = new ArrayList<>();
        try (Stream<Path> files = Files.walk(IrFile.ROOT)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".rule")).toList()) {
                rules.add(Rule.parse(Files.readString(file)));
            }
        }
        IrFile.under("verify/pairs").stream()
                .filter(file -> !file.notes().get("expect").startsWith("unsupported")
                        && file.notes().find("no-rule").isEmpty())
                .forEach(file -> rules.add(Rule.of(Claim.of(file.pair().map(Function::withoutDeadCode)), Map.of())));
        SoftAssertions softly = new SoftAssertions();
        int read = 0;
        for (Rule rule : rules) {
            String text = rule.text();
            try {
                softly.assertThat(reprinted(text)).isEqualTo(text);
                read++;
            } catch (Refusal refusal) {
                softly.assertThat(refusal.kind())
                        .as("%s: %s", text, refusal.reason())
                        .isEqualTo(Refusal.Kind.UNSUPPORTED);
            }
        }
        softly.assertAll();
        assertThat(read).isGreaterThan(30);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '$', quoteCharacter = '"', textBlock = """
            x&C==0=>x+y*2<<1>u 0xF   $ 'y' is in neither
            x + => x                 $ column 5: expected a value, found '=>'
            x < y => y > x           $ column 3: write <u for unsigned or <s for signed
            x >> 1 => x              $ column 3: write >>u
            x / 2 => x               $ /u, /s
            W <=u 64 |= x + 0 => x   $ write it as in W <= 64
            x == y == z => x         $ column 8: one comparison follows another
            x +[exact] y => x        $ column 3: add cannot carry
            x is i8 |= x + 256 => x  $ column 16: 256 does not fit i8
            foo(x) => x              $ 'foo' is no known function
            smin(x) => x             $ takes 2 arguments
            bitcast(x) => bitcast(x) $ say what the bitcast gives
            W1 > 2 |= zext(x) => sext(x) $ add a condition such as 'x is iW1'
            W >= 2*(W+1) |= x => x   $ column 3: write >=u
            x => x y => y            $ which holds one rule
            load(p) => 0             $ 'load' in infix notation is not supported
            """)
    void aMessageSaysWhatIsWrongAndWhere(String text, String message) {
        assertThatThrownBy(() -> InfixReader.read("; a comment\n" + text))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.line()).isEqualTo(2))
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '$', quoteCharacter = '"', textBlock = """
            x - -y => x + y                      $ W=i8
            x is fP |= x - -y => x + y           $ P=float
            x * 2.0 => x + x                     $ P=float
            x is i7 |= x + x => x << 1           $ fixed
            (x == 0) & (y == 0) => false         $ W=i8
            zext(x == 0) + y => y                $ W=i8
            trunc(zext(x)) => x                  $ W1=i8,W2=i16
            W > 8 |= x + 0 => x                  $ W=i16
            sitofp(x) + 0.0 => sitofp(x)         $ P=float,W=i8
            """)
    void infersTypes(String text, String widths) {
        assertThat(InfixReader.read(text).instanceWidths()).hasToString(widths);
    }

    @Test
    void layoutAndCommentsChangeNothing() {
        assertThat(reprinted("\uFEFF# title\r\n\tx&C==0 // why\r\n =>\u00A0x+C*2<<1>u 0xF ; done \r\n"))
                .isEqualTo("(x & C) == 0 => ((x + (C * 2)) << 1) >u 15");
    }

    @Test
    void aStatementThatNothingReadsIsKept() {
        assertThat(InfixReader.read("x + y => {t = x /u y; x + y}").target().has(Op.UDIV))
                .isTrue();
    }

    @Test
    void otherFormatsWithAnArrowAreNotTaken() {
        assertThat(List.of("define i8 @src() {\n}\n=>\ndefine i8 @tgt() {\n}", "; x => x\n", "%0:i8 = var ; a => b"))
                .noneMatch(InfixReader::isInfix);
    }

    @Test
    void aMultipleOfAnotherWidthIsDescribedWithThatWidth() {
        assertThat(WidthCondition.parse("W2 %= W1+8").describe()).isEqualTo("W2 %= W1+8");
    }
}
