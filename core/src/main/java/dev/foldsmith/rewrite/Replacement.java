package dev.foldsmith.rewrite;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.host.Calls;
import dev.foldsmith.host.HostBlock;
import dev.foldsmith.host.HostFunction;
import dev.foldsmith.host.HostFunction.Line;
import dev.foldsmith.host.Statement;
import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The instructions that take a match's place: drafted first, and written once they are known to pay. */
final class Replacement {
    private static final BigInteger LARGEST_SIZE = BigInteger.ONE.shiftLeft(48);

    private final Match match;
    private final Site site;
    private final HostFunction function;
    private final Function target;
    private final List<Binding> bindings;
    private final List<Statement> reusable;
    private final Map<Value, Value> done;
    private final Map<String, String> labels = new HashMap<>();
    private final Map<String, List<Line>> lines = new LinkedHashMap<>();
    private final List<Value.Global> tables = new ArrayList<>();
    private List<Line> current = new ArrayList<>();

    private Replacement(Site site, List<Binding> bindings, Function target, Set<Instruction> reusable) {
        this.match = bindings.getFirst().match();
        this.site = site;
        this.function = match.values.function;
        this.target = target;
        this.bindings = bindings;
        this.reusable = match.hits(reusable::contains);
        this.done = new HashMap<>(bindings.getFirst().bound());
    }

    /** Empty where the target cannot be written there. */
    static Optional<Replacement> draft(Site site, List<Binding> bindings, Function target, Set<Instruction> reusable) {
        Replacement replacement = new Replacement(site, bindings, target, reusable);
        Statement root = site.root();
        boolean possible = replacement.draft()
                && (root == null || replacement.keepsName() || !replacement.function.isAmbiguous(root));
        return possible ? Optional.of(replacement) : Optional.empty();
    }

    /** Whether the last new instruction gives the result, and so can take the root's name. */
    private boolean keepsName() {
        return match.plan.shape == Plan.Shape.EXPRESSION
                && current.size() > 1
                && current.getLast().instruction().operand(0) instanceof Variable result
                && result.name().equals(current.get(current.size() - 2).name());
    }

    void write() {
        tables.forEach(function.module::define);
        boolean keepsName = keepsName();
        List<Value> result;
        if (match.plan.shape == Plan.Shape.REGION) {
            result = writeRegion();
        } else {
            result = current.removeLast().instruction().operands();
            if (keepsName) {
                Line last = current.removeLast();
                current.add(new Line(site.place().name, last.instruction(), last.model()));
            }
            function.insert(current, site.place());
        }
        Statement root = site.root();
        if (root != null && !keepsName) {
            function.replaceUses(root, result.getFirst());
        }
        function.remove(site.doomed());
    }

    private boolean draft() {
        List<Block> returning = target.blocks().stream()
                .filter(block -> block.terminator().op() == Op.RET)
                .toList();
        HostBlock exit = site.exit();
        labels.put(target.blocks().getFirst().label(), site.place().block.label);
        if (exit != null && returning.size() == 1) {
            labels.putIfAbsent(returning.getFirst().label(), exit.label);
        }
        target.blocks().forEach(block -> labels.computeIfAbsent(block.label(), _ -> function.freshName()));
        for (Block block : target.blocks()) {
            current = new ArrayList<>();
            lines.put(label(block.label()), current);
            for (Instruction instruction : block.instructions()) {
                if (!instruction.isConstant() && !draft(instruction)) {
                    return false;
                }
            }
        }
        return true;
    }

    private String label(String ofTarget) {
        return requireNonNull(labels.get(ofTarget));
    }

    private boolean draft(Instruction instruction) {
        List<Value> operands = new ArrayList<>();
        for (Value operand : instruction.operands()) {
            Value host = operand(operand);
            if (host == null) {
                return false;
            }
            operands.add(host);
        }
        Instruction host = instruction.with(widened(instruction.type()), operands);
        if (instruction.op() != Op.CALL && !instruction.names().isEmpty()) {
            host = host.withDetail(new Detail.Names(
                    instruction.names().stream().map(this::label).toList()));
        }
        if (!isWritable(host)) {
            return false;
        }
        Value existing = reused(host);
        done.put(instruction, existing == null ? add(host) : existing);
        return true;
    }

