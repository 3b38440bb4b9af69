package dev.foldsmith.discover;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.learn.Enumerator;
import dev.foldsmith.learn.Expr;
import dev.foldsmith.learn.Grammar;
import dev.foldsmith.learn.Operator;
import dev.foldsmith.loop.LoopPair;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Verifier;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for a loop-free form of a loop without effects: short expressions are enumerated, held to its runs, and then proved. */
final class LoopForms extends Grammar {
    private static final List<Op> BINARY = List.of(
            Op.ADD,
            Op.SUB,
            Op.MUL,
            Op.AND,
            Op.OR,
            Op.XOR,
            Op.SHL,
            Op.LSHR,
            Op.UMIN,
            Op.UMAX,
            Op.SMAX,
            Op.USUB_SAT,
            Op.UDIV,
            Op.UREM);
    private static final List<Op> UNARY = List.of(Op.CTPOP, Op.CTLZ, Op.CTTZ, Op.BITREVERSE, Op.BSWAP);

    /** The second level grows with the square of the leaves. */
    private static final int MAX_LITERALS = 5;

    /** Few runs may agree with many a wrong form, and each of those costs a proof. */
    private static final int MIN_EXAMPLES = 8;

    private static final int MAX_PROOFS = 4;

    /** A template adds one more, with a constant. A third level would take minutes. */
    private static final int MAX_OPERATIONS = 2;

    private final Function source;
    private final Layout layout;
    private final Examples all;
    private final Examples working;
    private final Goal goal;
    private final Estimate estimate = new Estimate(false, List.of());
    private final Map<String, Value> fitting = new LinkedHashMap<>();

    /** @throws Refusal where the loop is not arithmetic on integers of at most 64 bits */
    LoopForms(Function source, Layout layout) {
        super(1);
        Set<Type> types = new Pair(source, source, layout).scalarTypes();
        if (!types.stream().allMatch(type -> type instanceof Type.Int(int width) && width <= Long.SIZE)
                || !source.returnType().isInteger()
                || !source.variables().stream().allMatch(each -> each.type().isInteger())
                || source.writesMemory()) {
            throw Refusal.unsupported(0, "discovery for a loop that is not arithmetic on integers of at most 64 bits");
        }
        this.source = source;
        this.layout = layout;
        List<Example> rows = LoopPair.alone(source, layout).examples().stream()
                .map(run -> new Example(
                        run.inputs().stream().mapToLong(Long::longValue).toArray(), run.result()))
                .toList();
        this.all = new Examples(source.variables(), rows);
        this.working = all.with(rows.subList(0, Math.min(rows.size(), Long.SIZE / 2)));
        this.goal = new Goal(
                source.returnType(), IntStream.range(0, working.all.size()).toArray(), working.wanted, value -> value);
        source.variables().forEach(input -> leaves.add(Expr.leaf(input)));
        List<Type> used = Stream.concat(source.variables().stream().map(Variable::type), Stream.of(source.returnType()))
                .distinct()
                .toList();
        for (Type type : used) {
            BINARY.forEach(op -> add(Operator.binary(op, type)));
            UNARY.stream()
                    .filter(op -> type.bits() > 1 && (op != Op.BSWAP || type.bits() % Short.SIZE == 0))
                    .forEach(op -> add(Operator.unary(op, type, type)));
            used.forEach(other -> Operator.casts(type, other, Widths.NONE).forEach(this::add));
            Stream.concat(
                            Stream.of(Literal.of(type, 1), Literal.of(type, 0)),
                            Graph.all(Literal.class, source.instructions()).stream()
                                    .map(each -> Literal.of(type, each.value())))
                    .distinct()
                    .limit(MAX_LITERALS)
                    .forEach(literal -> leaves.add(Expr.leaf(literal)));
        }
    }

    /** The shortest form that is proved. */
    Optional<Pair> find(Verifier verifier, Effort effort) {
        Enumerator enumerator = new Enumerator(
                this,
                new Enumerator.Cost() {
                    @Override
                    public int of(Expr expr) {
                        return expr.cost();
                    }

                    @Override
                    public boolean isAffordable(int cost) {
                        return true;
                    }
                },
                List.of(working));
        Set<String> tried = new HashSet<>();
        for (int level = 0; level <= MAX_OPERATIONS && all.all.size() >= MIN_EXAMPLES; level++) {
            enumerator.level(level, this::offer);
            Optional<Pair> found = fitting.entrySet().stream()
                    .sorted(Comparator.comparingInt(
                            each -> Graph.instructions(each.getValue()).size() + estimate.of(each.getValue())))
                    .filter(each -> tried.size() < MAX_PROOFS && tried.add(each.getKey()))
                    .map(each -> new Pair(
                            source, Function.returning(source.parameters(), List.of(), each.getValue()), layout))
                    .filter(pair ->
                            verifier.verify(Claim.of(pair), effort, false).holds())
                    .findFirst();
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private void offer(Expr expr, long[] column) {
        for (ConstantTemplate template : ConstantTemplate.between(expr.type(), goal.type())) {
            for (Value guess : template.guesses(expr.value(), column, goal)) {
                if (goal.isMetBy(working.compute(guess)) && all.mismatch(guess).isEmpty()) {
                    fitting.putIfAbsent(Infix.print(guess), guess);
                }
            }
        }
    }
}
