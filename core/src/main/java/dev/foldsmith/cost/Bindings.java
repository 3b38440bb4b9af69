package dev.foldsmith.cost;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.semantics.Folder;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/** A rule as a compiler would meet it: at its instance's widths, with its constants bound and folded. */
final class Bindings {
    private static final int SAMPLES = 3;
    private static final int TRIES = 48;

    private final Claim claim;
    private final List<Variable> constants = new ArrayList<>();
    private final Map<Value, Value> own = new HashMap<>();

    Bindings(Rule rule) {
        claim = rule.atInstance().substitute(OpenMask.asInInstance());
        for (Variable variable : claim.pair().source().variables()) {
            Literal bound = variable.constant() ? rule.binding().get(variable.name()) : null;
            if (bound == null) {
                // Names by position let equal functions of different rules share their measurement.
                own.put(variable, Variable.value("a" + (own.size() - constants.size()), variable.type()));
            } else {
                constants.add(variable);
                own.put(
                        variable,
                        Value.Aggregate.splat(
                                variable.type(), new Literal(variable.type().scalar(), bound.value())));
            }
        }
    }

    /** The functions with the instance's constants. */
    Pair own() {
        return bind(own);
    }

    /** The functions with a few other constants that the rule accepts and that fold, the same each time. */
    List<Pair> samples() {
        List<Pair> samples = new ArrayList<>();
        Set<Map<Value, Value>> seen = new HashSet<>(Set.of(own));
        Random random = new Random(1);
        for (int i = 0; i < TRIES && samples.size() < SAMPLES && !constants.isEmpty(); i++) {
            Map<Value, Value> binding = vary(random, i % 2 == 0);
            if (seen.add(binding) && isAccepted(binding)) {
                Pair sample = bind(binding);
                if (sample.instructions().stream().noneMatch(Instruction::isConstant)
                        && !sample.source().has(Bindings::dividesByLeast)) {
                    samples.add(sample);
                }
            }
        }
        return samples;
    }

    /** The compiler has made a comparison of that before the rule could match. */
    private static boolean dividesByLeast(Instruction division) {
        return division.op() == Op.SDIV
                && division.operand(1).isConstant()
                && Graph.all(Literal.class, List.of(division.operand(1))).stream()
                        .anyMatch(divisor -> divisor.value().negate().bitLength()
                                == divisor.type().bits());
    }

    /** Changes all constants alike, which keeps many relations between them, or changes only one. */
    private Map<Value, Value> vary(Random random, boolean all) {
        int kind = random.nextInt(5);
        int step = 1 + random.nextInt(3);
        Map<Value, Value> binding = new HashMap<>(own);
        for (Variable constant : all ? constants : List.of(constants.get(random.nextInt(constants.size())))) {
            for (Literal literal : Graph.all(Literal.class, List.of(binding.getOrDefault(constant, constant)))) {
                binding.put(constant, Value.Aggregate.splat(constant.type(), vary(literal, kind, step)));
            }
        }
        return binding;
    }

    /** Never gives 0, 1 or -1, which the compiler would have folded away before the rule could match. */
    private static Literal vary(Literal literal, int kind, int step) {
        BigInteger value = literal.value();
        BigInteger delta = BigInteger.valueOf(step);
        Literal varied = literal.type().isFloat()
                ? Literal.real(
                        literal.type(),
                        kind < 2 ? literal.real() + step : Math.scalb(literal.real(), kind == 2 ? -step : step))
                : Literal.of(
                        literal.type(),
                        switch (kind) {
                            case 0 -> value.add(delta);
                            case 1 -> value.subtract(delta);
                            case 2 -> value.shiftRight(step);
                            case 3 -> value.shiftLeft(step);
                            default -> value.add(BigInteger.ONE).shiftLeft(step).subtract(BigInteger.ONE);
                        });
        return varied.is(0) || varied.is(1) || varied.is(-1) ? literal : varied;
    }

    /** Conditions on values are left to the compiler's analyses, and count as met. */
    private boolean isAccepted(Map<Value, Value> binding) {
        Claim bound = claim.substitute(Substitution.of(binding));
        Layout layout = bound.pair().layout();
        return bound.conditions().stream()
                        .filter(Value::isConstant)
                        .allMatch(condition -> Folder.value(condition, layout).equals(Optional.of(Literal.TRUE)))
                && bound.pair().instructions().stream().allMatch(this::isDefined);
    }

    private boolean isDefined(Instruction instruction) {
        List<Value> in = instruction.operands();
        return switch (instruction.op()) {
            case SHL, LSHR, ASHR -> !(in.get(1) instanceof Literal amount) || isBelowWidth(amount);
            case SWITCH -> Set.copyOf(in).size() == in.size();
            default -> true;
        };
    }

    private static boolean isBelowWidth(Literal amount) {
        BigInteger width = BigInteger.valueOf(amount.type().bits());
        return amount.bits().compareTo(width) < 0;
    }

    private Pair bind(Map<Value, Value> binding) {
        Pair bound = claim.pair().map(Substitution.of(binding)::apply).map(Substitution.constantsRight()::apply);
        return bound.map(function ->
                Folder.function(function.withoutAssumes(), bound.layout()).withoutDeadCode());
    }
}
