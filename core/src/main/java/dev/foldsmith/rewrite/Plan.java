package dev.foldsmith.rewrite;

import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rule, compiled to the steps that decide whether it fires. */
public final class Plan {
    /** What a match covers, and so where it is looked for. */
    enum Shape {
        /** A value, computed by arithmetic and loads. Matching starts at that value. */
        EXPRESSION,
        /** A run of memory instructions in one block. Matching starts at the last. */
        SEQUENCE,
        /** Whole blocks. Matching starts at the first one's terminator. */
        REGION
    }

    /** Those of the site, then those of its values. */
    public final List<Step> steps;

    final Rule given;

    /** The given rule without dead code. */
    final Rule rule;

    final Function source;
    final Shape shape;
    final Instruction anchor;
    final boolean hasOpenMask;

    /** Whether the rule also holds in each lane of vectors. */
    final boolean laneWise;

    /** The results of constant arithmetic so far, each by its expression and that expression's constants. */
    final Map<List<@Nullable Value>, Optional<Value>> folded = new ConcurrentHashMap<>();

    private final Step.Proved proved;

    /** The typing of dead code, too, limits the widths that a proof for every width is about. */
    private final Map<Widths, Boolean> admitted = new ConcurrentHashMap<>();

    private final Map<Widths, Optional<Claim>> claims = new ConcurrentHashMap<>();
    private final Map<Map.Entry<Widths, Value>, Value> values = new ConcurrentHashMap<>();

    public Plan(Rule given) {
        Pair pair = given.pair().map(Function::withoutDeadCode);
        this.given = given;
        this.source = pair.source();
        this.rule = given.withPair(pair).with(given.evidence());
        boolean straight = source.result().isPresent() || source.writesMemory();
        if (source.blocks().size() > 1
                || pair.target().blocks().size() > 1
                || !straight
                || !source.has(Op.RET)
                || !pair.target().has(Op.RET)) {
            this.shape = Shape.REGION;
        } else if (source.writesMemory()) {
            this.shape = Shape.SEQUENCE;
        } else {
            this.shape = source.result().orElseThrow() instanceof Instruction ? Shape.EXPRESSION : Shape.REGION;
        }
        Block entry = source.blocks().getFirst();
        this.anchor = switch (shape) {
            case EXPRESSION -> (Instruction) source.result().orElseThrow();
            case SEQUENCE -> accesses(entry).getLast();
            case REGION -> entry.terminator();
        };
        this.hasOpenMask = !OpenMask.in(pair).isEmpty();
        this.laneWise =
                shape == Shape.EXPRESSION && pair.instructions().stream().allMatch(Plan::isLaneWise);
        this.steps = Planner.steps(given, rule, shape);
        this.proved = steps(Step.Proved.class).getFirst();
    }

    private static boolean isLaneWise(Instruction instruction) {
        Op op = instruction.op();
        return Stream.concat(Stream.of(instruction), instruction.operands().stream())
                        .noneMatch(value -> value.type() instanceof Type.Vector)
                && (op.isLaneWise() || op == Op.BITCAST || op == Op.RET || instruction.isConstant());
    }

    /** A block's loads and writes, in order. */
    static List<Instruction> accesses(Block block) {
        return block.instructions().stream()
                .filter(each -> each.op() == Op.LOAD || each.op().writesMemory())
                .toList();
    }

    public <T extends Step> List<T> steps(Class<T> kind) {
        return steps.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** Whether a match has the types and constants of the rule's instance. */
    boolean isInstance(Match match) {
        return match.lanes == 0
                && match.masks.entrySet().stream()
                        .allMatch(each -> each.getKey().own().equals(each.getValue()))
                && widths(match.types).equals(rule.instanceWidths())
                && match.bound.entrySet().stream()
                        .allMatch(each -> !each.getKey().constant()
                                || each.getValue()
                                        .equals(rule.binding().get(each.getKey().name())));
    }

    boolean isProvedAt(Widths widths) {
        return admitted.computeIfAbsent(
                widths,
                _ -> proved.everyWidth()
                        ? given.at(widths).isPresent()
                        : proved.widths().contains(widths));
    }

    public Optional<Claim> at(Widths widths) {
        return claims.computeIfAbsent(widths, rule::at);
    }

    /** A value of the rule at some widths, as the same object each time. */
    Value at(Widths widths, Value value) {
        return values.computeIfAbsent(
                Map.entry(widths, value),
                _ -> Substitution.ofTypes(widths::resolve).apply(value));
    }

    /** The widths of a match. A variable that the source doesn't have takes the instance's type, or else a proved one. */
    Widths widths(Map<String, Type> matched) {
        Map<String, Type> all = new TreeMap<>(rule.instanceWidths().types());
        all.putAll(matched);
        Widths preferred = Widths.of(all);
        return all.size() == matched.size() || isProvedAt(preferred)
                ? preferred
                : proved.widths().stream()
                        .filter(each -> each.types().entrySet().containsAll(matched.entrySet()))
                        .findFirst()
                        .orElse(preferred);
    }
}