    private Type widened(Type type) {
        return match.lanes == 0 || type.equals(Type.VOID) ? type : new Type.Vector(match.lanes, type);
    }

    private @Nullable Value operand(Value value) {
        if (value instanceof Value.Global global) {
            return global(global);
        } else if (value.isConstant()) {
            return constant(value);
        } else if (done.get(value) instanceof Instruction step) {
            done.put(value, named(step));
        }
        return done.get(value);
    }

    private @Nullable Value constant(Value expression) {
        List<Value> lanes = new ArrayList<>();
        for (Binding binding : bindings) {
            Value folded = binding.apply(expression);
            if (folded == null) {
                return null;
            }
            lanes.add(folded);
        }
        Type type = widened(expression.type());
        return lanes.size() > 1
                ? new Value.Aggregate(type, lanes)
                : match.lanes == 0 ? lanes.getFirst() : Value.Aggregate.splat(type, lanes.getFirst());
    }

    /** Writes out a value that the host has no name for, such as the first steps of a long address. */
    private Value named(Value value) {
        return value instanceof Instruction step
                ? add(step.withOperands(
                        step.operands().stream().map(this::named).toList()))
                : value;
    }

    private @Nullable Value global(Value.Global global) {
        if (Graph.values(match.plan.source.instructions()).contains(global)) {
            return global;
        } else if (global.constant() == null) {
            return null;
        }
        tables.add(function.module.copyOf(global));
        return tables.getLast();
    }

    private boolean isWritable(Instruction instruction) {
        List<Value> operands = instruction.operands();
        return switch (instruction.op()) {
            case GETELEMENTPTR -> isSize(operands.getLast());
            case ALLOCA -> isSize(operands.getLast()) && function.isEntry(site.place().block);
            case SWITCH -> Set.copyOf(operands.subList(1, operands.size())).size() == operands.size() - 1;
            case CALL -> model(instruction) != null;
            case PEXT, PDEP ->
                match.plan.source.has(
                        each -> each.op().needsBmi2() && each.type().equals(instruction.type()));
            default -> true;
        };
    }

    private static boolean isSize(Value value) {
        return value instanceof Literal size
                && size.value().signum() >= 0
                && size.value().compareTo(LARGEST_SIZE) <= 0;
    }

    /**
     * The matched call whose text a new call copies, since only that has the calling convention and the rest. All
     * matched calls of the callee must be alike, and make their result poison no more often than the rule's does.
     */
    private @Nullable Statement model(Instruction call) {
        Statement model = null;
        for (Match.Hit hit : match.hits) {
            Instruction host = requireNonNull(hit.statement().instruction());
            if (host.op() == Op.CALL && host.detail().equals(call.detail())) {
                model = model == null ? hit.statement() : model;
                Attributes result = host.resultAttributes().keeping(each -> each.kind() == Annotation.Kind.VALUE);
                boolean plain = result.noundef()
                        || (hit.pattern().resultAttributes().implies(result)
                                && hit.pattern().flags().equals(host.flags()));
                if (!plain || !Calls.canMerge(hit.statement(), model, call)) {
                    return null;
                }
            }
        }
        return model;
    }

    private @Nullable Value reused(Instruction wanted) {
        for (Statement statement : reusable) {
            if (statement.name != null
                    && site.offers(statement)
                    && statement.is(host -> match.values.identical(
                            wanted,
                            host.flags().size() > wanted.flags().size()
                                            && host.flags().containsAll(wanted.flags())
                                            && mayHaveMoreFlags(statement)
                                    ? host.withFlags(wanted.flags())
                                    : host))) {
                return Variable.value(statement.name, wanted.type());
            }
        }
        return null;
    }

