package dev.foldsmith.rewrite;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Block;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.syntax.InstructionPrinter;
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

/** Plans the instructions that take a match's place and, where the function doesn't grow by them, writes them. */
final class Replacement {
    private static final BigInteger LARGEST_SIZE = BigInteger.ONE.shiftLeft(48);

    private final Template template;
    private final Match match;
    private final Site site;
    private final HostFunction function;
    private final Function target;
    private final List<Binding> bindings;
    private final Map<Value, Value> done;
    private final Map<String, String> labels = new HashMap<>();
    private final Map<String, List<Line>> lines = new LinkedHashMap<>();
    private final List<Value.Global> tables = new ArrayList<>();
    private List<Line> current = new ArrayList<>();

    /** An instruction over host values, and the name of its result. */
    private record Line(@Nullable String name, Instruction instruction) {}

    private Replacement(Template template, Match match, Site site, Specializer.Target target) {
        this.template = template;
        this.match = match;
        this.site = site;
        this.function = match.values.function;
        this.target = target.function();
        this.bindings = target.bindings();
        this.done = new HashMap<>(target.inputs());
    }

    /** Empty where the target cannot be written there, or would not pay. */
    static Optional<Replacement> plan(Template template, Match match, Site site, Specializer.Target target) {
        Replacement replacement = new Replacement(template, match, site, target);
        Statement root = site.root();
        boolean possible = replacement.plan()
                && replacement.pays()
                && (root == null || replacement.keepsName() || !replacement.function.isAmbiguous(root));
        return possible ? Optional.of(replacement) : Optional.empty();
    }

    /** Whether the last new instruction gives the result, and so can take the root's name. */
    private boolean keepsName() {
        return template.shape == Template.Shape.EXPRESSION
                && current.size() > 1
                && current.getLast().instruction().operand(0) instanceof Variable result
                && result.name().equals(current.get(current.size() - 2).name());
    }

    void write() {
        tables.forEach(function.module::define);
        boolean keepsName = keepsName();
        List<Value> result;
        if (template.shape == Template.Shape.REGION) {
            result = writeRegion();
        } else {
            result = current.removeLast().instruction().operands();
            if (keepsName) {
                current.add(new Line(site.place().name, current.removeLast().instruction()));
            }
            current.forEach(line -> function.insert(text(line), site.place().block, site.place()));
        }
        Statement root = site.root();
        if (root != null && !keepsName) {
            function.replaceUses(root, result.getFirst());
        }
        function.remove(site.doomed());
    }

    private boolean plan() {
        List<Block> returning = target.blocks().stream()
                .filter(block -> block.terminator().op() == Op.RET)
                .toList();
        for (Block block : target.blocks()) {
            HostBlock exit = site.exit();
            boolean isExit = exit != null && returning.equals(List.of(block));
            labels.put(
                    block.label(),
                    labels.isEmpty()
                            ? site.place().block.label
                            : exit != null && isExit ? exit.label : function.freshName());
        }
        for (Block block : target.blocks()) {
            current = new ArrayList<>();
            lines.put(label(block.label()), current);
            for (Instruction instruction : block.instructions()) {
                if (!instruction.isConstant() && !plan(instruction)) {
                    return false;
                }
            }
        }
        return true;
    }

    private String label(String ofTarget) {
        return requireNonNull(labels.get(ofTarget));
    }

    private boolean plan(Instruction instruction) {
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
        if (Graph.values(template.source.instructions()).contains(global)) {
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
                if (!plain
                        || !host.isLike(requireNonNull(model.instruction()))
                        || !CallText.fits(hit.statement(), call)
                        || !CallText.areAlike(hit.statement(), model, call.operands())) {
                    return null;
                }
            }
        }
        return model;
    }

    private @Nullable Value reused(Instruction wanted) {
        if (!wanted.op().isPure() && (wanted.op() != Op.LOAD || template.shape != Template.Shape.EXPRESSION)) {
            return null;
        }
        for (Match.Hit hit : match.hits) {
            Statement statement = hit.statement();
            if (statement.name != null
                    && site.offers(statement)
                    && statement.is(host -> match.values.identical(wanted, host))) {
                return Variable.value(statement.name, wanted.type());
            }
        }
        return null;
    }

    private Value add(Instruction instruction) {
        String name = instruction.type().equals(Type.VOID) ? null : function.freshName();
        current.add(new Line(name, instruction));
        return name == null ? instruction : Variable.value(name, instruction.type());
    }

    /** Whether the function grows by no more than the rule itself does. What only feeds assumes keeps nothing alive. */
    private boolean pays() {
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
                        && function.users(statement).stream().allMatch(user -> dying.contains(user) || !user.live)) {
                    more |= dying.add(statement);
                }
            }
        }
        List<Instruction> removed = dying.stream()
                .filter(each -> each.live || !each.feedsAssume)
                .map(each -> requireNonNull(each.instruction()))
                .toList();
        boolean same = template.shape == Template.Shape.EXPRESSION
                && added.size() == 2
                && match.values.identical(
                        added.getFirst(), requireNonNull(site.place().instruction()));
        return !same && count(added) - count(removed) <= template.growth;
    }

    private static long count(List<Instruction> instructions) {
        return Graph.instructions(instructions).stream()
                .filter(each -> each.op() != Op.FREEZE && each.op() != Op.RET)
                .count();
    }

    /** Writes the target's blocks, and returns what stands for the root in the rest of the exit block, if anything. */
    private List<Value> writeRegion() {
        Statement place = site.place();
        HostBlock exit = site.exit();
        List<Line> top = new ArrayList<>();
        List<Value> results = new ArrayList<>();
        List<String> from = new ArrayList<>();
        List<HostBlock> written = new ArrayList<>();
        for (Map.Entry<String, List<Line>> entry : lines.entrySet()) {
            List<Line> body = entry.getValue();
            if (exit != null && body.getLast().instruction().op() == Op.RET) {
                results.addAll(body.removeLast().instruction().operands());
                from.add(entry.getKey());
                if (entry.getKey().equals(exit.label)) {
                    top.addAll(body);
                    continue;
                }
                body.add(new Line(null, Instruction.of(Op.BR, Type.VOID, new Detail.Names(List.of(exit.label)))));
            }
            HostBlock block = written.isEmpty() ? place.block : function.open(entry.getKey(), place);
            block.dominator = written.isEmpty() ? block.dominator : place.block;
            written.add(block);
            body.forEach(line -> function.insert(text(line), block, place));
        }
        site.inner().forEach(block -> block.annotations.forEach(annotation -> annotation.removed = true));
        if (exit != null) {
            if (results.size() > 1 && site.root() != null) {
                current = top;
                results = List.of(add(new Instruction(
                        Op.PHI, results.getFirst().type(), results, Set.of(), new Detail.Names(from), List.of())));
            }
            function.prepend(top.stream().map(this::text).toList(), exit);
            exit.predecessors.clear();
            exit.dominator = place.block;
        }
        for (HostBlock block : written) {
            Statement terminator = requireNonNull(block == place.block ? place.previous : block.last);
            terminator
                    .successors()
                    .forEach(label -> function.block(label).predecessors.add(block));
        }
        return results;
    }

    private String text(Line line) {
        Instruction instruction = line.instruction();
        function.module.declare(instruction);
        String body = instruction.op() == Op.CALL
                ? CallText.withArguments(requireNonNull(model(instruction)), instruction.operands())
                : HostFunction.PRINTER.instruction(instruction).replace("\n", function.module.newline)
                        + site.place().debugLocation();
        return line.name() == null ? body : "%" + InstructionPrinter.quote(line.name()) + " = " + body;
    }
}
