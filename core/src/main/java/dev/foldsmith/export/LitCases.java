package dev.foldsmith.export;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.analysis.Forms;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Parameter;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.proof.Witness;
import dev.foldsmith.rewrite.Rewriter;
import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.semantics.Folder;
import dev.foldsmith.verify.Prover;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/** The test cases of one fold, of the kinds that InstCombine's contributor guide asks for. */
final class LitCases {
    private static final int EXTRA_USES = 4;

    private final Fold fold;
    private final Set<Instruction> exclusive;
    private final Rewriter rewriter;
    private final List<Case> cases = new ArrayList<>();

    /**
     * A function, and what the fold makes of it.
     *
     * @param exact false where the operands of the result depend on which of two orders matched first
     */
    record Case(String name, String remark, Function before, Function after, boolean exact) {}

    /** Proved widths, and literals for the symbolic constants. */
    private record Point(Widths widths, Map<Variable, Literal> constants) {}

    private LitCases(Fold fold, Prover prover) {
        this.fold = fold;
        this.exclusive = CppFunction.exclusive(fold);
        this.rewriter = new Rewriter(List.of(fold.rule), prover);
    }

    static List<Case> of(Fold fold, Prover prover) {
        LitCases all = new LitCases(fold, prover);
        List<Point> points = all.points();
        if (points.isEmpty()) {
            throw Refusal.cannot(0, "no constants were found for which the rule fires at a proved width");
        }
        all.addAll(points);
        return all.cases;
    }

    /** The instance where its widths are proved, then constants from the solver at other widths. */
    private List<Point> points() {
        Rule rule = fold.rule;
        List<Point> points = new ArrayList<>();
        Map<Variable, Literal> own = Example.instanceConstants(rule, rule.atInstance());
        if (rule.evidence().proved().contains(rule.instanceWidths())
                && own.size() == rule.constants().size()) {
            points.add(new Point(rule.instanceWidths(), own));
        }
        rule.evidence().proved().stream()
                .filter(widths ->
                        points.stream().noneMatch(point -> point.widths().equals(widths)))
                .sorted(Comparator.comparingInt(widths -> Math.abs(widths.largest() - 16)))
                .limit(4)
                .flatMap(widths -> rule
                        .at(widths)
                        .flatMap(claim -> Witness.of(claim, Map.of()))
                        .map(constants -> new Point(widths, constants))
                        .stream())
                .filter(point -> matches(plain(point).before()) == 1)
                .limit(2L - points.size())
                .toList()
                .forEach(points::add);
        return points;
    }

    private void addAll(List<Point> points) {
        Point first = points.getFirst();
        for (Point point : points) {
            positive(
                    point == first ? "basic" : "other_width",
                    "The fold at " + point.widths() + ".",
                    plain(point),
                    true);
        }
        addCommuted(first);
        boolean plain = fold.source.assumes().isEmpty()
                && fold.rule.conditions().stream().allMatch(Value::isConstant);
        if (plain && !fold.rule.pair().has(each -> each.type() instanceof Type.Struct)) {
            Built built = plain(first);
            positive("splat", "Each lane of a vector.", new Built(splat(built.before()), splat(built.after())), true);
        }
        addUses(first);
        addFlags(first);
        addBrokenConditions(first);
    }

    private void addCommuted(Point point) {
        List<Instruction> swapped = fold.nodes.stream()
                .filter(node -> Forms.of(node).size() > 1 && node.operands().size() == 2)
                .toList();
        boolean exact =
                swapped.stream().allMatch(node -> node.operands().stream().anyMatch(Value::isConstant));
        if (!swapped.isEmpty()) {
            Built built = build(
                    point,
                    (original, node) ->
                            swapped.contains(original) ? Forms.of(node).getLast() : node,
                    List.of());
            positive("commuted", "Operands in the other order.", built, exact);
        }
    }

    private void addUses(Point point) {
        List<Instruction> inner = fold.nodes.reversed().stream()
                .filter(node -> node != fold.root && !(node.type() instanceof Type.Struct))
                .limit(EXTRA_USES)
                .toList();
        for (Instruction node : inner) {
            // A commuted match may let a like instruction die in this one's place.
            List<Instruction> used = fold.nodes.stream()
                    .filter(each -> each == node
                            || (exclusive.contains(node) && !exclusive.contains(each) && each.op() == node.op()))
                    .toList();
            Built built = build(point, (_, same) -> same, used);
            String name = "multi_use" + (inner.indexOf(node) + 1);
            if (!exclusive.contains(node)) {
                positive(name, "The " + node.op().keyword() + " has another user, and stays.", built, true);
            } else if (matches(built.before()) <= 1) {
                String remark = "The " + node.op().keyword() + " has another user, so the fold must not fire.";
                cases.add(new Case("negative_" + name, remark, built.before(), built.before(), true));
            }
        }
        if (exclusive.isEmpty() && inner.size() > 1) {
            Built built = build(point, (_, same) -> same, inner);
            negative("multi_use", "Too few instructions would die.", built.before());
        }
    }

