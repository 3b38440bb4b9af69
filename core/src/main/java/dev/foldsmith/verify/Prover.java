package dev.foldsmith.verify;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Freezes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Loops;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.parametric.WidthProver;
import dev.foldsmith.rule.ProofMethod;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.RuleFile;
import dev.foldsmith.semantics.Refinement;
import dev.foldsmith.solve.Answer;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.solve.Solver;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The one door to both verifiers. It remembers recent verdicts, since a search and its check ask the same questions. A
 * question that the deadline cuts short has no verdict at all. Threads may share it.
 */
public final class Prover implements Verifier {
    private static final int REMEMBERED = 2048;
    private static final Verifier BUILTIN = new BuiltinVerifier();

    private final Toolchain tools;
    private final Alive2 role;
    private final Map<String, Verdict> verdicts;
    private final Map<String, Optional<ProofMethod>> widthProofs;

    /** What alive-tv is asked. */
    public enum Alive2 {
        NOTHING,
        WHAT_STAYS_OPEN,
        EVERYTHING
    }

    /** A prover that asks the built-in verifier alone. */
    public Prover(Toolchain tools) {
        this(tools, Alive2.NOTHING, new ConcurrentHashMap<>(), new ConcurrentHashMap<>());
    }

    private Prover(
            Toolchain tools,
            Alive2 role,
            Map<String, Verdict> verdicts,
            Map<String, Optional<ProofMethod>> widthProofs) {
        this.tools = tools;
        this.role = role;
        this.verdicts = verdicts;
        this.widthProofs = widthProofs;
    }

    /** Drops all that is remembered, as after an interrupt that may have left a question open. */
    public void forget() {
        verdicts.clear();
        widthProofs.clear();
    }

    /** This prover and its memory, with another role for alive-tv. */
    public Prover asking(Alive2 other) {
        return new Prover(tools, other, verdicts, widthProofs);
    }

    @Override
    public Verdict verify(Claim claim, Effort effort, boolean undef) {
        if (role == Alive2.EVERYTHING) {
            AliveTv alive = alive().orElseThrow(() -> new Refusal(
                    Refusal.Kind.UNSUPPORTED, 0, "alive-tv was not found: put it on PATH or name it in ALIVE_TV"));
            return ask(AliveReport.PROVER, alive, claim, effort, undef);
        }
        Verdict verdict = ask(BuiltinVerifier.NAME, BUILTIN, claim, effort, undef);
        boolean open = verdict.kind() == Verdict.Kind.UNSUPPORTED
                || (verdict.kind() == Verdict.Kind.UNKNOWN && effort.work() >= Effort.LAST_RESORT.work());
        try {
            return (open ? alive() : Optional.<AliveTv>empty())
                    .map(alive -> ask(AliveReport.PROVER, alive, claim, effort, undef))
                    .filter(other -> other.holds() || other.isRefuted())
                    .orElse(verdict);
        } catch (Refusal _) {
            return verdict;
        }
    }

    /**
     * What proves the rule, undef aside, at all widths that its predicate and its typing admit. A vacuous rule counts as
     * proved.
     */
    public Optional<ProofMethod> proveEveryWidth(Rule rule, Effort effort) {
        if (!takesEveryWidth(rule)) {
            return Optional.empty();
        }
        String key = effort.work() + " " + rule.widthConditions() + RuleFile.body(rule);
        if (widthProofs.size() >= REMEMBERED) {
            widthProofs.clear();
        }
        Optional<ProofMethod> method =
                Optional.ofNullable(widthProofs.get(key)).orElseGet(() -> inTime(WidthProver.prove(rule, effort)));
        widthProofs.put(key, method);
        return method;
    }

    /** Whether a proof for every width is worth asking for. Where alive-tv is to prove everything, it is one width at a time. */
    public boolean takesEveryWidth(Rule rule) {
        return role != Alive2.EVERYTHING && rule.scalesIntegersOnly();
    }

