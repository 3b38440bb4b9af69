package dev.foldsmith.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.rule.InfixReader;
import dev.foldsmith.solve.Effort;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Identities that no solver proves of the circuits, and their wrong neighbours. */
class FloatIdentitiesTest {
    private static List<Claim> atEachPrecision(String rule) {
        return List.of("half", "float", "double").stream()
                .map(format -> claim("x is " + format + " |= " + rule))
                .toList();
    }

    private static Claim claim(String rule) {
        return InfixReader.read(rule).atInstance();
    }

    private static Verdict verdict(Claim claim) {
        return new BuiltinVerifier().verify(claim, Effort.REWRITE, false);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x - -y => x + y",
                "x + -y => x - y",
                "-x + y => y - x",
                "x + y => y + x",
                "-x * -y => y * x",
                "-x / -y => x / y",
                "-(x * y) => -x * y",
                "-(x / y) => x / -y",
                "fabs(x) * fabs(x) => x * x",
                "fabs(x) * fabs(y) => fabs(x * y)",
                "fabs(x) / fabs(y) => fabs(x / y)",
                "fabs(x - y) => fabs(y - x)",
                "copysign(x * y, z) => copysign(-x * y, z)",
                "-(x -[nsz] y) => y - x",
                "-x -[nsz] y => -(x + y)",
                "x + x => x * 2.0",
                "x * -2.0 => -x - x",
                "x * -1.0 => -x",
                "x / -1.0 => -x",
                "x / 4.0 => x * 0.25",
                "fma(-x, -y, z) => fma(y, x, z)",
                "fma(x, 1.0, z) => x + z",
                "fma(x, y, -0.0) => x * y",
                "z - (-x * y) => z + (x * y)",
                "(x + y) * z => z * (y + x)",
                "sqrt(-x * -y) => sqrt(x * y)",
                "-floor(-x * y) => ceil(x * y)",
                "(c ? -x : x) * (c ? -y : y) => x * y",
                "x - -y olt z => x + y olt z"
            })
    void holdsWithoutTheCircuits(String rule) {
        assertThat(atEachPrecision(rule)).allMatch(claim -> Shortcuts.holdsForAnyRounding(claim, Effort.REWRITE));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-floor(-x) => ceil(x)",
                "-trunc(-x) => trunc(x)",
                "-round(-x) => round(x)",
                "fabs(roundeven(-x)) => fabs(rint(x))",
                "-ldexp(-x, n) => ldexp(x, n)"
            })
    void signsPassThroughRounding(String rule) {
        assertThat(atEachPrecision(rule)).allMatch(claim -> verdict(claim).holds());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x is double |= -fptrunc(-x to float) => fptrunc(x to float)",
                "x is float |= -fpext(-x to double) => fpext(x to double)",
                "x is double |= -fptrunc(-x * y to float) => fptrunc(x * y to float)",
                "x is float |= x % -y => x % y",
                "a is i8 && b is i8 |= sitofp(a to float) + sitofp(b) => sitofp(sext(a to i16) +[nsw] sext(b))",
                "a is i16 && b is i16 |= sitofp(a to float) - sitofp(b) => sitofp(sext(a to i32) -[nsw] sext(b))",
                "a is i32 && b is i32 |= sitofp(a to double) + sitofp(b) => sitofp(sext(a to i64) +[nsw] sext(b))",
                "a is i32 |= sitofp(a +[nsw] b to double) => sitofp(a) + sitofp(b)",
                "a is i32 && !sadd.overflow(a, b) |= sitofp(a to double) + sitofp(b) => sitofp(a +[nsw] b)",
                "a is i16 && !uadd.overflow(a, b) |= uitofp(a to float) + uitofp(b) => uitofp(a +[nuw] b)",
                "a is i16 && b is i8 |= sitofp(a to float) + uitofp(b) => sitofp(sext(a to i32) + zext(b))",
                "a is i32 |= uitofp(a & 255 to float) + 3.0 => uitofp((a & 255) + 3)",
                "a is i16 && b is i16 |= uitofp(a to float) * uitofp(b) => uitofp(zext(a to i32) *[nuw] zext(b))",
                "a is i8 && b is i8 |= uitofp(a to float) * uitofp(b) => sitofp(zext(a to i32) *[nsw] zext(b))",
                "a is i32 && b is i32 |= uitofp(a to double) * uitofp(b) => uitofp(zext(a to i64) * zext(b))",
                "a is i32 |= uitofp(a *[nuw] b to double) => uitofp(a) * uitofp(b)",
                "a is i16 && b is i16 |= sitofp(a to float) *[nsz] sitofp(b) => sitofp(sext(a to i32) *[nsw] sext(b))",
                "a is i32 && b is i32 |= sitofp(a to double) *[nsz] sitofp(b) => sitofp(sext(a to i64) *[nsw] sext(b))",
                "a is i16 && b is i8 && b != 0 |= sitofp(a to float) * uitofp(b) => sitofp(sext(a to i32) * zext(b))",
                "a is i32 && a != 0 && b != 0 && !smul.overflow(a, b)"
                        + " |= sitofp(a to double) * sitofp(b) => sitofp(a *[nsw] b)"
            })
    void holdsOfCastsAndConvertedIntegers(String rule) {
        Verdict verdict = verdict(claim(rule));
        assertThat(verdict.holds()).as(verdict.describe()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x is float |= -(x - y) => y - x",
                "x is float |= -x - y => -(x + y)",
                "x is float |= fabs(x * y) => fabs(x) * fabs(y)",
                "x is float |= x / y => y / x",
                "x is float |= (x + y) + z => x + (y + z)",
                "x is float |= -fma(x, y, z) => fma(-x, y, -z)",
                "x is float |= fma(x, y, z) => x * y + z",
                "x is float |= fma(x, y, 0.0) => x * y",
                "x is float |= -floor(-x * y) => floor(x * y)",
                "a is i8 && b is i8 |= sitofp(a to float) * sitofp(b) => sitofp(sext(a to i16) * sext(b))",
                "a is i8 |= sitofp(a to float) + sitofp(b) => sitofp(a + b)",
                "a is i32 |= sitofp(a +[nsw] b to float) => sitofp(a) + sitofp(b)"
            })
    void aWrongNeighbourIsRefuted(String rule) {
        assertThat(verdict(claim(rule)).kind()).isEqualTo(Verdict.Kind.INVALID);
    }
}
