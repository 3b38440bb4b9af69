package dev.foldsmith.verify;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Type;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.ProofPrinter;
import dev.foldsmith.tool.ChildProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Asks Alive2's alive-tv. It gives no answer where the source is always undefined, but it accepts a source that is
 * always poison, so callers rule out vacuity themselves.
 */
final class AliveTv implements Verifier {
    private static final Pattern SOURCE = Pattern.compile("(?m)^define [^@\\n]*@src\\(");
    private static final Pattern TARGET = Pattern.compile("(?m)^define [^@\\n]*@tgt\\(");
    private static final long LEAST_UNDEF_MILLIS = 200;

    /** Most wrong pairs fail within so many iterations, and each one more makes the query much harder. */
    private static final int UNROLLED = 3;

    private final Path program;
    private final Verifier builtin;

    AliveTv(Path program, Verifier builtin) {
        this.program = program;
        this.builtin = builtin;
    }

    @Override
    public Verdict verify(Claim claim, Effort effort, boolean undef) {
        if (!OpenMask.in(claim.pair()).isEmpty()) {
            return MaskProof.verify(claim, effort, this, AliveReport.PROVER);
        }
        Verdict verdict = check(ProofPrinter.print(claim), effort, undef);
        if (verdict.kind() == Verdict.Kind.INVALID && hasUnreadMeaning(claim.pair())) {
            return new Verdict.Unknown(
                    "alive-tv: " + verdict.reason() + ", without a callee's body or aliasing metadata",
                    AliveReport.PROVER);
        } else if (!verdict.holds() || !isDisputed(claim.pair())) {
            return verdict;
        }
        Verdict byLangRef = builtin.verify(claim, effort, undef);
        return byLangRef.kind() == Verdict.Kind.VALID ? verdict : byLangRef;
    }

    /**
     * Whether the pair has anything of which Alive2 accepts more than LangRef does: memory, calls, attributes that it
     * skips, or the zeros of minnum and maxnum. Its proof then counts only beside the built-in verifier's.
     */
    private static boolean isDisputed(Pair pair) {
        return pair.scalarTypes().contains(Type.PTR)
                || Stream.of(Op.CALL, Op.MINNUM, Op.MAXNUM, Op.REDUCE_FMIN, Op.REDUCE_FMAX)
                        .anyMatch(pair::has)
                || pair.attributes().anyMatch(attributes -> !attributes.others().isEmpty());
    }

    private static boolean hasUnreadMeaning(Pair pair) {
        return pair.attributes()
                .flatMap(attributes -> attributes.others().stream())
                .anyMatch(each -> !each.isPremise());
    }

    /**
     * Checks the {@code @src}/{@code @tgt} pair of a module that Foldsmith printed: first without undef inputs, then,
     * if asked, with them. Both runs end within the effort's limit.
     */
    Verdict check(String plainIr, Effort effort, boolean undef) {
        if (!SOURCE.matcher(plainIr).find() || !TARGET.matcher(plainIr).find()) {
            // Given no pair, alive-tv would optimize the module and report on that.
            return new Verdict.Unsupported("there is no pair @src, @tgt", AliveReport.PROVER);
        }
        Deadline limit = Deadline.in(effort.limitMillis());
        boolean loops =
                plainIr.contains(" label %") && PairParser.parse(plainIr).hasLoop();
        Verdict defined = run(plainIr, effort.limitMillis(), effort.limitMillis(), false, loops);
        if (loops && !defined.isRefuted()) {
            return new Verdict.Unknown("alive-tv only unrolls a loop, which proves nothing", AliveReport.PROVER);
        }
        long left = limit.millisLeft();
        if (!undef || !defined.holds() || left <= 0) {
            return defined;
        }
        Verdict open = run(plainIr, Math.max(effort.work(), LEAST_UNDEF_MILLIS), left, true, false);
        if (open instanceof Verdict.Refuted(Counterexample example, String prover)) {
            return new Verdict.RefutedByUndef(example.withFailure("with undef: " + example.failure()), prover);
        }
        return new Verdict.Proved(open.holds(), AliveReport.PROVER);
    }

    private Verdict run(String plainIr, long queryMillis, long limitMillis, boolean undef, boolean loops) {
        List<String> arguments =
                new ArrayList<>(List.of("-fail-src-ub", "-smt-to=" + Math.min(queryMillis, Integer.MAX_VALUE)));
        if (!undef) {
            arguments.add("-disable-undef-input");
        }
        if (loops) {
            arguments.addAll(List.of("-src-unroll=" + UNROLLED, "-tgt-unroll=" + UNROLLED));
        }
        arguments.add("/dev/stdin");
        ChildProcess.Result result = ChildProcess.run(program, arguments, plainIr, Duration.ofMillis(limitMillis));
        Verdict said = AliveReport.read(result.output() + result.errors());
        return result.succeeded() || said.kind() == Verdict.Kind.UNSUPPORTED
                ? said
                : new Verdict.Unknown("alive-tv: " + result.failure(), AliveReport.PROVER);
    }
}
