package dev.foldsmith.host;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Graph;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Substitution;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.FunctionParser;
import dev.foldsmith.syntax.InstructionPrinter;
import dev.foldsmith.syntax.PairParser;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A small loop of integer arithmetic in a host. It has one way in, leads to one block, and leaves one value behind. */
public final class HostLoop {
    private static final int MAX_BLOCKS = 12;
    private static final int MAX_INSTRUCTIONS = 48;

    /** How many instructions after the loop, and how many levels before it, a cut may take in. */
    private static final int MAX_TAIL = 4;

    private static final int MAX_HEAD = 2;

    private final HostFunction function;
    private final HostBlock header;
    private final HostBlock entering;
    private final Set<HostBlock> blocks;
    private final HostBlock exit;

    /** The value that the loop leaves, and then each statement that alone uses the one before. */
    private final List<Statement> chain;

    /**
     * The loop and some of what surrounds it, as a function that returns the root's value. It is undefined on paths that miss the root.
     *
     * @param inputs the host's value for each parameter
     */
    public record Cut(Function function, List<Value> inputs, Statement root) {}

    private HostLoop(HostBlock header, HostBlock entering, Set<HostBlock> blocks, HostBlock exit, Statement output) {
        this.function = header.function;
        this.header = header;
        this.entering = entering;
        this.blocks = blocks;
        this.exit = exit;
        this.chain = new ArrayList<>(List.of(output));
        for (List<Statement> users = usersOutside(output, blocks);
                users.size() == 1
                        && chain.size() <= MAX_TAIL
                        && !blocks.contains(users.getFirst().block)
                        && isArithmetic(users.getFirst())
                        && users.getFirst().name != null;
                users = usersOutside(chain.getLast(), blocks)) {
            chain.add(users.getFirst());
        }
    }

    /** Later and inner loops come first. Each is looked at only when its turn comes, so those before it may be replaced. */
    public static void forEach(HostFunction function, Consumer<HostLoop> visit) {
        for (HostBlock block : function.reachable()) {
            if (block.first != null && block.first.isPhi()) {
                at(block).ifPresent(visit);
            }
        }
    }

    private static Optional<HostLoop> at(HostBlock header) {
        List<HostBlock> latches = header.predecessors.stream()
                .filter(block -> dominates(header, block))
                .toList();
        Set<HostBlock> blocks = latches.isEmpty() || header.predecessors.size() != latches.size() + 1
                ? Set.of()
                : between(header, latches);
        if (blocks.isEmpty()) {
            return Optional.empty();
        }
        List<HostBlock> exits = exits(blocks);
        while (exits.size() > 1
                && blocks.size() < MAX_BLOCKS
                && exits.stream()
                        .filter(next -> blocks.containsAll(next.predecessors)
                                && !next.terminator().successors().isEmpty())
                        .limit(1)
                        .anyMatch(blocks::add)) {
            exits = exits(blocks);
        }
        List<Statement> statements = blocks.stream()
                .flatMap(HostBlock::statements)
                .limit(MAX_INSTRUCTIONS + 1)
                .toList();
        if (exits.size() != 1
                || statements.size() > MAX_INSTRUCTIONS
                || !statements.stream().allMatch(HostLoop::isArithmetic)) {
            return Optional.empty();
        }
        HostBlock exit = exits.getFirst();
        HostBlock entering = header.predecessors.stream()
                .filter(block -> !latches.contains(block))
                .findFirst()
                .orElseThrow();
        List<Statement> outputs = statements.stream()
                .filter(each -> !usersOutside(each, blocks).isEmpty())
                .toList();
        if (exit.predecessors.stream().filter(blocks::contains).count() > 1) {
            List<Statement> phis = exit.statements().takeWhile(Statement::isPhi).toList();
            outputs =
                    outputs.stream().allMatch(each -> phis.containsAll(usersOutside(each, blocks))) ? phis : List.of();
        }
        return outputs.size() == 1 && isArithmetic(outputs.getFirst())
                ? Optional.of(new HostLoop(header, entering, blocks, exit, outputs.getFirst()))
                : Optional.empty();
    }

    private static List<Statement> usersOutside(Statement statement, Set<HostBlock> blocks) {
        return statement.block.function.users(statement).stream()
                .filter(user -> !blocks.contains(user.block) || !blocks.contains(statement.block))
                .toList();
    }

    private static List<HostBlock> exits(Set<HostBlock> blocks) {
        return blocks.stream()
                .flatMap(block -> block.function.successors(block).stream())
                .filter(next -> !blocks.contains(next))
                .distinct()
                .toList();
    }

