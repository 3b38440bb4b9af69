package dev.foldsmith.verify;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.ProofPrinter;
import dev.foldsmith.tool.ChildProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Asks Alive2's alive-tv. It gives no answer where the source is always undefined, but it accepts a source that is
 * always poison, so callers rule out vacuity themselves.
 */
public final class AliveTv implements Verifier {
    private static final Pattern SOURCE = Pattern.compile("(?m)^define [^@\\n]*@src\\(");
    private static final Pattern TARGET = Pattern.compile("(?m)^define [^@\\n]*@tgt\\(");
    private static final long LEAST_UNDEF_MILLIS = 200;

    private final Path program;

    public AliveTv(Path program) {
        this.program = program;
    }

    @Override
    public Verdict verify(Claim claim, Effort effort, boolean undef) {
        return OpenMask.in(claim.pair()).isEmpty()
                ? check(ProofPrinter.print(claim), effort, undef)
                : MaskProof.verify(claim, effort, this, AliveReport.PROVER);
    }

    /**
     * Checks the {@code @src}/{@code @tgt} pair of a module that Foldsmith printed: first without undef inputs, then,
     * if asked, with them. Both runs end within the effort's limit.
     */
    public Verdict check(String plainIr, Effort effort, boolean undef) {
        if (!SOURCE.matcher(plainIr).find() || !TARGET.matcher(plainIr).find()) {
            // Given no pair, alive-tv would optimize the module and report on that.
            return Verdict.of(Verdict.Kind.UNSUPPORTED, "there is no pair @src, @tgt", AliveReport.PROVER);
        }
        long start = System.nanoTime();
        Verdict defined = run(plainIr, effort.limitMillis(), effort.limitMillis(), false);
        long left = effort.millisLeft(start);
        if (!undef || !defined.holds() || left <= 0) {
            return defined;
        }
        Verdict open = run(plainIr, Math.max(effort.work(), LEAST_UNDEF_MILLIS), left, true);
        return open.holds()
                ? Verdict.of(Verdict.Kind.VALID, "", AliveReport.PROVER)
                : open.kind() == Verdict.Kind.INVALID
                        ? Verdict.of(defined.kind(), "with undef: " + open.describe(), AliveReport.PROVER)
                        : defined;
    }

    private Verdict run(String plainIr, long queryMillis, long limitMillis, boolean undef) {
        List<String> arguments =
                new ArrayList<>(List.of("-fail-src-ub", "-smt-to=" + Math.min(queryMillis, Integer.MAX_VALUE)));
        if (!undef) {
            arguments.add("-disable-undef-input");
        }
        arguments.add("/dev/stdin");
        ChildProcess.Result result = ChildProcess.run(program, arguments, plainIr, Duration.ofMillis(limitMillis));
        Verdict said = AliveReport.read(result.output() + result.errors());
        return result.succeeded() || said.kind() == Verdict.Kind.UNSUPPORTED
                ? said
                : Verdict.of(Verdict.Kind.UNKNOWN, "alive-tv: " + result.failure(), AliveReport.PROVER);
    }
}
