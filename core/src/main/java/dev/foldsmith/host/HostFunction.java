package dev.foldsmith.host;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.MemoryEffects;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.syntax.AttributeParser;
import dev.foldsmith.syntax.InstructionPrinter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A function that rules are applied to: its statements, who defines and uses each name, and the edits that keep both true. */
public final class HostFunction {
    /** Prints instructions whose local operands are variables with the host's names. */
    static final InstructionPrinter PRINTER =
            new InstructionPrinter(value -> ((Variable) value).name(), label -> label);

    /** It marks a pointer that may only be loaded from, stored to and passed on. */
    static final String SWIFT_ERROR = "swifterror";

    public final HostModule module;
    public final String name;
    public final Attributes returnAttributes;
    public final boolean defaultFloats;
    private final Set<String> attributes;
    private final List<MemoryEffects> effects;
    private final String text;
    private final Map<String, Local> locals = new HashMap<>();
    private final Map<String, HostBlock> blocks = new HashMap<>();
    private final List<Piece> pieces = new ArrayList<>();
    private List<HostBlock> reachable = List.of();
    private int names;

    private record Piece(Statement statement, int start, int end) {}

    /**
     * A new instruction over host values, and the name of its result.
     *
     * @param model for a call, the host's call of which it is a copy with other arguments
     */
    public record Line(
            @Nullable String name,
            Instruction instruction,
            @Nullable Statement model) {}

    /** A parameter, which has no definition, or the result of a statement. Debug records are no users. */
    private static final class Local {
        final Set<Statement> users = new LinkedHashSet<>(2);
        final List<Statement> debugRecords = new ArrayList<>(0);

        @Nullable
        Statement definition;

