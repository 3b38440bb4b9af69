package dev.foldsmith.rewrite;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.syntax.AttributeParser;
import dev.foldsmith.syntax.InstructionPrinter;
import dev.foldsmith.syntax.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A function that rules are applied to: its text, who defines and uses each name, and the edits that keep both true. */
final class HostFunction {
    /** Prints instructions whose local operands are variables with the host's names. */
    static final InstructionPrinter PRINTER =
            new InstructionPrinter(value -> ((Variable) value).name(), label -> label);

    final HostModule module;
    final String name;
    final List<String> parameters;
    final Attributes returnAttributes;
    final boolean defaultFloats;
    final Set<String> attributes;

    /** Whether it has a pointer that may only be loaded from, stored to and passed on. */
    final boolean hasSwiftError;

    private final String text;
    private final Map<String, Local> locals = new HashMap<>();
    private final Map<String, HostBlock> blocks = new HashMap<>();
    private final List<Piece> pieces = new ArrayList<>();
    private List<HostBlock> reachable = List.of();
    private int names;

    private record Piece(Statement statement, int start, int end) {}

    HostFunction(
            HostModule module,
            String text,
            String name,
            Attributes returnAttributes,
            List<Annotation> attributes,
            Map<String, Attributes> parameters) {
        this.module = module;
        this.text = text;
        this.name = name;
        this.parameters = List.copyOf(parameters.keySet());
        this.returnAttributes = returnAttributes;
        this.defaultFloats = attributes.stream().noneMatch(AttributeParser::changesFloats);
        this.attributes = attributes.stream().map(Annotation::unquoted).collect(Collectors.toSet());
        this.hasSwiftError = text.contains("swifterror");
        parameters.forEach((parameter, promised) -> define(parameter).promised = promised);
    }

    private Local define(String local) {
        Local defined = locals.computeIfAbsent(local, _ -> new Local());
        defined.ambiguous = isType(local);
        return defined;
    }

    private boolean isType(String local) {
        return module.declarations.find("%" + local).isPresent();
    }

    /** Takes the next statement of the text. */
    void add(Statement statement, boolean label) {
        HostBlock block = statement.block;
        blocks.put(block.label, block);
        pieces.add(
                new Piece(statement, statement.text().start(), statement.text().end()));
        if (!label && block.opening == null) {
            block.opening = statement;
        }
        if (label || statement.isDebugRecord()) {
            block.annotations.add(statement);
        } else {
            block.link(statement, null);
        }
        if (statement.name != null) {
            define(statement.name).definition = statement;
        }
    }

    /** Links uses to definitions once all statements are added. False where the text isn't a whole function. */
    boolean finish(List<HostBlock> all) {
        boolean whole =
                !all.isEmpty() && all.size() == blocks.size() && all.stream().allMatch(this::isWhole);
        for (Piece piece : pieces) {
            whole = whole && use(piece.statement());
        }
        if (whole) {
            reachable = ControlFlow.analyse(this, all);
            markUseful(all);
        }
        return whole;
    }

    private boolean isWhole(HostBlock block) {
        for (Statement each = block.first; each != null && each.next != null; each = each.next) {
            Instruction known = each.instruction();
            if (known == null ? !each.successors().isEmpty() : known.op().isTerminator()) {
                return false;
            }
        }
        return block.last != null && blocks.keySet().containsAll(block.last.successors());
    }

    private boolean use(Statement statement) {
        List<Token> tokens = statement.body();
        boolean debug = statement.isDebugRecord();
        for (int i = 0; i < tokens.size(); i++) {
            String mention = tokens.get(i).text();
            if (tokens.get(i).kind() != Token.Kind.LOCAL
                    || (i >= 4 && tokens.get(i - 4).is("blockaddress"))) {
                continue;
            }
            Local local = locals.get(mention);
            if (local != null) {
                (debug ? local.debugRecords : local.users).add(statement);
            } else if (!blocks.containsKey(mention) && !isType(mention)) {
                return false;
            }
        }
        return true;
    }

    private void markUseful(List<HostBlock> all) {
        Deque<Statement> effects = new ArrayDeque<>();
        Deque<Statement> assumes = new ArrayDeque<>();
        for (HostBlock block : all) {
            for (Statement each = block.first; each != null; each = each.next) {
                if (each.is(Op.ASSUME)) {
                    block.assumes.put(each.order, each);
                    assumes.add(each);
                } else if (!each.isRemovable()) {
                    effects.add(each);
                }
            }
        }
        dependencies(effects).forEach(statement -> statement.live = true);
        dependencies(assumes).forEach(statement -> statement.feedsAssume = true);
    }

    private Set<Statement> dependencies(Deque<Statement> open) {
        Set<Statement> seen = new HashSet<>(open);
        while (!open.isEmpty()) {
            for (Local local : mentions(open.pop())) {
                if (local.definition != null && seen.add(local.definition)) {
                    open.push(local.definition);
                }
            }
        }
        return seen;
    }