    /** Whether a rule that is proved at every width is so for undef inputs too, and thus needs no freeze. */
    public boolean isUndefSafeAtEveryWidth(Rule proved) {
        return Freezes.exposed(proved.pair()).isEmpty() || inTime(UndefAtEveryWidth.holds(proved));
    }

    /** Whether some tests find an input that looks like a counterexample. It only tells which proof not to try. */
    public static boolean looksWrong(Claim claim) {
        try {
            return Solver.test(new Refinement(claim).suspect()) instanceof Answer.Found;
        } catch (Refusal _) {
            return false;
        }
    }

    /** What evaluation or decision diagrams say of the claim, undef aside. It needs no tool and no memory. */
    public static Verdict verifyPlainly(Claim claim) {
        return BUILTIN.verify(claim, Effort.WITHOUT_Z3, false);
    }

    /** Alive2's word on a printed pair, where it is installed and may be asked. The deadline is a time-out to it. */
    public Optional<Verdict> confirm(String plainIr, Effort effort) {
        return alive().map(alive -> alive.check(plainIr, effort, true));
    }

    /** Whether it is proved that the claim says nothing: no input meets the conditions and has a defined source. */
    public boolean isVacuous(Claim claim, Effort effort) {
        try {
            if (claim.pair().hasLoop()) {
                return LoopVerdicts.seemsVacuous(claim, effort);
            }
            Refinement refinement = new Refinement(claim);
            return Shortcuts.satisfy(refinement, refinement.defined(), effort) instanceof Answer.None;
        } catch (Refusal _) {
            return false;
        }
    }

    /**
     * Values of the symbolic constants for which the conditions hold and the source is sometimes defined. It needs no
     * tool and no memory, so those who only read or print a rule need no prover.
     */
    public static Optional<Map<Variable, Literal>> witness(Claim claim, Effort effort) {
        Refinement refinement = new Refinement(LoopVerdicts.start(claim));
        if (!(Solver.satisfy(refinement.defined(), effort) instanceof Answer.Found found)) {
            return Optional.empty();
        }
        Map<Variable, Literal> values = new LinkedHashMap<>();
        claim.pair().source().variables().stream()
                .filter(Variable::constant)
                .forEach(constant -> values.put(
                        constant,
                        Literal.ofBits(
                                constant.type(),
                                found.evaluate(
                                        refinement.input(constant).getFirst().bits()))));
        return Optional.of(values);
    }

    private Optional<AliveTv> alive() {
        return role == Alive2.NOTHING
                ? Optional.empty()
                : tools.find(Tool.ALIVE_TV).map(program -> new AliveTv(program, asking(Alive2.NOTHING)));
    }

    /** What stays open is remembered for its effort alone. How far undef is proved depends on the effort, so that is not. */
    private Verdict ask(String name, Verifier verifier, Claim claim, Effort effort, boolean undef) {
        Pair pair = claim.pair();
        if (undef && !Freezes.exposed(pair).isEmpty()) {
            return inTime(verifier.verify(claim, effort, true));
        }
        Function source = pair.source()
                .prepend(claim.conditions().stream().map(Instruction::assume).toList());
        // A counterexample names the inputs as they were given, and the printer renames some.
        List<String> inputs = source.variables().stream().map(Variable::name).toList();
        // So does an invariant name the blocks.
        List<String> labels = pair.hasLoop()
                ? Stream.of(source, pair.target())
                        .flatMap(each -> Loops.headers(each).stream())
                        .toList()
                : List.of();
        String key = name + claim.conditions().size() + inputs + labels + Printer.print(pair.withSource(source));
        Verdict verdict = verdicts.getOrDefault(key, verdicts.get(effort.work() + key));
        if (verdict == null) {
            verdict = inTime(verifier.verify(claim, effort, false));
            if (verdicts.size() >= REMEMBERED) {
                verdicts.clear();
            }
            verdicts.put(verdict.kind() == Verdict.Kind.UNKNOWN ? effort.work() + key : key, verdict);
        }
        return verdict;
    }

    private static <T> T inTime(T answer) {
        Deadline.check();
        return answer;
    }
}
