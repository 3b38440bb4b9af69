package dev.foldsmith.export;

import dev.foldsmith.analysis.Forms;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Keeps a fold from rebuilding what it matched, which InstCombine would have it do for ever. That can happen where the
 * target has the source's shape, as where it only adds a flag or changes a constant.
 */
record ProgressCode(Fold fold, Names names, ConstantCode constants) {
    void write(Code checks) {
        difference(fold.root, fold.result())
                .ifPresent(differs -> checks.require(differs, "The result must differ from what was matched."));
    }

    /** When a value of the target is not the matched one over again. Empty where it never is. */
    private Optional<Expression> difference(Value matched, Value wanted) {
        Value built = fold.matched(wanted);
        if (built.equals(matched) || (built.isConstant() && Forms.isSameTree(matched, built))) {
            return Optional.of(Expression.of(false));
        } else if (!matched.type().equals(built.type())) {
            return ofType(matched, built);
        } else if (built.isConstant()) {
            return ofConstant(matched, built);
        } else if (built instanceof Variable input) {
            return matched.isConstant() || !(matched instanceof Variable)
                    ? Optional.empty()
                    : Optional.of(Expression.operator(names.of(matched) + " != " + names.of(input)));
        } else if (matched instanceof Instruction old
                && !old.isConstant()
                && built instanceof Instruction fresh
                && fold.created().contains(fresh)) {
            List<Set<Expression>> orders = Forms.of(fresh).stream()
                    .flatMap(form -> ofInstruction(old, form, fresh).stream())
                    .distinct()
                    .toList();
            return Optional.of(Expression.all(orders.stream()
                            .filter(ways ->
                                    orders.stream().noneMatch(other -> other != ways && ways.containsAll(other)))
                            .map(ways -> Expression.any(List.copyOf(ways)))
                            .toList()))
                    .filter(_ -> !orders.isEmpty());
        }
        return Optional.empty();
    }

    /** A width that only the target has is fixed, and the source may have just that one. */
    private Optional<Expression> ofType(Value matched, Value built) {
        boolean mayCoincide = matched instanceof Instruction old
                && built instanceof Instruction fresh
                && old.op() == fresh.op()
                && old.type() instanceof Type.Var
                && fresh.type() instanceof Type.Var
                && Graph.values(fold.nodes).stream()
                        .noneMatch(each -> each.type().equals(fresh.type()));
        return mayCoincide
                ? Optional.of(Expression.operator(names.type(matched.type()) + " != " + names.type(built.type())))
                : Optional.empty();
    }

    private Optional<Expression> ofConstant(Value matched, Value built) {
        if (!matched.isConstant()) {
            return Optional.of(matched)
                    .filter(Variable.class::isInstance)
                    .map(input -> Expression.operator(names.of(input) + " != %s", constants.constant(built)));
        } else if (matched instanceof Literal && built instanceof Literal) {
            return Optional.empty();
        }
        return Optional.of(
                matched.type().isInteger()
                        ? Expression.operator("%s != %s", constants.number(matched), constants.number(built))
                        : Expression.operator("%s != %s", constants.constant(matched), constants.constant(built)));
    }

    /**
     * The ways in which a new instruction may differ. Empty where it always does.
     *
     * @param form that instruction with its operands in one of their orders
     */
    private Optional<Set<Expression>> ofInstruction(Instruction old, Instruction form, Instruction fresh) {
        List<Flag> set = Stream.concat(
                        fresh.flags().stream(),
                        fold.carried.stream()
                                .filter(each -> each.receiver() == fresh)
                                .map(CarriedFlag::flag))
                .toList();
        // The matcher of a logical operation also takes the bitwise one.
        boolean respelled = old.op() == Op.SELECT
                && Logical.of(fold, old, names.home)
                        .filter(logical -> form.op() == (logical.isAnd() ? Op.AND : Op.OR))
                        .isPresent();
        List<Value> operands = respelled ? new Matchers(fold, names).operands(old) : old.operands();
        if ((!respelled && (old.op() != form.op() || !old.detail().equals(form.detail())))
                || operands.size() != form.operands().size()
                || !set.containsAll(old.flags())) {
            return Optional.empty();
        }
        Set<Expression> ways = new LinkedHashSet<>();
        for (int i = 0; i < operands.size(); i++) {
            Optional<Expression> operand = difference(operands.get(i), form.operand(i));
            if (operand.isEmpty()) {
                return Optional.empty();
            }
            operand.filter(each -> !each.text().equals("false")).ifPresent(ways::add);
        }
        if (respelled) {
            ways.add(Expression.of("isa<SelectInst>(" + names.of(old) + ")"));
            return Optional.of(ways);
        }
        FlagCode.of(fresh).stream()
                .filter(flag -> !old.has(flag))
                .forEach(flag -> ways.add(FlagCode.has(names, old, flag).not()));
        if (fresh.has(Flag.EDGE) && !old.has(Flag.EDGE)) {
            ways.add(Expression.of("match(" + names.as("CallBase", old) + "getArgOperand(1), m_Zero())"));
        }
        return Optional.of(ways);
    }
}
