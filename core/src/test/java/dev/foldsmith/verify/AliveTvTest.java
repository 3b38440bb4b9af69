package dev.foldsmith.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.foldsmith.IrFile;
import dev.foldsmith.clock.Deadline;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Verdict.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The recordings are what the real program printed, under the options that the adapter gives it. */
class AliveTvTest {
    private static final Effort AMPLE = new Effort(60_000, 120_000);
    private static final Claim DOUBLING = claim("mul i8 %x, 2", "add i8 %x, %x");

    @TempDir
    Path folder;

    private static Claim claim(String source, String target) {
        return Claim.of(PairParser.parse("define i8 @src(i8 %x) {\n%r = " + source
                + "\nret i8 %r\n}\ndefine i8 @tgt(i8 %x) {\n%r = " + target + "\nret i8 %r\n}"));
    }

    private static String recording(String name) throws IOException {
        try (InputStream in = AliveTvTest.class.getResourceAsStream("alive-tv/" + name + ".txt")) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private AliveTv script(String body) throws IOException {
        Path program = Files.writeString(folder.resolve("alive-tv"), "#!/bin/sh\n" + body + "\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        return new AliveTv(program, new BuiltinVerifier());
    }

    private AliveTv replaying(String withoutUndef, String withUndef) throws IOException {
        Files.writeString(folder.resolve("without"), recording(withoutUndef));
        Files.writeString(folder.resolve("with"), recording(withUndef));
        int status = withoutUndef.equals("untranslatable") || withoutUndef.equals("ill-typed") ? 1 : 0;
        return script(
                "cd \"${0%/*}\"; case \"$*\" in -fail-src-ub*-disable-undef-input*) cat without;; -fail-src-ub*) cat with;; esac; exit "
                        + status);
    }

    @ParameterizedTest
    @CsvSource({
        "proved, proved, VALID",
        "proved, refuted-by-undef, VALID_NOUNDEF",
        "proved, timeout, VALID_NOUNDEF",
        "refuted, proved, INVALID",
        "timeout, proved, UNKNOWN",
        "approximated, proved, UNKNOWN",
        "always-undefined, proved, UNKNOWN",
        "untranslatable, proved, UNSUPPORTED",
        "ill-typed, proved, UNSUPPORTED"
    })
    void readsEachKindOfAnswer(String withoutUndef, String withUndef, Kind expected) throws IOException {
        assertThat(replaying(withoutUndef, withUndef)
                        .verify(DOUBLING, AMPLE, true)
                        .kind())
                .isEqualTo(expected);
    }

    @Test
    void claimsNothingOfUndefUnlessAsked() throws IOException {
        assertThat(replaying("proved", "proved").verify(DOUBLING, AMPLE, false).kind())
                .isEqualTo(Kind.VALID_NOUNDEF);
    }

    @Test
    void readsCounterexamples() throws IOException {
        assertThat(AliveReport.read(recording("refuted")).describe())
                .isEqualTo("target is more poisonous than source for %x = -128: source = 127, target = poison");
        assertThat(AliveReport.read(recording("refuted-float"))
                        .counterexample()
                        .orElseThrow()
                        .valueOf(Variable.value("x", Type.FLOAT)))
                .contains(Literal.real(Type.FLOAT, -0.0));
    }

    @Test
    void aTextWithoutAPairIsNotSent() throws IOException {
        assertThat(replaying("proved", "proved")
                        .check("define i8 @f() {\nret i8 0\n}", AMPLE, true)
                        .kind())
                .isEqualTo(Kind.UNSUPPORTED);
    }

    @Test
    void silenceACrashAndAHangProveNothing() throws IOException {
        assertThat(script("true").verify(DOUBLING, AMPLE, true).kind()).isEqualTo(Kind.UNKNOWN);
        assertThat(script("echo '=>'; echo 'Transformation seems to be correct!'; exit 139")
                        .verify(DOUBLING, AMPLE, true)
                        .kind())
                .isEqualTo(Kind.UNKNOWN);
        assertThat(script("exec sleep 1000")
                        .verify(DOUBLING, new Effort(10, 100), true)
                        .reason())
                .contains("timed out");
    }

    @Test
    void theRealProgramAnswersAsRecorded() {
        Optional<Path> program = Toolchain.discover().find(Tool.ALIVE_TV);
        assumeTrue(program.isPresent(), "alive-tv is not installed");
        AliveTv alive = new AliveTv(program.orElseThrow(), new BuiltinVerifier());
        assertThat(alive.verify(DOUBLING, AMPLE, true).kind()).isEqualTo(Kind.VALID_NOUNDEF);
        assertThat(alive.verify(claim("mul i8 %x, 2", "shl i8 %x, 1"), AMPLE, true)
                        .kind())
                .isEqualTo(Kind.VALID);
        assertThat(alive.verify(claim("sub i8 %x, 1", "sub nsw i8 %x, 1"), AMPLE, true)
                        .counterexample())
                .isEqualTo(Map.of("%x", "-128"));
        assertThat(alive.verify(claim("urem i8 %x, 0", "add i8 %x, 1"), AMPLE, true)
                        .holds())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "globals/declared-may-be-larger, UNKNOWN",
        "globals/unnamed-constants-may-merge, UNKNOWN",
        "calls/new-object-at-an-old-address, UNKNOWN",
        "memory/stored-back, UNKNOWN",
        "floats/maxnum-orders-zeros, UNKNOWN",
        "attributes/unknown-string, UNSUPPORTED",
        "memory/stores-widened, VALID"
    })
    void aProofOfWhatLangRefReadsOtherwiseNeedsTheBuiltinOneToo(String pair, Kind expected) throws IOException {
        Claim claim = Claim.of(IrFile.read("verify/pairs/" + pair).pair());
        replaying("proved", "proved");
        Prover prover = new Prover(Toolchain.discover().with(Tool.ALIVE_TV, folder.resolve("alive-tv")));
        for (Prover.Alive2 role : Prover.Alive2.values()) {
            Verdict verdict = prover.asking(role).verify(claim, AMPLE, true);
            assertThat(verdict.holds() ? Kind.VALID : verdict.kind()).isEqualTo(expected);
        }
    }

    @Test
    void aProofThatTheDeadlineCutsShortIsNeitherAVerdictNorRemembered() throws IOException {
        script("exec sleep 86398");
        Prover prover = new Prover(Toolchain.discover().with(Tool.ALIVE_TV, folder.resolve("alive-tv")))
                .asking(Prover.Alive2.EVERYTHING);
        assertThat(Deadline.in(50).run(() -> prover.verify(DOUBLING, AMPLE, false)))
                .isEmpty();
        replaying("proved", "proved");
        assertThat(prover.verify(DOUBLING, AMPLE, false).holds()).isTrue();
    }
}
