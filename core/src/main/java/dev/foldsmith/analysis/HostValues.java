package dev.foldsmith.analysis;

import dev.foldsmith.host.HostFunction;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.semantics.Folder;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells which values of a host function are constants, and which are the same. */
public final class HostValues {
    private static final int DEPTH = 5;
    private static final Set<Op> SHOWS_PAYLOAD = EnumSet.of(Op.BITCAST, Op.COPYSIGN, Op.IS_FPCLASS);

    public final HostFunction function;
    private final Map<String, Value> symbols;
    private @Nullable Known last;

    /** What is known after so many edits at a statement, and throughout its block if that has no assume. */
    private record Known(Statement place, int edits, List<Value> conditions) {
        boolean holdsAt(Statement other) {
            return other == place || (other.block == place.block && !other.block.hasAssumes());
        }
    }

    /** The symbols are the names that stand for symbolic constants, where the host is itself a rule's source. */
    public HostValues(HostFunction function, Map<String, Value> symbols) {
        this.function = function;
        this.symbols = symbols;
    }

    /**
     * The instruction behind a name, where it is understood. Any other value is its own definition. So is work on floats
     * where subnormals may be flushed or the environment may change: nothing that is known of floats holds there.
     */
    public Value definition(Value value) {
        Statement statement = function.statement(value);
        Instruction instruction = statement == null ? null : statement.instruction();
        return instruction == null || (!function.defaultFloats && worksOnFloats(instruction)) ? value : instruction;
    }

    private static boolean worksOnFloats(Instruction instruction) {
        return instruction.op().takesFloats() || instruction.type().scalar().isFloat();
    }

    /** The conditions that are true whenever a statement runs. Many rules ask at one place, so the last answer is kept. */
    public List<Value> knownAt(Statement place) {
        if (last == null || last.edits() != function.edits() || !last.holdsAt(place)) {
            last = new Known(place, function.edits(), List.copyOf(KnownConditions.at(place, this)));
        }
        return last.conditions();
    }

    /** The constant that a value is, also where instructions on literals compute it. */
    public @Nullable Value constant(Value value) {
        Statement statement = symbols.isEmpty() ? function.statement(value) : null;
        return statement == null || mayBeConstant(statement) ? constant(value, DEPTH) : null;
    }

    /** Whether a statement may give such a constant in a host without symbols, as far as shows without parsing. */
    public static boolean mayBeConstant(@Nullable Statement statement) {
        return mayBeConstant(statement, DEPTH);
    }

    private static boolean mayBeConstant(@Nullable Statement statement, int depth) {
        Op op = statement == null ? null : statement.apparentOp();
        if (statement == null || op == null || depth == 0 || !op.isPure()) {
            return false;
        }
        for (int i = 0; i < statement.localOperands(); i++) {
            if (!mayBeConstant(statement.source(i), depth - 1)) {
                return false;
            }
        }
        return true;
    }

    private @Nullable Value constant(Value value, int depth) {
        if (value instanceof Literal) {
            return value;
        } else if (value instanceof Variable variable && symbols.containsKey(variable.name())) {
            return symbols.get(variable.name());
        }
        Value whole = definition(value);
        if (depth == 0
                || !(whole instanceof Instruction instruction
                        ? isFoldable(instruction)
                        : whole instanceof Value.Aggregate)) {
            return null;
        }
        List<Value> parts = new ArrayList<>(0);
        for (Value operand : whole.operands()) {
            Value part = constant(operand, depth - 1);
            if (part == null) {
                return null;
            }
            parts.add(part);
        }
        if (!(whole instanceof Instruction instruction)) {
            return new Value.Aggregate(value.type(), parts);
        }
        Instruction onLiterals = instruction.withOperands(parts);
        Value result = fold(onLiterals);
        return result == null || FloatChoices.hasOtherResult(onLiterals, result) ? null : result;
    }

    private boolean isFoldable(Instruction instruction) {
        Op op = instruction.op();
        return op.isPure()
                && op != Op.GETELEMENTPTR
                && !(instruction.type().scalar() instanceof Type.Var)
                && (function.module.layout != null || op != Op.BITCAST);
    }