    /** It looks only a few blocks up, which is enough inside a small region. */
    private static boolean dominates(HostBlock upper, HostBlock lower) {
        return Stream.iterate(lower, Objects::nonNull, HostBlock::dominator)
                .limit(MAX_BLOCKS)
                .anyMatch(upper::equals);
    }

    /** The top, and the blocks on the ways from it to the ends. Empty where they are many, or the top is not on every way. */
    private static Set<HostBlock> between(HostBlock top, List<HostBlock> ends) {
        Set<HostBlock> found = new LinkedHashSet<>(List.of(top));
        for (Deque<HostBlock> open = new ArrayDeque<>(ends); !open.isEmpty(); ) {
            HostBlock block = open.pop();
            if (found.size() > MAX_BLOCKS || !dominates(top, block)) {
                return Set.of();
            }
            if (found.add(block)) {
                open.addAll(block.predecessors);
            }
        }
        return found;
    }

    private static boolean isArithmetic(Statement statement) {
        return statement.is(each -> (each.op() == Op.BR
                        || each.op() == Op.SWITCH
                        || (isWord(each.type()) && (each.op().isPure() || each.op() == Op.PHI)))
                && each.operands().stream()
                        .allMatch(operand -> isWord(operand.type())
                                && (operand instanceof Variable
                                        || operand instanceof Literal
                                        || operand instanceof Value.Poison)));
    }

    private static boolean isWord(Type type) {
        return type instanceof Type.Int(int width) && width <= Long.SIZE;
    }

    public List<Instruction> instructions() {
        return blocks.stream()
                .flatMap(HostBlock::statements)
                .map(each -> requireNonNull(each.instruction()))
                .toList();
    }

    /** The statement whose value the loop leaves. */
    public Statement output() {
        return chain.getFirst();
    }

    private List<Statement> upTo(Statement root) {
        return chain.subList(0, chain.indexOf(root) + 1);
    }

    /** The different cuts, those that replace most first. */
    public Stream<Cut> cuts() {
        Set<String> seen = new HashSet<>();
        return chain.reversed().stream()
                .flatMap(root ->
                        IntStream.rangeClosed(0, MAX_HEAD).boxed().flatMap(head -> cut(root, head, seen).stream()));
    }

    /** The loop under its guard, and nothing else. */
    public Optional<Cut> bare() {
        Set<String> seen = new HashSet<>();
        return chain.stream().takeWhile(each -> each == output() || each.isPhi()).toList().reversed().stream()
                .flatMap(root -> cut(root, 0, seen).stream())
                .findFirst();
    }

    /** It starts at the branch that guards the loop if it can, and else just before the loop. */
    private Optional<Cut> cut(Statement root, int head, Set<String> seen) {
        boolean guarded = entering.terminator().successors().size() == 1 && entering.predecessors.size() == 1;
        return (guarded ? Stream.of(entering.predecessors.getFirst(), entering) : Stream.of(entering))
                .flatMap(top -> new Slice(top, root, head).text().map(text -> Map.entry(text, top)).stream())
                .findFirst()
                .filter(found -> seen.add(found.getKey()))
                .flatMap(found -> parsed(found.getKey(), root));
    }

    /** Parameters are named by their places, so that equal cuts print alike. */
    private static Optional<Cut> parsed(String text, Statement root) {
        try {
            Declarations module = Declarations.of(text);
            Function read = FunctionParser.parse(PairParser.named(module, "src"), module);
            Map<Value, Value> names = new HashMap<>();
            read.variables().forEach(input -> names.put(input, Variable.value("x" + names.size(), input.type())));
            return Optional.of(new Cut(Substitution.of(names).apply(read), List.copyOf(read.variables()), root));
        } catch (Refusal _) {
            return Optional.empty();
        }
    }

    /** What the root and the branches above it need, from the end of a top block on. */
    private final class Slice {
        private final HostBlock top;
        private final Statement root;
        private final Set<HostBlock> region;
        private final Set<Statement> inside = new HashSet<>();
        private final Set<Statement> before = new LinkedHashSet<>();
        private final Set<Variable> inputs = new LinkedHashSet<>();
        private final int head;
        private boolean possible;