    private void addFlags(Point point) {
        Set<Flag> more = fold.root.allowedFlags().stream()
                .filter(flag -> !Flag.APPROXIMATE.contains(flag) && flag != Flag.SAMESIGN)
                .collect(Collectors.toSet());
        more.addAll(fold.root.flags());
        if (!more.equals(fold.root.flags())) {
            Built built =
                    build(point, (original, node) -> original == fold.root ? node.withFlags(more) : node, List.of());
            positive("extra_flags", "Flags that the rule doesn't need are not passed on.", built, true);
        }
        for (Instruction flagged : fold.nodes) {
            for (Flag flag : flagged.flags()) {
                Built built = build(
                        point, (original, node) -> original == flagged ? node.withFlag(flag, false) : node, List.of());
                String name = "flag" + (fold.nodes.indexOf(flagged) + 1) + "_" + flag.keyword();
                negative(name, "The " + flagged.op().keyword() + " lacks " + flag.keyword() + ".", built.before());
            }
        }
    }

    /** A condition on constants is made false while the others hold. A fact about a value loses its assume. */
    private void addBrokenConditions(Point point) {
        Claim claim = fold.rule.at(point.widths()).orElseThrow();
        for (int i = 0; i < claim.conditions().size(); i++) {
            List<Value> others = new ArrayList<>(claim.conditions());
            Value broken = others.remove(i);
            Claim rest = new Claim(claim.pair(), others);
            Optional<Map<Variable, Literal>> constants = broken.isConstant()
                    ? Witness.of(rest.given(List.of(Instruction.not(broken))), Map.of())
                    : Optional.of(point.constants());
            if (constants.isPresent()) {
                Example example = Example.of(rest, constants.get());
                String condition = Infix.print(fold.rule.conditions().get(i)).replaceAll("[^ -~]", "?");
                negative(
                        "condition" + (i + 1),
                        (broken.isConstant() ? "False: " : "Not known: ") + condition,
                        example.withFacts(example.pair().source()));
            }
        }
    }

    private record Built(Function before, Function after) {}

    private Built plain(Point point) {
        return build(point, (_, same) -> same, List.of());
    }

    /** The source with a change to its instructions and perhaps another user of some, and what the C++ makes of that. */
    private Built build(Point point, BinaryOperator<Instruction> change, List<Instruction> used) {
        Map<Variable, Value> constants = new HashMap<>();
        for (Variable symbol : fold.rule.constants()) {
            Variable concrete = symbol.withType(point.widths().resolve(symbol.type()));
            constants.put(symbol, requireNonNull(point.constants().get(concrete)));
        }
        Substitution.Step folding = Folder.folding(fold.rule.pair().layout());
        Substitution matched = new Substitution(
                constants,
                point.widths()::resolve,
                (original, rebuilt) -> original instanceof Instruction node && !node.isConstant()
                        ? change.apply(node, (Instruction) rebuilt)
                        : folding.apply(original, rebuilt));
        List<Instruction> effects = new ArrayList<>();
        matched.apply(fold.rule.conditions().stream()
                        .filter(condition -> !condition.isConstant())
                        .toList())
                .forEach(fact -> effects.add(Instruction.assume(fact)));
        fold.source.assumes().forEach(assume -> effects.add((Instruction) matched.apply(assume)));
        for (Value value : matched.apply(used)) {
            effects.add(Instruction.of(Op.CALL, Type.VOID, new Detail.Names(List.of("use_" + value.type())), value));
        }
        List<Parameter> parameters = matched.apply(fold.source).parameters();
        Function before = Function.returning(parameters, effects, matched.apply(fold.root));

        Map<Value, Value> known = new HashMap<>(constants);
        fold.reused.forEach((wanted, node) -> known.put(wanted, matched.apply(node)));
        List<Instruction> all = before.instructions();
        int root = all.indexOf((Instruction) matched.apply(fold.root));
        List<Value> order = new ArrayList<>(all.subList(0, root));
        for (Variable input : fold.frozen) {
            order.add(Instruction.of(Op.FREEZE, matched.apply(input)));
            known.put(input, order.getLast());
        }
        Substitution created = new Substitution(
                known,
                point.widths()::resolve,
                (original, rebuilt) -> folding.apply(
                        original, rebuilt instanceof Instruction each ? each.withAttributes(List.of()) : rebuilt));
        Value result = created.apply(fold.result());
        order.add(result);
        order.addAll(Substitution.of(Map.of(all.get(root), result)).apply(all.subList(root + 1, all.size())));
        return new Built(
                before,
                before.withBlocks(List.of(new Block(Function.ENTRY, Graph.instructions(order))))
                        .withoutDeadCode());
    }

    private static Function splat(Function function) {
        Substitution lanes = new Substitution(
                Map.of(),
                type -> type.equals(Type.VOID) ? type : new Type.Vector(2, type),
                (original, rebuilt) -> original instanceof Literal
                        ? Value.Aggregate.splat(new Type.Vector(2, original.type()), original)
                        : rebuilt);
        return lanes.apply(function);
    }

    /** A case is left out where the rule also matches further down, since the result would then be another. */
    private void positive(String name, String remark, Built built, boolean exact) {
        if (matches(built.before()) == 1) {
            cases.add(new Case(name, remark, built.before(), built.after(), exact));
        }
    }

    private void negative(String name, String remark, Function function) {
        if (matches(function) == 0) {
            cases.add(new Case("negative_" + name, remark, function, function, true));
        }
    }

    private int matches(Function function) {
        return rewriter.count(function, Layout.DEFAULT);
    }
}
