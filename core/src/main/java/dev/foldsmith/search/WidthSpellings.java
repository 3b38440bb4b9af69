package dev.foldsmith.search;

import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.learn.TinyWidths;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.semantics.Folder;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Prover;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes a rule's literals in terms of its widths, for folds that have no other freedom:
 *
 * <pre>{@code sext(trunc(x >>u 24 to i8) to i32) => x >>s 24}</pre>
 *
 * has {@code W2 - W1} for its 24.
 */
final class WidthSpellings {
    /** Each is tested at a few widths. */
    private static final int MAX_COMBINATIONS = 64;

    private static final int TINY_WIDTHS = 4;

    /** A longer spelling may seem right at so many more of the tiny widths by accident. */
    private static final int ACCIDENTS = 1;

    private WidthSpellings() {}

    /** The spelling that seems right at most other widths, if that is more than for the literals. */
    static Optional<Rule> of(Rule rule) {
        Stream<Map<Value, Value>> combinations = Stream.of(Map.of());
        for (Literal literal : Graph.all(Literal.class, rule.pair().instructions())) {
            List<Value> spellings = spellings(literal, rule.instanceWidths());
            combinations = spellings.isEmpty()
                    ? combinations
                    : combinations.flatMap(earlier -> spellings.stream().map(spelling -> {
                        Map<Value, Value> extended = new HashMap<>(earlier);
                        extended.put(literal, spelling);
                        return extended;
                    }));
        }
        List<Widths> others = Stream.concat(
                        TinyWidths.of(rule).stream().limit(TINY_WIDTHS),
                        Stream.of(rule.instanceWidths().halved(), doubled(rule.instanceWidths())))
                .filter(widths -> !widths.equals(rule.instanceWidths()))
                .toList();
        Rule best = rule;
        long most = plausible(rule, others);
        for (Map<Value, Value> combination :
                combinations.limit(MAX_COMBINATIONS).toList()) {
            Rule spelled = rule.changed(rule.claim().substitute(Substitution.of(combination)));
            long count = most == others.size() ? 0 : plausible(spelled, others);
            boolean longer = best != rule
                    && spelled.pair().instructions().size()
                            > best.pair().instructions().size();
            if (count > most + (longer ? ACCIDENTS : 0)) {
                best = spelled;
                most = count;
            }
        }
        return Optional.of(best).filter(found -> !found.equals(rule));
    }

    private static Widths doubled(Widths widths) {
        return widths.largest() >= Long.SIZE
                ? widths
                : widths.map(type -> type.isInteger() ? new Type.Int(2 * type.bits()) : type);
    }

    private static long plausible(Rule rule, List<Widths> others) {
        List<Literal> literals = Graph.all(Literal.class, rule.pair().instructions());
        return others.stream()
                // A literal that wraps is another constant, and right only by accident.
                .filter(widths -> literals.stream()
                        .allMatch(each -> !each.type().isInteger()
                                || each.value().bitLength()
                                        < widths.resolve(each.type()).bits()))
                .flatMap(widths -> TinyWidths.claim(rule, widths).stream())
                .filter(claim -> !Prover.looksWrong(claim)
                        && Prover.witness(claim, Effort.WITHOUT_Z3).isPresent())
                .count();
    }

    /** Those that have the literal's value at the instance's widths, and last the literal. None for 0, 1 and -1. */
    private static List<Value> spellings(Literal literal, Widths widths) {
        if (!(literal.type() instanceof Type.Var type && type.isInteger())
                || literal.value().abs().bitLength() <= 1) {
            return List.of();
        }
        List<Value> all = new ArrayList<>(List.of(
                new Value.Sized(Value.Sized.Kind.SMIN, type, type),
                new Value.Sized(Value.Sized.Kind.SMAX, type, type)));
        Value own = new Value.Sized(Value.Sized.Kind.WIDTH, type, type);
        for (Type other : widths.variables().stream().filter(Type::isInteger).toList()) {
            Value width = new Value.Sized(Value.Sized.Kind.WIDTH, other, type);
            all.addAll(List.of(width, Instruction.of(Op.ADD, width, Literal.of(type, -1))));
            if (widths.resolve(other).bits() < widths.resolve(type).bits()) {
                Value sign = new Value.Sized(Value.Sized.Kind.SMIN, other, other);
                all.add(Instruction.of(Op.SUB, own, width));
                all.add(Instruction.of(Op.SHL, Literal.of(type, 1), width));
                all.add(Instruction.of(Op.SHL, Literal.of(type, -1), width));
                all.add(Instruction.cast(Op.SEXT, sign, type));
                Stream.of(Literal.of(other, -1), sign, new Value.Sized(Value.Sized.Kind.SMAX, other, other))
                        .forEach(narrow -> all.add(Instruction.cast(Op.ZEXT, narrow, type)));
            }
        }
        Substitution atInstance = Substitution.ofTypes(widths::resolve);
        Optional<Value> wanted = Optional.of(atInstance.apply(literal));
        all.removeIf(
                each -> !Folder.value(atInstance.apply(each), Layout.DEFAULT).equals(wanted));
        all.add(literal);
        return all;
    }
}
