package dev.foldsmith.solve;

import com.microsoft.z3.BitVecExpr;
import com.microsoft.z3.BitVecNum;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Model;
import com.microsoft.z3.Params;
import com.microsoft.z3.Status;
import com.microsoft.z3.Z3Exception;
import dev.foldsmith.clock.Deadline;
import dev.foldsmith.term.Expansion;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Asks Z3, in this process. Each query has a context of its own, so that no answer depends on earlier ones. */
final class Z3 {
    static final int STEPS_PER_MILLISECOND = 6000;
    static volatile int memoryMegabytes = 2048;

    private static final Set<Context> OPEN = new HashSet<>();

    private final Context z3;
    private final Map<Term, BitVecExpr> vectors = new HashMap<>();
    private final Map<Term, BoolExpr> truths = new HashMap<>();

    private Z3(Context z3) {
        this.z3 = z3;
    }

    static Answer satisfy(Term goal, Effort effort) {
        if (effort.work() == 0) {
            return Answer.UNDECIDED;
        }
        return inContext(context -> Optional.of(new Z3(context).solve(goal, effort)))
                .orElse(Answer.UNDECIDED);
    }

    /** What the work makes of a new context, or nothing where Z3 fails, as for lack of memory. */
    static <T> Optional<T> inContext(Function<Context, Optional<T>> work) {
        try (Context context = new Context()) {
            synchronized (OPEN) {
                OPEN.add(context);
            }
            try {
                return work.apply(context);
            } finally {
                synchronized (OPEN) {
                    OPEN.remove(context);
                }
            }
        } catch (Z3Exception _) {
            return Optional.empty();
        }
    }

    static void interrupt() {
        synchronized (OPEN) {
            OPEN.forEach(Context::interrupt);
        }
    }

    static void limit(Context z3, com.microsoft.z3.Solver solver, Effort effort) {
        Params limits = z3.mkParams();
        limits.add(
                "timeout", (int) Math.max(1, Deadline.in(effort.limitMillis()).millisLeft()));
        limits.add("rlimit", (int) Math.min(effort.work() * STEPS_PER_MILLISECOND, Integer.MAX_VALUE));
        limits.add("max_memory", memoryMegabytes);
        solver.setParameters(limits);
    }

    private Answer solve(Term goal, Effort effort) {
        com.microsoft.z3.Solver solver = z3.mkSolver(z3.mkTactic("qfbv"));
        solver.add(new BoolExpr[] {truth(goal)});
        limit(z3, solver, effort);
        Status status = solver.check();
        if (status != Status.SATISFIABLE) {
            return status == Status.UNSATISFIABLE ? Answer.NONE : Answer.UNDECIDED;
        }
        Model model = solver.getModel();
        Map<Term, BigInteger> values = new HashMap<>();
        Terms.variables(List.of(goal))
                .forEach(variable ->
                        values.put(variable, ((BitVecNum) model.eval(vector(variable), true)).getBigInteger()));
        Answer.Found found = new Answer.Found(values);
        if (found.evaluate(goal).signum() == 0) {
            throw new IllegalStateException("Z3's model does not replay in the evaluator");
        }
        return found;
    }

    private BoolExpr truth(Term term) {
        BoolExpr known = truths.get(term);
        if (known == null) {
            known = switch (term.kind()) {
                case NOT -> z3.mkNot(truth(term.arg(0)));
                case AND -> z3.mkAnd(new BoolExpr[] {truth(term.arg(0)), truth(term.arg(1))});
                case OR -> z3.mkOr(new BoolExpr[] {truth(term.arg(0)), truth(term.arg(1))});
                case XOR -> z3.mkXor(truth(term.arg(0)), truth(term.arg(1)));
                case ITE -> (BoolExpr) z3.mkITE(truth(term.arg(0)), truth(term.arg(1)), truth(term.arg(2)));
                case EQ -> z3.mkEq(vector(term.arg(0)), vector(term.arg(1)));
                case ULT -> z3.mkBVULT(vector(term.arg(0)), vector(term.arg(1)));
                case SLT -> z3.mkBVSLT(vector(term.arg(0)), vector(term.arg(1)));
                case UMULO -> z3.mkNot(z3.mkBVMulNoOverflow(vector(term.arg(0)), vector(term.arg(1)), false));
                case SMULO -> truth(Expansion.of(term));
                default -> z3.mkEq(vector(term), z3.mkBV(1, 1));
            };
            truths.put(term, known);
        }
        return known;
    }

    private BitVecExpr vector(Term term) {
        BitVecExpr known = vectors.get(term);
        if (known == null) {
            known = switch (term.kind()) {
                case CONSTANT -> z3.mkBV(term.value().toString(), term.width());
                case VARIABLE -> z3.mkBVConst("v" + term.id(), term.width());
                case EQ, ULT, SLT, UMULO, SMULO -> (BitVecExpr) z3.mkITE(truth(term), z3.mkBV(1, 1), z3.mkBV(0, 1));
                case ITE -> (BitVecExpr) z3.mkITE(truth(term.arg(0)), vector(term.arg(1)), vector(term.arg(2)));
                case CTPOP, CTLZ, CTTZ -> vector(Expansion.of(term));
                default -> operation(term, vector(term.arg(0)), vector(term.arg(term.arity() - 1)));
            };
            vectors.put(term, known);
            Deadline.check();
        }
        return known;
    }

    private BitVecExpr operation(Term term, BitVecExpr a, BitVecExpr b) {
        return switch (term.kind()) {
            case NOT -> z3.mkBVNot(a);
            case AND -> z3.mkBVAND(a, b);
            case OR -> z3.mkBVOR(a, b);
            case XOR -> z3.mkBVXOR(a, b);
            case ADD -> z3.mkBVAdd(a, b);
            case SUB -> z3.mkBVSub(a, b);
            case MUL -> z3.mkBVMul(a, b);
            case UDIV -> z3.mkBVUDiv(a, b);
            case UREM -> z3.mkBVURem(a, b);
            case SDIV -> z3.mkBVSDiv(a, b);
            case SREM -> z3.mkBVSRem(a, b);
            case SHL -> z3.mkBVSHL(a, b);
            case LSHR -> z3.mkBVLSHR(a, b);
            case ASHR -> z3.mkBVASHR(a, b);
            case SEXT -> z3.mkSignExt(term.width() - term.arg(0).width(), a);
            case EXTRACT -> z3.mkExtract(term.offset() + term.width() - 1, term.offset(), a);
            case CONCAT -> z3.mkConcat(a, b);
            default -> throw new IllegalStateException("no Z3 operation for " + term.kind());
        };
    }
}