        Attributes promised = Attributes.NONE;
    }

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
        this.returnAttributes = returnAttributes;
        this.defaultFloats = attributes.stream().noneMatch(AttributeParser::changesFloats);
        this.attributes = attributes.stream().map(Annotation::unquoted).collect(Collectors.toCollection(HashSet::new));
        this.effects = attributes.stream()
                .flatMap(each -> MemoryEffects.of(each).stream())
                .toList();
        if (text.contains(SWIFT_ERROR)) {
            this.attributes.add(SWIFT_ERROR);
        }
        parameters.forEach((parameter, promised) -> define(parameter).promised = promised);
    }

    /** Whether it has an attribute, written as {@code key} or {@code key=value}, or its module has a word that pins it. */
    public boolean has(String word) {
        return attributes.contains(word) || module.words.contains(word);
    }

    /** Whether its attributes let it read through a parameter, a global, or the pointer that an instruction gives. */
    public boolean mayRead(Value pointer) {
        return attributes.stream().noneMatch(each -> each.endsWith("memonly"))
                && effects.stream().allMatch(each -> each.allowReading(pointer));
    }

    private Local define(String local) {
        return locals.computeIfAbsent(local, _ -> new Local());
    }

    private boolean isType(String local) {
        return module.declarations.find("%" + local).isPresent();
    }

    /** Takes the next statement. */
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
            if (each.is(known -> known.op().isTerminator())
                    || !each.successors().isEmpty()) {
                return false;
            }
        }
        return block.last != null && blocks.keySet().containsAll(block.last.successors());
    }

    private boolean use(Statement statement) {
        boolean debug = statement.isDebugRecord();
        for (String mention : statement.mentions()) {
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
        Deque<Statement> needed = new ArrayDeque<>();
        Deque<Statement> assumes = new ArrayDeque<>();
        for (HostBlock block : all) {
            for (Statement each = block.first; each != null; each = each.next) {
                if (each.is(Op.ASSUME)) {
                    block.assumes.put(each.order, each);
                    assumes.add(each);
                } else if (!each.isRemovable()) {
                    needed.add(each);
                }
            }
        }
        dependencies(needed).forEach(statement -> statement.live = true);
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
        for (String mention : statement.mentions()) {
            Local local = locals.get(mention);
            if (local != null) {
                found.add(local);
            }
        }
        return found;
    }

    /** The instructions of the reachable blocks, each before those that dominate it. */
    public List<Statement> backwards() {
        return reachable.stream()
                .flatMap(block -> block.terminator().backwards())
                .toList();
    }

    public HostBlock block(String label) {
        return requireNonNull(blocks.get(label));
    }

    public boolean isEntry(HostBlock block) {
        return block == reachable.getLast();
    }

    List<HostBlock> successors(HostBlock block) {
        return block.terminator().successors().stream().map(this::block).toList();
    }

    private @Nullable Local local(Value value) {
        return value instanceof Variable variable ? locals.get(variable.name()) : null;
    }

    /** What a parameter's attributes say of it. Empty for any other value. */
    public Optional<Attributes> parameter(Value value) {
        Local local = local(value);
        return local == null || local.definition != null ? Optional.empty() : Optional.of(local.promised);
    }

    public @Nullable Statement statement(Value value) {
        Local local = local(value);
        return local == null ? null : local.definition;
    }

    private Local resultOf(Statement named) {
        return requireNonNull(locals.get(named.name));
    }

    public Set<Statement> users(Statement statement) {
        return statement.name == null ? Set.of() : resultOf(statement).users;
    }

    /** Whether a named type has the statement's name, so that a mention in text need not be its result. */
    public boolean isAmbiguous(Statement statement) {
        return statement.name != null && isType(statement.name);
    }

    /** A name that no value, block or type has. */
    public String freshName() {
        String fresh;
        do {
            fresh = "fs" + ++names;
        } while (locals.containsKey(fresh) || blocks.containsKey(fresh) || isType(fresh));
        return fresh;
    }

    /** Writes instructions in front of a statement. */
    public void insert(List<Line> lines, Statement place) {
        lines.forEach(line -> insert(line, place.block, place));
    }

    private void insert(Line line, HostBlock block, Statement place) {
        place.inserted.add(create(line, block, place, place.order));
        enter(place.inserted.getLast(), block == place.block ? place : null);
    }

    /**
     * Writes blocks, each by its label, in front of a terminator. One continues the terminator's block, and one may
     * start the exit block. The inner blocks of the old region lose their labels.
     */
    public void graft(
            Map<String, List<Line>> bodies, Statement place, List<HostBlock> inner, @Nullable HostBlock exit) {
        inner.forEach(block -> block.annotations.forEach(annotation -> annotation.removed = true));
        if (exit != null) {
            exit.predecessors.clear();
            exit.dominator = place.block;
        }
        bodies.forEach((label, body) -> {
            HostBlock block = blocks.computeIfAbsent(label, _ -> open(label, place));
            if (block == exit) {
                prepend(body, block, place);
            } else {
                body.forEach(line -> insert(line, block, place));
            }
        });
        bodies.forEach((label, body) -> body.stream()
                .filter(line -> line.instruction().op().isTerminator())
                .flatMap(line -> line.instruction().names().stream())
                .forEach(next -> block(next).predecessors.add(block(label))));
    }

    private HostBlock open(String label, Statement place) {
        HostBlock block = new HostBlock(label);
        block.dominator = place.block;
        block.annotations.add(written(module.newline + label + ":", block, place, place.order));
        place.inserted.add(block.annotations.getLast());
        return block;
    }

    private void prepend(List<Line> lines, HostBlock block, Statement place) {
        Statement opening = requireNonNull(block.opening);
        Statement first = block.first;
        List<Statement> created = lines.stream()
                .map(line -> create(line, block, place, opening.order))
                .toList();
        opening.inserted.addAll(0, created);
        created.forEach(statement -> enter(statement, first));
    }

    /** A statement of the same kind as the one at a place. In text it has that one's debug location, or its model's. */
    private Statement create(Line line, HostBlock block, Statement place, int order) {
        Instruction instruction = line.instruction();
        Statement model = line.model();
        if (!place.hasText()) {
            Instruction copy = model == null ? instruction : Calls.copy(model, instruction.operands());
            return new Statement(line.name(), copy, block, order, module.declarations);
        }
        module.declare(instruction);
        String result = line.name() == null ? "" : "%" + InstructionPrinter.quote(line.name()) + " = ";
        String body = model == null
                ? PRINTER.instruction(instruction).replace("\n", module.newline) + place.debugLocation()
                : Calls.text(model, instruction.operands());
        return written("  " + result + body, block, place, order);
    }

    private Statement written(String line, HostBlock block, Statement place, int order) {
        return new Statement(
                Statement.Excerpt.of(line + module.newline), block, place.line, order, module.declarations);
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
    public void replaceUses(Statement statement, Value value) {
        String old = requireNonNull(statement.name);
        Local local = resultOf(statement);
        local.users.forEach(user -> user.replace(old, value));
        local.debugRecords.forEach(user -> user.replace(old, value));
        Local heir = local(value);
        if (heir != null) {
            heir.users.addAll(local.users);
            heir.debugRecords.addAll(local.debugRecords);
        }
        local.users.clear();
        local.debugRecords.clear();
    }

    /** Removes statements, and whatever only they used. */
    public void remove(Collection<Statement> statements) {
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
                resultOf(statement).debugRecords.forEach(user -> user.replace(old, new Value.Poison(Type.VOID)));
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
