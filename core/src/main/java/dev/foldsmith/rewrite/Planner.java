package dev.foldsmith.rewrite;

import dev.foldsmith.analysis.Analysis;
import dev.foldsmith.analysis.Bound;
import dev.foldsmith.analysis.FloatChoices;
import dev.foldsmith.analysis.Forms;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Builtin;
import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.syntax.DataLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Decides what must hold for a rule to fire, and in which order that is checked. */
final class Planner {
    private final Pair pair;
    private final Function source;
    private final Plan.Shape shape;
    private final List<Step> steps = new ArrayList<>();

    private Planner(Pair pair, Plan.Shape shape) {
        this.pair = pair;
        this.source = pair.source();
        this.shape = shape;
    }

    /** The rule is the given one without dead code. */
    static List<Step> steps(Rule given, Rule rule, Plan.Shape shape) {
        Planner planner = new Planner(rule.pair(), shape);
        planner.admitHost();
        planner.bind();
        planner.isolate();
        planner.keepSignature();
        planner.decide(rule.conditions());
        planner.prove(given);
        planner.build(rule);
        return List.copyOf(planner.steps);
    }

    private void addIf(boolean needed, Step... more) {
        if (needed) {
            Collections.addAll(steps, more);
        }
    }

    /** Instructions must mean in the host what they meant in the proof, and be allowed there. */
    private void admitHost() {
        Set<Type> types = pair.scalarTypes();
        addIf(types.stream().anyMatch(Type::isFloat), new Step.DefaultFloats());
        Flag.IMPLIED.forEach((attribute, flag) -> addIf(
                runs(pair.target(), each -> each.allowedFlags().contains(flag) && !each.has(flag)),
                new Step.Lacks(attribute)));
        addIf(
                introduces(each ->
                                each.op().takesFloats() || (each.type().scalar().isFloat() && each.op() != Op.BITCAST))
                        || introduces(each -> each.type() instanceof Type.Vector),
                new Step.Lacks("noimplicitfloat"));
        addIf(types.contains(Type.PTR), new Step.Lacks("null_pointer_is_valid"), new Step.Lacks("swifterror"));
        if (shape == Plan.Shape.REGION) {
            steps.add(new Step.Lacks("blockaddress"));
            addIf(pair.has(Op.CALL), new Step.Lacks("convergent"), new Step.Lacks("noduplicate"));
        }
        source.instructions(each -> Builtin.atAnyTypes(each).isPresent()).stream()
                .flatMap(call -> Builtin.barring(call.names().getFirst()).stream())
                .distinct()
                .forEach(attribute -> steps.add(new Step.Lacks(attribute)));
        addIf(DataLayout.matters(pair), new Step.SameLayout(false));
        addIf(pair.has(Op.ALLOCA), new Step.SameLayout(true));
    }

    private boolean introduces(Predicate<Instruction> kind) {
        return runs(pair.target(), kind) && !runs(source, kind);
    }

    private static boolean runs(Function function, Predicate<Instruction> kind) {
        return function.withoutAssumes().has(each -> !each.isConstant() && kind.test(each));
    }

    private void bind() {
        steps.add(new Step.Bind());
        source.blocks().getFirst().instructions().stream()
                .filter(each -> each.op() == Op.ASSUME)
                .forEach(assume -> steps.add(new Step.Assume(assume.operand(0))));
        List<Instruction> all = source.instructions();
        for (Instruction node : all) {
            addIf(node.op() == Op.LOAD && shape == Plan.Shape.EXPRESSION, new Step.NoWriteBetween(node));
            for (Instruction earlier : all.subList(0, all.indexOf(node))) {
                addIf(mustDiffer(earlier, node), new Step.Distinct(earlier, node));
            }
        }
    }

    /** In an expression, an instruction cannot be its own operand. */
    private boolean mustDiffer(Instruction earlier, Instruction later) {
        return earlier.op() == later.op()
                && later.op() != Op.ASSUME
                && (Forms.isUnique(earlier) || Forms.isUnique(later))
                && !(shape == Plan.Shape.EXPRESSION && readers(List.of(earlier)).contains(later));
    }

    /** An expression that chooses and assumes nothing may be replaced whatever surrounds it. */
    private void isolate() {
        FloatChoices choices = new FloatChoices(source);
        for (Instruction node : source.instructions()) {
            Op op = node.op();
            boolean always = op == Op.FREEZE || op == Op.ALLOCA || choices.matter(node, node);
            if (always || (op.isPure() && node.type().scalar().isFloat())) {
                Set<Flag> flags = EnumSet.noneOf(Flag.class);
                node.allowedFlags().stream()
                        .filter(flag -> choices.matter(node, node.withFlag(flag, true)))
                        .forEach(flags::add);
                steps.add(new Step.Choice(node, always, flags, readers(List.of(node))));
            }
        }
        if (shape != Plan.Shape.EXPRESSION
                || steps.stream().anyMatch(step -> step instanceof Step.Choice || step instanceof Step.Assume)) {
            steps.add(new Step.OneUse(readers(source.instructions().stream()
                    .filter(node -> !isMovable(node))
                    .toList())));
            source.variables().forEach(input -> addIf(!input.constant(), new Step.AtHand(input)));
            addIf(shape != Plan.Shape.EXPRESSION, new Step.InOrder());
        }
    }

