package dev.foldsmith.analysis;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.host.GraphHost;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.semantics.Folder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever the analysis claims of random functions must be true of every run that {@link Folder} evaluates. */
class AnalysisPropertyTest {
    private static final List<Op> BINARY = List.of(
            Op.ADD,
            Op.SUB,
            Op.MUL,
            Op.UDIV,
            Op.SDIV,
            Op.UREM,
            Op.SREM,
            Op.SHL,
            Op.LSHR,
            Op.ASHR,
            Op.AND,
            Op.AND,
            Op.OR,
            Op.XOR,
            Op.UMIN,
            Op.UMAX,
            Op.SMIN,
            Op.SMAX,
            Op.UADD_SAT,
            Op.USUB_SAT);
    private static final List<Op> UNARY = List.of(Op.ABS, Op.CTPOP, Op.CTLZ, Op.CTTZ, Op.BITREVERSE);
    private static final List<Double> FLOATS = List.of(
            0.0,
            -0.0,
            1.0,
            -1.0,
            0x1p-24,
            -0x1p-24,
            0x1p-14,
            65504.0,
            -65504.0,
            Double.NaN,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY);

    private final Random random = new Random(20_270_102);

    private <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private Instruction flagged(Instruction instruction) {
        return instruction.withFlags(instruction.allowedFlags().stream()
                .sorted()
                .filter(flag -> !Flag.APPROXIMATE.contains(flag) && random.nextInt(4) == 0)
                .collect(Collectors.toSet()));
    }

    private Instruction compare(Value left, Value right) {
        return Instruction.compare(
                pick(Stream.of(Relation.values())
                        .filter(each -> each.isFloat() == left.type().isFloat())
                        .toList()),
                left,
                right);
    }

    private Value integer(List<Value> pool) {
        return random.nextInt(3) == 0 ? Literal.of(pool.getFirst().type(), random.nextInt(32)) : pick(pool);
    }

    private Instruction step(List<Value> pool) {
        Value value = pick(pool);
        Type type = value.type();
        return flagged(
                switch (random.nextInt(10)) {
                    case 0 -> Instruction.of(pick(UNARY), value);
                    case 1 -> Instruction.of(Op.SELECT, compare(value, integer(pool)), integer(pool), integer(pool));
                    case 2 ->
                        Instruction.cast(
                                pick(List.of(Op.ZEXT, Op.SEXT)),
                                flagged(Instruction.cast(
                                        Op.TRUNC, value, new Type.Int(1 + random.nextInt(type.bits() - 1)))),
                                type);
                    case 3 -> Instruction.of(pick(BINARY), integer(pool), value);
                    default -> Instruction.of(pick(BINARY), value, integer(pool));
                });
    }

    /** Calls the check with the analysis at the return of a function that assumes one condition, and the returned name. */
    private static void analyse(
            List<Variable> inputs, Value assumed, Value result, java.util.function.BiConsumer<Analysis, Value> check) {
        Function function = Function.returning(
                inputs.stream().map(Parameter::of).toList(), List.of(Instruction.assume(assumed)), result);
        HostValues values = new HostValues(new GraphHost(function, Layout.DEFAULT).function, Map.of());
        Statement ret = values.function.backwards().getFirst();
        check.accept(
                new Analysis(values, KnownConditions.at(ret, values)),
                requireNonNull(ret.instruction()).operand(0));
    }

    private static Optional<Literal> run(Value assumed, Value result, Map<Variable, Literal> inputs) {
        Substitution bound = Substitution.of(inputs);
        return Folder.value(bound.apply(assumed), Layout.DEFAULT)
                .filter(Literal.TRUE::equals)
                .flatMap(_ -> Folder.value(bound.apply(result), Layout.DEFAULT))
                .map(Literal.class::cast);
    }

    @Test
    void integerFactsHoldForEveryInput() {
        int[] informative = {0};
        for (int round = 0; round < 1500; round++) {
            Type type = new Type.Int(2 + random.nextInt(3));
            Variable x = Variable.value("x", type);
            Variable y = Variable.value("y", type);
            List<Value> pool = new ArrayList<>(List.of(x, y));
            for (int i = 0; i < 4; i++) {
                pool.add(step(pool));
            }
            Value assumed = round % 3 == 0 ? Literal.TRUE : compare(pick(pool), integer(pool));
            Value result = round % 4 == 0 ? compare(pick(pool), integer(pool)) : pool.getLast();
            analyse(List.of(x, y), assumed, result, (analysis, name) -> {
                Bits bits = analysis.bits(name);
                informative[0] += bits.equals(Bits.any(bits.width())) ? 0 : 1;
                for (int i = 0; i < 1 << (2 * type.bits()); i++) {
                    run(assumed, result, Map.of(x, Literal.of(type, i), y, Literal.of(type, i >> type.bits())))
                            .ifPresent(value -> assertThat(admits(bits, value))
                                    .as(() -> Infix.print(result) + " given " + Infix.print(assumed) + " is " + value
                                            + ", not " + bits)
                                    .isTrue());
                }
            });
        }
        assertThat(informative[0]).isGreaterThan(500);
    }

    private static boolean admits(Bits bits, Literal value) {
        Bits exact = Bits.exactly(bits.width(), value.value());
        return bits.or(exact).equals(bits);
    }

    @Test
    void floatFactsHoldForEdgeValues() {
        Variable x = Variable.value("x", Type.HALF);
        for (int round = 0; round < 600; round++) {
            Value literal = Literal.real(Type.HALF, pick(FLOATS));
            Value shaped = pick(List.of(
                    x,
                    flagged(Instruction.of(Op.FABS, x)),
                    flagged(Instruction.of(Op.FNEG, x)),
                    Instruction.of(Op.SQRT, x),
                    Instruction.of(Op.COPYSIGN, x, literal)));
            Value assumed =
                    compare(pick(List.of(x, Instruction.of(Op.FABS, x))), Literal.real(Type.HALF, pick(FLOATS)));
            Value result =
                    pick(List.of(shaped, Instruction.cast(Op.FPEXT, shaped, Type.FLOAT), compare(shaped, literal)));
            analyse(
                    List.of(x),
                    assumed,
                    result,
                    (analysis, name) -> FLOATS.forEach(input -> run(
                                    assumed, result, Map.of(x, Literal.real(Type.HALF, input)))
                            .ifPresent(value -> assertThat(
                                            value.type().isFloat()
                                                    ? (analysis.classes(name) & FloatClasses.of(value)) != 0
                                                    : admits(analysis.bits(name), value))
                                    .as(() -> Infix.print(result) + " given " + Infix.print(assumed) + " at " + input)
                                    .isTrue())));
        }
    }
}