    private List<Local> mentions(Statement statement) {
        List<Local> found = new ArrayList<>(3);
        for (Token token : statement.body()) {
            Local local = token.kind() == Token.Kind.LOCAL ? locals.get(token.text()) : null;
            if (local != null) {
                found.add(local);
            }
        }
        return found;
    }

    /** The instructions of the reachable blocks, each before those that dominate it. */
    List<Statement> backwards() {
        List<Statement> all = new ArrayList<>();
        reachable.forEach(block -> all.addAll(block.statements().reversed()));
        return all;
    }

    HostBlock block(String label) {
        return requireNonNull(blocks.get(label));
    }

    boolean isEntry(HostBlock block) {
        return block == reachable.getLast();
    }

    List<HostBlock> successors(HostBlock block) {
        return block.terminator().successors().stream().map(this::block).toList();
    }

    /** Records the block as a predecessor of those that it branches to. */
    void connect(HostBlock block) {
        successors(block).forEach(successor -> successor.predecessors.add(block));
    }

    @Nullable
    Local local(Value value) {
        return value instanceof Variable variable ? locals.get(variable.name()) : null;
    }

    @Nullable
    Statement statement(Value value) {
        Local local = local(value);
        return local == null ? null : local.definition;
    }

    private Local resultOf(Statement named) {
        return requireNonNull(locals.get(named.name));
    }

    Set<Statement> users(Statement statement) {
        return statement.name == null ? Set.of() : resultOf(statement).users;
    }

    boolean isAmbiguous(Statement statement) {
        return statement.name != null && resultOf(statement).ambiguous;
    }

    /** A name that no value, block or type has. */
    String freshName() {
        String fresh;
        do {
            fresh = "fs" + ++names;
        } while (locals.containsKey(fresh) || blocks.containsKey(fresh) || isType(fresh));
        return fresh;
    }

    /** A new, empty block, whose label is written in front of a statement. */
    HostBlock open(String label, Statement before) {
        HostBlock block = new HostBlock(label);
        blocks.put(label, block);
        block.annotations.add(create(module.newline + label + ":", block, before));
        before.inserted.add(block.annotations.getLast());
        return block;
    }

    /** Writes an instruction in front of a statement. In another block than that statement's, it comes last. */
    void insert(String instruction, HostBlock block, Statement before) {
        Statement statement = create("  " + instruction, block, before);
        before.inserted.add(statement);
        enter(statement, block == before.block ? before : null);
    }

    /** Writes instructions at the top of a block of the original text. */
    void prepend(List<String> instructions, HostBlock block) {
        Statement opening = requireNonNull(block.opening);
        Statement first = block.first;
        List<Statement> created = instructions.stream()
                .map(instruction -> create("  " + instruction, block, opening))
                .toList();
        opening.inserted.addAll(0, created);
        created.forEach(statement -> enter(statement, first));
    }

    private Statement create(String line, HostBlock block, Statement place) {
        return new Statement(
                Statement.Excerpt.of(line + module.newline), block, place.line, place.order, module.declarations);
    }

    private void enter(Statement statement, @Nullable Statement before) {
        statement.live = true;
        statement.block.link(statement, before);
        if (statement.name != null) {
            define(statement.name).definition = statement;
        }
        mentions(statement).forEach(local -> local.users.add(statement));
    }

    /** Makes everything that names a statement's result use another value. */
    void replaceUses(Statement statement, Value value) {
        String old = requireNonNull(statement.name);
        Local local = resultOf(statement);
        String operand = PRINTER.value(value);
        local.users.forEach(user -> user.replace(old, operand));
        local.debugRecords.forEach(user -> user.replace(old, operand));
        Local heir = local(value);
        if (heir != null) {
            heir.users.addAll(local.users);
            heir.debugRecords.addAll(local.debugRecords);
        }
        local.users.clear();
        local.debugRecords.clear();
    }

    /** Removes statements, and whatever only they used. */
    void remove(Collection<Statement> statements) {
        Deque<Statement> open = new ArrayDeque<>(statements);
        while (!open.isEmpty()) {
            Statement statement = open.pop();
            if (statement.removed) {
                continue;
            }
            statement.removed = true;
            statement.block.unlink(statement);
            for (Local local : mentions(statement)) {
                local.users.remove(statement);
                if (local.users.isEmpty() && local.definition != null && local.definition.isRemovable()) {
                    open.add(local.definition);
                }
            }
            String old = statement.name;
            if (old != null && resultOf(statement).definition == statement) {
                resultOf(statement).debugRecords.forEach(user -> user.replace(old, "poison"));
            }
        }
    }

    String print() {
        StringBuilder out = new StringBuilder(text.length());
        int at = 0;
        for (Piece piece : pieces) {
            piece.statement().print(out.append(text, at, piece.start()));
            at = piece.end();
        }
        return out.append(text, at, text.length()).toString();
    }
}
