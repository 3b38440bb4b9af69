package dev.foldsmith.solve;

import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Expr;
import com.microsoft.z3.IntNum;
import com.microsoft.z3.IntSort;
import com.microsoft.z3.Statistics;
import com.microsoft.z3.Status;
import dev.foldsmith.clock.Deadline;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Asks Z3 about a growing set of facts over unbounded integers. All its checks share one effort. */
public final class IntegerSolver {
    private final Context z3;
    private final com.microsoft.z3.Solver solver;
    private final Effort effort;
    private final Deadline limit;
    /** Z3 reuses the numbers of terms that are collected, and orders by them. Keeping all makes it repeat its answers. */
    private final List<Expr<?>> kept = new ArrayList<>();

    /** The result of a check. */
    public sealed interface Outcome {}

    /** The facts contradict each other, which is proved. */
    public record Contradiction() implements Outcome {}

    /** The effort is spent. */
    public record Spent() implements Outcome {}

    private IntegerSolver(Context z3, Effort effort) {
        this.z3 = z3;
        this.solver = z3.mkSimpleSolver();
        this.effort = effort;
        this.limit = Deadline.in(effort.limitMillis());
        Z3.limit(z3, solver, effort);
    }

    /** What the work makes of a new solver, or nothing where Z3 fails, as for lack of memory. */
    public static <T> Optional<T> session(Effort effort, Function<IntegerSolver, Optional<T>> work) {
        return Z3.inContext(context -> work.apply(new IntegerSolver(context, effort)));
    }

    public Int constant(BigInteger value) {
        return new Int(z3.mkInt(value.toString()));
    }

    public Int constant(long value) {
        return new Int(z3.mkInt(value));
    }

    public Truth constant(boolean value) {
        return new Truth(z3.mkBool(value));
    }

    public Int anyInt() {
        return new Int(z3.mkIntConst(z3.mkSymbol(kept.size())));
    }

    public Truth anyTruth() {
        return new Truth(z3.mkBoolConst(z3.mkSymbol(kept.size())));
    }

    public void assume(Truth fact) {
        solver.add(new BoolExpr[] {fact.term});
    }

    public Outcome check() {
        Statistics.Entry steps = solver.getStatistics().get("rlimit count");
        if (limit.hasPassed()
                || (steps != null
                        && Double.parseDouble(steps.getValueString())
                                > (double) effort.work() * Z3.STEPS_PER_MILLISECOND)) {
            return new Spent();
        }
        Status status = solver.check();
        return status == Status.SATISFIABLE
                ? new Model(solver.getModel())
                : status == Status.UNSATISFIABLE ? new Contradiction() : new Spent();
    }

    /** Values under which the facts hold. */
    public static final class Model implements Outcome {
        private final com.microsoft.z3.Model values;

        private Model(com.microsoft.z3.Model values) {
            this.values = values;
        }

        public BigInteger value(Int number) {
            return ((IntNum) values.eval(number.term, true)).getBigInteger();
        }

        public boolean holds(Truth truth) {
            return values.eval(truth.term, true).isTrue();
        }
    }

    /** A term whose value is an integer. */
    @SuppressWarnings("unchecked") // Z3 takes its operands as generic arrays.
    public final class Int {
        private final Expr<IntSort> term;

        private Int(Expr<IntSort> term) {
            this.term = term;
            kept.add(term);
        }

        public Int plus(Int other) {
            return new Int(z3.mkAdd(term, other.term));
        }

        public Int plus(long other) {
            return plus(constant(other));
        }

        public Int minus(Int other) {
            return new Int(z3.mkSub(term, other.term));
        }

        public Int times(Int other) {
            return new Int(z3.mkMul(term, other.term));
        }

        public Int times(long other) {
            return constant(other).times(this);
        }

        public Truth eq(Int other) {
            return new Truth(z3.mkEq(term, other.term));
        }

        public Truth eq(long other) {
            return eq(constant(other));
        }

        public Truth atLeast(Int other) {
            return new Truth(z3.mkGe(term, other.term));
        }

        public Truth atLeast(long other) {
            return atLeast(constant(other));
        }

        public Truth below(Int other) {
            return atLeast(other).not();
        }

        public Truth below(long other) {
            return atLeast(other).not();
        }
    }

    /** A formula. */
    public final class Truth {
        private final BoolExpr term;

        private Truth(BoolExpr term) {
            this.term = term;
            kept.add(term);
        }

        public Truth not() {
            return new Truth(z3.mkNot(term));
        }

        public Truth and(Truth other) {
            return new Truth(z3.mkAnd(new BoolExpr[] {term, other.term}));
        }

        public Truth or(Truth other) {
            return new Truth(z3.mkOr(new BoolExpr[] {term, other.term}));
        }

        public Truth implies(Truth other) {
            return new Truth(z3.mkImplies(term, other.term));
        }

        public Truth iff(Truth other) {
            return new Truth(z3.mkEq(term, other.term));
        }

        public Truth ite(Truth then, Truth otherwise) {
            return new Truth((BoolExpr) z3.mkITE(term, then.term, otherwise.term));
        }

        public Int ite(Int then, Int otherwise) {
            return new Int(z3.mkITE(term, then.term, otherwise.term));
        }
    }
}