    /** Some of the source's instructions, and all that depend on them. */
    private Set<Instruction> readers(List<Instruction> nodes) {
        Set<Instruction> readers = new LinkedHashSet<>(nodes);
        for (Instruction each : source.instructions()) {
            if (each.operands().stream().anyMatch(readers::contains)) {
                readers.add(each);
            }
        }
        return readers;
    }

    private void keepSignature() {
        source.parameters().forEach(each -> addIf(!each.attributes().equals(Attributes.NONE), new Step.Promise(each)));
        Graph.all(Value.Global.class, pair.target().instructions())
                .forEach(global -> addIf(
                        pair.target().has(Instruction::readsMemory) && global.constant() == null,
                        new Step.MayRead(global)));
        addIf(!source.returnAttributes().equals(Attributes.NONE), new Step.Returned());
    }

    /** Conditions on constants come first, as they cost least. */
    private void decide(List<Value> conditions) {
        steps.add(new Step.Typed());
        for (Bound bound :
                conditions.stream().flatMap(each -> Bound.of(each).stream()).toList()) {
            if (bound.limit() instanceof Variable symbol
                    && !source.has(each -> !each.isConstant() && each.operands().contains(symbol))) {
                steps.add(new Step.Limit(symbol, bound));
            }
        }
        steps.add(new Step.SameAs(compared()));
        IntStream.range(0, conditions.size())
                .mapToObj(index -> new Step.Fact(index, conditions.get(index)))
                .sorted(Comparator.comparing(fact -> !fact.condition().isConstant()))
                .forEach(steps::add);
    }

    /** A symbolic constant that the source reads once takes whatever it meets. */
    private Set<Value> compared() {
        Set<Value> met = new HashSet<>();
        Set<Value> compared = new HashSet<>();
        for (Instruction node : source.instructions(each -> !each.isConstant())) {
            for (Value operand : node.operands()) {
                for (Value part : operand instanceof Value.Aggregate ? operand.operands() : List.of(operand)) {
                    if (part.isConstant() && !(part instanceof Variable && met.add(part))) {
                        compared.add(part);
                    }
                }
            }
        }
        return compared;
    }

    /** A proof may lean on the undefined behaviour of dead code, which a match doesn't have. */
    private void prove(Rule given) {
        List<Widths> proved = traps(given.source()) > traps(source)
                ? List.of()
                : given.evidence().proved();
        steps.add(new Step.Proved(proved, !proved.isEmpty() && given.evidence().coversEveryWidth()));
    }

    private static long traps(Function function) {
        return function.instructions().stream().filter(Analysis::mayTrap).count();
    }

    private void build(Rule rule) {
        Set<Instruction> reusable =
                source.instructions().stream().filter(this::isMovable).collect(Collectors.toSet());
        steps.add(new Step.Build(new Reuse(rule, reusable, rule.evidence().freeze())));
        steps.add(new Step.Pays(Math.max(0, pair.target().size() - source.size()), replacedDivisions()));
    }

    /** A root that divides makes room for a new division by itself. */
    private Set<Instruction> replacedDivisions() {
        if (shape != Plan.Shape.EXPRESSION) {
            return Set.of();
        }
        Value root = source.result().orElseThrow();
        List<Instruction> before = divisions(root);
        List<Instruction> after = divisions(pair.target().result().orElseThrow());
        Set<Instruction> replaced = lacking(before, after);
        return replaced.contains(root) || lacking(after, before).isEmpty() ? Set.of() : replaced;
    }

    private static List<Instruction> divisions(Value result) {
        return Graph.instructions(result).stream()
                .filter(each -> each.op().isDivision() && !each.isConstant())
                .toList();
    }

    private static Set<Instruction> lacking(List<Instruction> some, List<Instruction> others) {
        return some.stream()
                .filter(each -> others.stream().noneMatch(other -> Forms.isSameTree(each, other)))
                .collect(Collectors.toSet());
    }

    /** Whether it gives the same at the target's place. In an expression, nothing writes between that and a load. */
    private boolean isMovable(Instruction node) {
        return node.op().isPure() || (node.op() == Op.LOAD && shape == Plan.Shape.EXPRESSION);
    }
}