    /** The value of arithmetic on literals, or null where that is poison, undefined or disputed. */
    public @Nullable Value fold(Value expression) {
        List<Value> roots = List.of(expression);
        if (!Graph.variables(roots).isEmpty()
                || Graph.instructions(roots).stream().anyMatch(this::isDisputed)) {
            return null;
        }
        return evaluate(expression).orElse(null);
    }

    private Optional<Value> evaluate(Value expression) {
        return Folder.value(expression, Objects.requireNonNullElse(function.module.layout, Layout.DEFAULT));
    }

    private boolean isDisputed(Instruction instruction) {
        return FloatChoices.isDisputed(
                instruction, instruction.operands().stream().flatMap(operand -> evaluate(operand).stream()));
    }

    /** Whether the two are equal, or the same pure computation. Floats may yet be NaNs with different bits. */
    boolean same(Value one, Value other) {
        return same(one, other, true, DEPTH);
    }

    /**
     * Whether a value may take the place of a copy that a match's root reads. A copy that picks the bits of a NaN may be
     * taken to pick the same ones, but only where nothing else sees them.
     */
    public boolean mayStandFor(Value one, Value copy, Statement root) {
        return one.equals(copy) || (same(one, copy) && (!picksPayload(copy, DEPTH) || isPrivateCopy(one, copy, root)));
    }

    private boolean picksPayload(Value value, int depth) {
        return value.type().leaves().stream().anyMatch(Type::isFloat)
                && definition(value) instanceof Instruction instruction
                && instruction.op().isPure()
                && (depth == 0
                        || FloatChoices.picksPayload(instruction)
                        || instruction.operands().stream().anyMatch(operand -> picksPayload(operand, depth - 1)));
    }

    private boolean isPrivateCopy(Value one, Value copy, Statement root) {
        Statement each = function.statement(copy);
        for (int i = 0; each != null && each != root && i < DEPTH; i++) {
            Set<Statement> users = function.users(each);
            boolean onlyUser = users.size() == 1
                    && each.block == root.block
                    && each.is(known -> known.op().isPure());
            each = onlyUser ? users.iterator().next() : null;
        }
        return each == root
                && definition(copy).operands().stream()
                        .allMatch(operand ->
                                definition(one).operands().contains(operand) || !picksPayload(operand, DEPTH));
    }

    /** Whether the two are equal wherever neither is poison. */
    boolean sameUnlessPoison(Value one, Value other) {
        return same(one, other, false, DEPTH);
    }

    private boolean same(Value one, Value other, boolean exactly, int depth) {
        if (one.equals(other)) {
            return true;
        } else if (depth == 0 || !one.type().equals(other.type())) {
            return false;
        } else if (one.isConstant() || other.isConstant()) {
            Value constant = constant(one);
            return constant != null && constant.equals(constant(other));
        }
        return definition(one) instanceof Instruction first
                && definition(other) instanceof Instruction second
                && first.op().isPure()
                && !FloatChoices.picksValue(first)
                && !FloatChoices.picksValue(second)
                && alike(first, second, exactly, depth);
    }

    /** Whether two instructions have the same operation, flags and operands, commuted or not. */
    public boolean identical(Instruction one, Instruction other) {
        return alike(one, other, true, DEPTH);
    }

    private boolean alike(Instruction one, Instruction other, boolean exactly, int depth) {
        if (one.op() != other.op()
                || !one.type().equals(other.type())
                || one.operands().size() != other.operands().size()) {
            return false;
        }
        boolean flagsCount = exactly || one.type().scalar().isFloat();
        if (flagsCount && !one.flags().equals(other.flags())) {
            return false;
        }
        for (Instruction form : Forms.of(other)) {
            boolean equal = form.detail().equals(one.detail()) && (!flagsCount || haveSameAttributes(one, form));
            for (int i = 0; equal && i < one.operands().size(); i++) {
                Value operand = one.operand(i);
                equal = (SHOWS_PAYLOAD.contains(one.op()) && picksPayload(operand, DEPTH))
                        ? operand.equals(form.operand(i))
                        : same(operand, form.operand(i), exactly, depth - 1);
            }
            if (equal) {
                return true;
            }
        }
        return false;
    }

    private static boolean haveSameAttributes(Instruction one, Instruction other) {
        for (int i = -1; i < one.operands().size(); i++) {
            if (!one.operandAttributes(i).equals(other.operandAttributes(i))) {
                return false;
            }
        }
        return true;
    }
}
