package dev.foldsmith.search;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Loops;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.solve.Effort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Generalizes the constants of a rule with a loop. Those that are the width follow it, and one that the target repeats or only
 * adds to its result becomes symbolic: a count of ones that starts at 0 becomes {@code ctpop(x) + C1}.
 */
public final class LoopConstants {
    /** Each costs a few proofs. */
    private static final int MAX_SLOTS = 10;

    private LoopConstants() {}

    /** A literal operand. */
    private record Slot(Instruction user, int index) {
        Literal literal() {
            return (Literal) user.operand(index);
        }
    }

    public static List<Candidate> propose(Rule start, Search search) {
        List<String> changes = new ArrayList<>();
        Rule rule = start;
        for (boolean ofInputsToo : List.of(true, false)) {
            Rule plain = withoutAttributes(start, ofInputsToo);
            if (!plain.id().equals(start.id()) && holds(plain, plain.instanceWidths(), search)) {
                rule = plain;
                changes.add("dropped attributes");
                break;
            }
        }
        Widths half = rule.instanceWidths().halved();
        Widths twice = rule.instanceWidths().map(type -> new Type.Int(2 * type.bits()));
        Rule written = rule;
        Rule sized = inTermsOfWidth(rule);
        if (!sized.id().equals(rule.id())
                && Stream.of(half, twice)
                        .anyMatch(other -> other.largest() <= Long.SIZE
                                && holds(sized, other, search)
                                && !holds(written, other, search))) {
            rule = sized;
            changes.add("wrote the constants in terms of the width");
        }
        for (int slot = Math.min(slots(rule).size(), MAX_SLOTS) - 1; slot >= 0; slot--) {
            Slot chosen = slots(rule).get(slot);
            Optional<Rule> freer = symbolized(rule, chosen)
                    .filter(each -> holds(each, each.instanceWidths(), search))
                    .findFirst();
            if (freer.isPresent()) {
                rule = freer.get();
                changes.add(Infix.print(chosen.literal()) + " became a constant");
                slot = Math.min(slot, slots(rule).size());
            }
        }
        return changes.isEmpty() ? List.of() : List.of(new Candidate(rule.tidied(), String.join(", ", changes)));
    }

    private static boolean holds(Rule rule, Widths widths, Search search) {
        return search.inTime(() -> rule.at(widths)
                        .filter(claim -> search.prover()
                                .verify(claim, Effort.MODEST, false)
                                .holds()))
                .isPresent();
    }

    /** A range is of one width. */
    private static Rule withoutAttributes(Rule rule, boolean ofInputsToo) {
        return rule.withPair(rule.pair()
                .map(function -> Substitution.ofInstructions(each -> each.withAttributes(List.of()))
                        .apply(function)
                        .withReturnAttributes(Attributes.NONE.withOthers(function.returnAttributes().others().stream()
                                .filter(each -> !ofInputsToo && Loops.isAboutEnding(each))
                                .toList()))
                        .withParameters(
                                ofInputsToo
                                        ? Parameter.withoutAttributes(function.parameters())
                                        : function.parameters())));
    }

    /** The width is that of the first input, whatever type a counter has. */
    private static Rule inTermsOfWidth(Rule rule) {
        Type word = rule.source().variables().stream()
                .map(Variable::type)
                .findFirst()
                .orElse(Type.BOOL);
        Type concrete = rule.instanceWidths().resolve(word);
        return rule.withClaim(rule.claim().substitute(Substitution.each((_, value) -> {
            if (!(value instanceof Literal literal
                    && literal.type() instanceof Type.Var type
                    && word instanceof Type.Var)) {
                return value;
            }
            Type own = rule.instanceWidths().resolve(type);
            Literal number = new Literal(own, literal.value());
            return number.is(concrete.bits() - 1)
                    ? Instruction.of(Op.SUB, new Value.Sized(Value.Sized.Kind.WIDTH, word, type), Literal.of(type, 1))
                    : Arrays.stream(Value.Sized.Kind.values())
                            .filter(kind -> new Value.Sized(kind, concrete, own)
                                    .resolve()
                                    .equals(number))
                            .<Value>map(kind -> new Value.Sized(kind, word, type))
                            .findFirst()
                            .orElse(value);
        })));
    }

    private static List<Slot> slots(Rule rule) {
        return rule
                .source()
                .instructions(each ->
                        !each.isConstant() && each.op() != Op.SWITCH && (each.op() != Op.PHI || isCarried(each, rule)))
                .stream()
                .flatMap(user -> IntStream.range(0, user.operands().size())
                        .filter(i -> user.operand(i) instanceof Literal literal && literal.type() instanceof Type.Var)
                        .mapToObj(i -> new Slot(user, i)))
                .toList();
    }

    private static boolean isCarried(Instruction phi, Rule rule) {
        return rule.source()
                .has(each -> each.op() == Op.CARRY && each.operand(0).equals(phi));
    }

    /** The rule with a constant in the slot, and with each target that might suit it. A guard's phi repeats a starting value. */
    private static Stream<Rule> symbolized(Rule rule, Slot slot) {
        Literal literal = slot.literal();
        Variable symbol = Variable.symbol("C" + (rule.constants().size() + 1) + " new", literal.type());
        Function source = Substitution.each((original, rebuilt) -> {
                    if (!(original instanceof Instruction user)) {
                        return rebuilt;
                    }
                    boolean repeats = slot.user().op() == Op.PHI && user.op() == Op.PHI && !isCarried(user, rule);
                    return ((Instruction) rebuilt)
                            .withOperands(IntStream.range(0, user.operands().size())
                                    .mapToObj(i -> slot.equals(new Slot(user, i))
                                                    || (repeats
                                                            && user.operand(i).equals(literal))
                                            ? symbol
                                            : rebuilt.operands().get(i))
                                    .toList());
                })
                .apply(rule.source())
                .adding(List.of(Parameter.of(symbol)));
        Value result = rule.target().result().orElseThrow();
        List<Value> targets =
                new ArrayList<>(List.of(Substitution.of(Map.of(literal, symbol)).apply(result)));
        targets.remove(result);
        if (slot.user().op() == Op.PHI && symbol.type().equals(result.type())) {
            targets.add(
                    Instruction.of(Op.ADD, result, literal.is(0) ? symbol : Instruction.of(Op.SUB, symbol, literal)));
            targets.add(
                    Instruction.of(Op.XOR, result, literal.is(0) ? symbol : Instruction.of(Op.XOR, symbol, literal)));
        }
        Map<String, Literal> binding = new TreeMap<>(rule.binding());
        binding.put(symbol.name(), new Literal(rule.instanceWidths().resolve(literal.type()), literal.value()));
        return targets.stream()
                .map(target -> rule.changed(
                        new Pair(
                                source,
                                Function.returning(source.parameters(), List.of(), target),
                                rule.pair().layout()),
                        rule.conditions(),
                        binding));
    }
}