        Slice(HostBlock top, Statement root, int head) {
            this.top = top;
            this.root = root;
            this.head = head;
            boolean inLoop = blocks.contains(root.block);
            this.region = between(top, inLoop ? List.copyOf(blocks) : List.of(root.block));
            // A value that reaches the root round an outer loop is of an earlier run of this one.
            this.possible = upTo(root).stream().allMatch(each -> each.block != top && region.contains(each.block))
                    && !function.isAmbiguous(root)
                    && region.containsAll(blocks)
                    && (inLoop
                            || region.stream()
                                    .noneMatch(block -> block != top && block.predecessors.contains(root.block)));
        }

        private boolean returnsAt(HostBlock block) {
            return block == root.block && !blocks.contains(block);
        }

        Optional<String> text() {
            take(root, 0);
            region.stream()
                    .filter(block -> block != top && !returnsAt(block))
                    .forEach(block -> take(block.terminator(), 0));
            blocks.forEach(block -> block.statements().forEach(each -> take(each, 0)));
            take(top.terminator(), -1);
            if (!possible) {
                return Optional.empty();
            }
            Type type = requireNonNull(root.instruction()).type();
            String ret = "ret " + HostFunction.PRINTER.typed(Variable.value(requireNonNull(root.name), type)) + "\n";
            String parameters = inputs.stream()
                    .filter(input -> !before.contains(function.statement(input)))
                    .map(input -> input.type()
                            + (function.parameter(input)
                                            .filter(Attributes::noundef)
                                            .isPresent()
                                    ? " noundef "
                                    : " ")
                            + HostFunction.PRINTER.value(input))
                    .collect(Collectors.joining(", "));
            StringBuilder text = new StringBuilder("define " + type + " @src(" + parameters + ")"
                    + (function.has("mustprogress") ? " mustprogress" : "") + " {\n");
            for (HostBlock block : Stream.concat(
                            Stream.of(top),
                            function.reachable().reversed().stream()
                                    .filter(each -> each != top && region.contains(each)))
                    .toList()) {
                text.append(InstructionPrinter.quote(label(block.label))).append(":\n");
                (block == top ? before.stream() : block.statements().filter(inside::contains))
                        .forEach(each -> text.append(line(each)));
                text.append(returnsAt(block) ? ret : "");
            }
            return Optional.of(text.append("\"the exit\":\n" + ret + "\"the rest\":\nunreachable\n}\n")
                    .toString());
        }

        /** @param level how far above the top's end it lies. A guard's own comparison does not count. */
        private void take(Statement statement, int level) {
            possible &= isArithmetic(statement);
            if (!possible || !inside.add(statement)) {
                return;
            }
            for (Variable operand :
                    Graph.variables(requireNonNull(statement.instruction()).operands())) {
                Statement definition = function.statement(operand);
                boolean below = definition != null && definition.block != top && region.contains(definition.block);
                if (definition != null
                        && (below || (level < head && !definition.isPhi() && isArithmetic(definition)))) {
                    take(definition, below ? 0 : level + 1);
                } else {
                    inputs.add(operand);
                }
            }
            if (statement.block == top || !region.contains(statement.block)) {
                before.add(statement);
            }
        }

        private String line(Statement statement) {
            Instruction instruction = requireNonNull(statement.instruction()).keeping(_ -> false);
            List<String> labels = instruction.names().stream()
                    .map(name -> statement.isPhi() ? label(name) : successor(statement.block, function.block(name)))
                    .toList();
            return (statement.name == null ? "" : "%" + InstructionPrinter.quote(statement.name) + " = ")
                    + HostFunction.PRINTER.instruction(
                            labels.isEmpty() ? instruction : instruction.withDetail(new Detail.Names(labels)))
                    + "\n";
        }

        private String successor(HostBlock from, HostBlock to) {
            return blocks.contains(root.block) && blocks.contains(from) && to == exit
                    ? "the exit"
                    : to != top && region.contains(to) ? label(to.label) : "the rest";
        }

        private static String label(String host) {
            return "at " + host;
        }
    }

    /**
     * Puts the lines in the place of the cut's root, and leads control past the loop. The cut must be proved to end, and to give the
     * result.
     */
    public void replace(Cut cut, List<HostFunction.Line> lines, Value result) {
        Statement root = cut.root();
        List<Statement> gone = new ArrayList<>(upTo(root));
        blocks.forEach(block -> block.statements().forEach(gone::add));
        function.insert(
                lines,
                blocks.contains(root.block)
                        ? header.terminator()
                        : root.onwards()
                                .filter(each -> !each.isPhi())
                                .findFirst()
                                .orElseThrow());
        function.replaceUses(root, result);
        function.bypass(header, blocks, exit, gone);
    }
}
