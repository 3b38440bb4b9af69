package dev.foldsmith.rewrite;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.OpenMask;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.rule.Widths;
import dev.foldsmith.syntax.DataLayout;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A rule made ready for matching. */
final class Template {
    /** What a match covers, and so where it is looked for. */
    enum Shape {
        /** A value, computed by arithmetic and loads. Matching starts at that value. */
        EXPRESSION,
        /** A run of memory instructions in one block. Matching starts at the last. */
        SEQUENCE,
        /** Whole blocks. Matching starts at the first one's terminator. */
        REGION
    }

    final Rule given;

    /** The given rule without dead code. */
    final Rule rule;

    final Function source;
    final Shape shape;
    final Instruction anchor;

    /** The assumes of the first block, which must be known at a match. */
    final List<Instruction> assumes;

    /** Whether the source is only integer arithmetic on inputs without attributes, so that its place doesn't matter. */
    final boolean placeless;

    /** The instructions whose matches must go with the rewrite, because nothing else may see what they chose or read. */
    final Set<Instruction> tied = new HashSet<>();

    /** Whether the target may read a global that is no constant, which it can do on any path. */
    final boolean readsGlobals;

    final Choices choices;

    final boolean hasOpenMask;

    /** Whether the rule also holds in each lane of vectors. */
    final boolean laneWise;

    /** By how many instructions a rewrite may grow a function. */
    final int growth;

    private final List<Widths> proved;
    private final boolean usesFloats;
    private final boolean usesPointers;
    private final boolean usesLayout;
    private final boolean usesStack;
    private final boolean movesCalls;

    /** Whether only the target returns, so that no match shows that the host returns the same type. */
    private final boolean addsReturn;

    private final Set<String> forbidding;
    private final Map<Widths, Optional<Claim>> claims = new ConcurrentHashMap<>();
    private final Map<Map.Entry<Widths, Value>, Value> constants = new ConcurrentHashMap<>();

    Template(Rule given) {
        Pair pair = given.pair().map(Function::withoutDeadCode);
        this.given = given;
        this.source = pair.source();
        this.rule = new Rule(
                pair,
                given.conditions(),
                given.widthConditions(),
                given.instanceWidths(),
                given.binding(),
                given.evidence());
        // A proof may lean on the undefined behaviour of dead code, which a match doesn't have.
        boolean leans = traps(given.source()) > traps(source);
        this.proved = leans ? List.of() : given.evidence().proved();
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
        for (Instruction each : source.instructions()) {
            boolean pinned = each.op() == Op.LOAD
                    ? shape != Shape.EXPRESSION
                    : !each.op().isPure();
            if (pinned || each.operands().stream().anyMatch(tied::contains)) {
                tied.add(each);
            }
        }
        this.choices = new Choices(source);
        this.hasOpenMask = !OpenMask.in(pair).isEmpty();
        this.assumes = entry.instructions().stream()
                .filter(each -> each.op() == Op.ASSUME)
                .toList();
        this.placeless = shape == Shape.EXPRESSION
                && source.instructions().stream()
                        .allMatch(each ->
                                (each.op().isPure() && !each.type().scalar().isFloat()) || each.op() == Op.RET)
                && source.returnAttributes().equals(Attributes.NONE)
                && source.parameters().stream()
                        .allMatch(each -> each.attributes().equals(Attributes.NONE));
        List<Instruction> all = pair.instructions();
        Set<Type> types = pair.scalarTypes();
        this.usesFloats = types.stream().anyMatch(Type::isFloat);
        this.usesPointers = types.contains(Type.PTR);
        this.usesLayout = DataLayout.matters(pair);
        this.readsGlobals = pair.target().has(Op.LOAD)
                && Graph.values(pair.target().instructions()).stream()
                        .anyMatch(value -> value instanceof Value.Global global && global.constant() == null);
        this.usesStack = pair.has(Op.ALLOCA);
        this.movesCalls = shape == Shape.REGION && pair.has(Op.CALL);
        this.addsReturn = !source.has(Op.RET) && pair.target().has(Op.RET);
        this.forbidding = ForbiddingAttributes.of(pair);
        this.laneWise = shape == Shape.EXPRESSION && all.stream().allMatch(Template::isLaneWise);
        this.growth = Math.max(0, pair.target().size() - source.size());
    }

    private static long traps(Function function) {
        return function.instructions().stream().filter(Template::mayTrap).count();
    }

    /** Whether running the instruction can be undefined behaviour. */
    static boolean mayTrap(Instruction instruction) {
        Op op = instruction.op();
        return op.isDivision()
                || op.isFixedPoint()
                || op.hasEffect()
                || op == Op.LOAD
                || instruction.attributes().stream().anyMatch(Attributes::noundef);
    }

    private static boolean isScalar(Instruction instruction) {
        return Stream.concat(Stream.of(instruction), instruction.operands().stream())
                .noneMatch(value -> value.type() instanceof Type.Vector);
    }

    private static boolean isLaneWise(Instruction instruction) {
        Op op = instruction.op();
        return isScalar(instruction)
                && (op.isLaneWise() || op == Op.BITCAST || op == Op.RET || instruction.isConstant());
    }

    /** A block's loads and writes, in order. */
    static List<Instruction> accesses(Block block) {
        return block.instructions().stream()
                .filter(each -> each.op() == Op.LOAD || each.op().writesMemory())
                .toList();
    }

    /** Whether instructions mean in the function what they meant in the proof. */
    boolean suits(HostFunction function) {
        HostModule module = function.module;
        return !addsReturn
                && (function.defaultFloats || !usesFloats)
                && (forbidding.isEmpty() || Collections.disjoint(function.attributes, forbidding))
                && !(usesPointers && function.hasSwiftError)
                && !(movesCalls && module.pinsCalls)
                && (!usesStack || module.declarations.dataLayout().hasDefaultStack())
                && (!usesLayout || rule.pair().layout().equals(module.layout));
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
        int at = Collections.binarySearch(proved, widths);
        return at >= 0 && (proved.get(at).equals(widths) || proved.contains(widths));
    }

    Optional<Claim> at(Widths widths) {
        return claims.computeIfAbsent(widths, rule::at);
    }

    /** A constant of the source at some widths, as the same value each time. */
    Value at(Widths widths, Value constant) {
        return constants.computeIfAbsent(
                Map.entry(widths, constant),
                _ -> Substitution.ofTypes(widths::resolve).apply(constant));
    }

    /** The widths of a match. A variable that the source doesn't have takes the instance's type, or else a proved one. */
    Widths widths(Map<String, Type> matched) {
        Map<String, Type> all = new TreeMap<>(rule.instanceWidths().types());
        all.putAll(matched);
        Widths preferred = Widths.of(all);
        return all.size() == matched.size() || isProvedAt(preferred)
                ? preferred
                : proved.stream()
                        .filter(each -> each.types().entrySet().containsAll(matched.entrySet()))
                        .findFirst()
                        .orElse(preferred);
    }
}