    /**
     * On integers, a further flag only makes a match poison. That is harmless where the root then is too, and nothing
     * traps. Where the host repeats a subexpression, it may be another copy whose poison reaches the root.
     */
    private boolean mayHaveMoreFlags(Statement statement) {
        return match.plan.shape == Plan.Shape.EXPRESSION
                && match.plan.rule.pair().domain() == Pair.Domain.INTEGER
                && !target.has(Reuse::traps)
                && match.hits.stream()
                        .anyMatch(hit -> hit.statement() == statement
                                && match.hits(hit.pattern()::equals).stream().allMatch(copy -> copy == statement)
                                && Reuse.poisons(hit.pattern(), match.plan.anchor));
    }

    private Value add(Instruction instruction) {
        String name = instruction.type().equals(Type.VOID) ? null : function.freshName();
        current.add(new Line(
                name, instruction, instruction.op() == Op.CALL ? model(instruction) : onSameCondition(instruction)));
        return name == null ? instruction : Variable.value(name, instruction.type());
    }

    /** Of a new select, a matched one on the same condition. */
    private @Nullable Statement onSameCondition(Instruction added) {
        return added.op() != Op.SELECT
                ? null
                : match.hits.stream()
                        .map(Match.Hit::statement)
                        .filter(statement -> statement.is(host ->
                                host.op() == Op.SELECT && host.operand(0).equals(added.operand(0))))
                        .findFirst()
                        .orElse(null);
    }

    /** What only feeds assumes keeps nothing alive. */
    boolean pays(Step.Pays step) {
        List<Instruction> added = lines.values().stream()
                .flatMap(List::stream)
                .map(Line::instruction)
                .toList();
        Set<Statement> kept = new HashSet<>();
        Graph.variables(added).forEach(variable -> kept.add(function.statement(variable)));
        Set<Statement> dying = new HashSet<>(site.doomed());
        for (boolean more = true; more; ) {
            more = false;
            for (Match.Hit hit : match.hits) {
                Statement statement = hit.statement();
                if (!kept.contains(statement)
                        && !dying.contains(statement)
                        && function.users(statement).stream()
                                .allMatch(user -> dying.contains(user) || !user.isLive())) {
                    more |= dying.add(statement);
                }
            }
        }
        List<Instruction> removed = dying.stream()
                .filter(each -> each.isLive() || !each.feedsAssume())
                .map(each -> requireNonNull(each.instruction()))
                .toList();
        boolean same = match.plan.shape == Plan.Shape.EXPRESSION
                && added.size() == 2
                && match.values.identical(
                        added.getFirst(), requireNonNull(site.place().instruction()));
        return !same
                && count(added) - count(removed) <= step.growth()
                && dying.containsAll(match.hits(step.dying()::contains));
    }

    private static long count(List<Instruction> instructions) {
        return Graph.instructions(instructions).stream()
                .filter(each -> each.op() != Op.FREEZE && each.op() != Op.RET)
                .count();
    }

    /** Writes the target's blocks, and returns first what stands for the root in the rest of the exit block. */
    private List<Value> writeRegion() {
        HostBlock exit = site.exit();
        List<Value> results = new ArrayList<>();
        List<String> from = new ArrayList<>();
        lines.forEach((label, body) -> {
            if (exit != null && body.getLast().instruction().op() == Op.RET) {
                results.addAll(body.removeLast().instruction().operands());
                from.add(label);
                if (!label.equals(exit.label)) {
                    body.add(new Line(
                            null, Instruction.of(Op.BR, Type.VOID, new Detail.Names(List.of(exit.label))), null));
                }
            }
        });
        if (exit != null && results.size() > 1 && site.root() != null) {
            current = lines.computeIfAbsent(exit.label, _ -> new ArrayList<>());
            results.addFirst(add(new Instruction(
                    Op.PHI, results.getFirst().type(), results, Set.of(), new Detail.Names(from), List.of())));
        }
        function.graft(lines, site.place(), site.inner(), exit);
        return results;
    }
}
