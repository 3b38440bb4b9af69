package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.proof.Witness;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.semantics.Folder;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Proved widths and small constants at which a fold fires, for its tests and for its trial on {@code opt}. */
final class Points {
    /** Numbers that a reader can follow, with powers of two, masks and the edge cases last. */
    private static final List<Integer> NUMBERS =
            List.of(3, 5, 4, 7, 2, 8, 12, 6, 10, 15, 16, 20, 24, 42, 64, 100, -4, -8, -16, -5, 127, -128, 1, 0, -1);

    /** How many tuples are tried against the conditions. */
    private static final int DRAWS = 300;

    private static final int MOST = 16;

    /** With fewer than this, the conditions are too tight for guessing, and the solver is asked. */
    private static final int FEW = 3;

    record Point(Widths widths, Map<Variable, Literal> constants) {
        String describe() {
            return constants.entrySet().stream()
                    .map(each -> each.getKey().name() + " = " + Infix.print(each.getValue()))
                    .sorted()
                    .collect(joining(", "));
        }
    }

    private Points() {}

    /** The proved widths at which the rule says something, those that tests usually have first. */
    static List<Widths> widths(Fold fold) {
        return fold.proved().widths().stream()
                .sorted(Comparator.comparingInt(
                        widths -> (PatchReach.mayChangeType(fold, widths) && !wrapsALiteral(fold, widths) ? 0 : 10_000)
                                + widths.types().values().stream()
                                        .mapToInt(Points::oddness)
                                        .sum()))
                .filter(widths -> fold.plan.at(widths).isPresent())
                .limit(FEW)
                .toList();
    }

    /** {@code m_SpecificInt} takes no number that wraps. */
    private static boolean wrapsALiteral(Fold fold, Widths widths) {
        return fold.nodes.stream()
                .flatMap(node -> node.operands().stream())
                .anyMatch(each -> each instanceof Literal literal
                        && literal.type().isInteger()
                        && literal.value().bitLength()
                                > widths.resolve(literal.type()).bits());
    }

    private static int oddness(Type type) {
        return type.isFloat()
                ? (type.equals(Type.FLOAT) ? 0 : type.bits())
                : type.bits() + (PatchReach.LEGAL.contains(type.bits()) ? 0 : 200 + 10 * Math.max(0, 8 - type.bits()));
    }

    /** Many at the first of the widths that has any, and then the instance. */
    static List<Point> of(Fold fold) {
        Set<Point> points = new LinkedHashSet<>();
        widths(fold).stream()
                .map(widths -> meeting(fold, widths, fold.plan.at(widths).orElseThrow(), MOST))
                .filter(each -> !each.isEmpty())
                .findFirst()
                .ifPresent(points::addAll);
        Rule rule = fold.rule;
        Map<Variable, Literal> own = Example.instanceConstants(rule, rule.atInstance());
        if (fold.proved().widths().contains(rule.instanceWidths())
                && own.size() == rule.constants().size()
                && PatchReach.mayChangeType(fold, rule.instanceWidths())) {
            points.add(new Point(rule.instanceWidths(), own));
        }
        return List.copyOf(points);
    }

    /** Constants that meet a claim's conditions, and for which its source is sometimes defined. */
    static List<Point> meeting(Fold fold, Widths widths, Claim claim, int most) {
        List<Variable> symbols = claim.pair().source().variables().stream()
                .filter(Variable::constant)
                .toList();
        Random random = new Random(0);
        List<Map<Variable, Literal>> found = new ArrayList<>(IntStream.range(0, symbols.isEmpty() ? 1 : DRAWS)
                .mapToObj(draw -> symbols.stream()
                        .collect(Collectors.toMap(
                                symbol -> symbol,
                                symbol -> number(
                                        symbol.type(),
                                        NUMBERS.get(random.nextInt(Math.min(NUMBERS.size(), FEW + draw)))))))
                .distinct()
                .filter(values -> meets(claim, values))
                .limit(most)
                .toList());
        if (found.size() < FEW && !symbols.isEmpty()) {
            Witness.of(claim, fold.rule.binding())
                    .filter(values -> !found.contains(values))
                    .ifPresent(found::add);
        }
        // Equal constants hide which is which.
        return found.stream()
                .sorted(Comparator.comparingInt(
                        values -> -Set.copyOf(values.values()).size()))
                .map(values -> new Point(widths, values))
                .toList();
    }

    private static Literal number(Type type, int value) {
        return type.isFloat() ? Literal.real(type, value) : Literal.of(type, value);
    }

    private static boolean meets(Claim claim, Map<Variable, Literal> values) {
        Substitution folded = new Substitution(
                values, type -> type, Folder.folding(claim.pair().layout()));
        return claim.conditions().stream()
                        .filter(Value::isConstant)
                        .allMatch(each -> folded.apply(each).equals(Literal.TRUE))
                && (values.isEmpty() || !folded.apply(claim.pair().source()).has(Points::shiftsTooFar));
    }

    private static boolean shiftsTooFar(Instruction node) {
        return !node.operands().isEmpty()
                && node.operands().getLast() instanceof Literal last
                && last.type() instanceof Type.Int(int width)
                && ((EnumSet.of(Op.SHL, Op.LSHR, Op.ASHR).contains(node.op())
                                && last.bits().compareTo(BigInteger.valueOf(width)) >= 0)
                        || (node.op().isDivision() && last.is(0))
                        || (node.op() == Op.GETELEMENTPTR && last.value().signum() <= 0));
    }
}
