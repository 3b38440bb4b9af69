package dev.foldsmith.host;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.syntax.InstructionPrinter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A function that rules are applied to: its statements, who defines and uses each name, and the edits that keep both true. */
public final class HostFunction {
    /** Prints instructions whose local operands are variables with the host's names. */
    static final InstructionPrinter PRINTER =
            new InstructionPrinter(value -> ((Variable) value).name(), label -> label);

    /** It marks a pointer that may only be loaded from, stored to and passed on. */
    static final String SWIFT_ERROR = "swifterror";

    /** About how many characters of optimized IR there are to a name, so that the table of names seldom grows. */
    private static final int TEXT_PER_LOCAL = 100;

    public final HostModule module;
    public final String name;
    public final Attributes returnAttributes;
    public final boolean defaultFloats;
    private final FunctionAttributes attributes;
    private final boolean hasSwiftError;
    private final String text;
    private final Map<String, Local> locals;
    private final Map<String, HostBlock> blocks = new HashMap<>();
    private final List<Piece> pieces = new ArrayList<>();
    private List<HostBlock> reachable = List.of();
    private int names;
    private boolean marked;
    private boolean hasUsers;
    private int edits;

    /** A statement, and its text as it was read. */
    private record Piece(Statement statement, Excerpt text) {}

    /**
     * A new instruction over host values, and the name of its result.
     *
     * @param model for a call, the host's call of which it is a copy with other arguments. For a select, one on
     *     the same condition, whose branch weights it takes.
     */
    public record Line(
            @Nullable String name,
            Instruction instruction,
            @Nullable Statement model) {}

    HostFunction(
            HostModule module,
            String text,
            String name,
            Attributes returnAttributes,
            FunctionAttributes attributes,
            Map<String, Supplier<Attributes>> parameters) {
        this.module = module;
        this.text = text;
        this.locals = HashMap.newHashMap(text.length() / TEXT_PER_LOCAL);
        this.name = name;
        this.returnAttributes = returnAttributes;
        this.defaultFloats = attributes.defaultFloats();
        this.attributes = attributes;
        this.hasSwiftError = module.contains(text, SWIFT_ERROR);
        parameters.forEach((parameter, promised) -> define(parameter).promised = promised);
    }

    /** Whether it has an attribute, written as {@code key} or {@code key=value}, or its module has a word that pins it. */
    public boolean has(String word) {
        return attributes.words().contains(word)
                || module.words.contains(word)
                || (hasSwiftError && word.equals(SWIFT_ERROR));
    }

    /** Whether its attributes let it read through a parameter, a global, or the pointer that an instruction gives. */
    public boolean mayRead(Value pointer) {
        return attributes.allowReading(pointer);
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
        if (block.opening == null) {
            blocks.put(block.label, block);
        }
        pieces.add(new Piece(statement, statement.text()));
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
            whole = whole && resolve(piece.statement());
        }
        if (whole) {
            reachable = ControlFlow.analyse(this, all);
            findAssumes(all);
        }
        return whole;
    }

    private boolean isWhole(HostBlock block) {
        for (Statement each = block.first; each != null && each.next != null; each = each.next) {
            Op op = each.apparentOp();
            if ((op != null && op.isTerminator() && each.is(op))
                    || !each.successors().isEmpty()) {
                return false;
            }
        }
        return block.last != null && blocks.keySet().containsAll(block.last.successors());
    }

    /** Finds the locals that a statement reads. False where it has a name that is no local, block or type. */
    private boolean resolve(Statement statement) {
        List<String> mentions = statement.mentions();
        Local[] reads = new Local[mentions.size()];
        int count = 0;
        boolean known = true;
        for (int i = 0; i < reads.length; i++) {
            Local local = locals.get(mentions.get(i));
            if (local != null) {
                reads[count++] = local;
            } else {
                known &= blocks.containsKey(mentions.get(i)) || isType(mentions.get(i));
            }
        }
        statement.reads = count == reads.length ? reads : Arrays.copyOf(reads, count);
        return known;
    }

    /** Most functions have no match, so users wait until they are asked for. */
    private void findUsers() {
        if (!hasUsers) {
            hasUsers = true;
            for (Piece piece : pieces) {
                Statement user = piece.statement();
                for (Local local : user.reads) {
                    (user.isDebugRecord() ? local.debugRecords : local.users()).add(user);
                }
            }
        }
    }

    private void findAssumes(List<HostBlock> all) {
        for (HostBlock block : all) {
            for (Statement each = block.first; each != null; each = each.next) {
                if (each.is(Op.ASSUME)) {
                    block.assumes.put(each.order, each);
                    mark(each, other -> other.feedsAssume, other -> other.feedsAssume = true);
                }
            }
        }
    }

    /** This waits until it is asked for, or until an edit would change its answer. */
    void markUseful() {
        if (!marked) {
            marked = true;
            markUsefulFrom(
                    each -> each.apparentOp() == null || each.apparentOp().hasEffect());
            // Only what is left needs parsing, to tell whether it is opaque.
            markUsefulFrom(each -> !each.isRemovable());
        }
    }

    private void markUsefulFrom(Predicate<Statement> stays) {
        for (HostBlock block : blocks.values()) {
            for (Statement each = block.last; each != null; each = each.previous) {
                if (!each.useful && stays.test(each) && !each.is(Op.ASSUME)) {
                    mark(each, other -> other.useful, other -> other.useful = true);
                }
            }
        }
    }

    /** Marks a statement, and all that it depends on. */
    private static void mark(Statement root, Predicate<Statement> isMarked, Consumer<Statement> mark) {
        Deque<Statement> open = new ArrayDeque<>(2);
        for (Statement each = root; each != null; each = open.poll()) {
            if (!isMarked.test(each)) {
                mark.accept(each);
                for (Local local : each.reads) {
                    if (local.definition != null) {
                        open.push(local.definition);
                    }
                }
            }
        }
    }

    private void beginEdit() {
        markUseful();
        findUsers();
        edits++;
    }

    /** How many edits have begun. What was learnt of the function holds while this stays the same. */
    public int edits() {
        return edits;
    }

    /** The instructions of the reachable blocks, each before those that dominate it. */
    public List<Statement> backwards() {
        List<Statement> all = new ArrayList<>(pieces.size());
        for (HostBlock block : reachable) {
            for (Statement each = block.last; each != null; each = each.previous) {
                all.add(each);
            }
        }
        return all;
    }

    /** Each comes before those that dominate it. */
    List<HostBlock> reachable() {
        return reachable;
    }

    public HostBlock block(String label) {
        return requireNonNull(blocks.get(label));
    }

    public boolean isEntry(HostBlock block) {
        return block == reachable.getLast();
    }

    List<HostBlock> successors(HostBlock block) {
        List<HostBlock> successors = new ArrayList<>(2);
        for (String label : block.terminator().successors()) {
            successors.add(block(label));
        }
        return successors;
    }

    private @Nullable Local local(Value value) {
        return value instanceof Variable variable ? locals.get(variable.name()) : null;
    }

    /** What a parameter's attributes say of it. Empty for any other value. */
    public Optional<Attributes> parameter(Value value) {
        Local local = local(value);
        if (local == null || local.definition != null) {
            return Optional.empty();
        }
        Attributes promised = local.promised.get();
        local.promised = () -> promised;
        return Optional.of(promised);
    }

    public @Nullable Statement statement(Value value) {
        Local local = local(value);
        return local == null ? null : local.definition;
    }

    private Local resultOf(Statement named) {
        return requireNonNull(locals.get(named.name));
    }

    public Set<Statement> users(Statement statement) {
        findUsers();
        return statement.name == null ? Set.of() : resultOf(statement).users();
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
        beginEdit();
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
        beginEdit();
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

    /** Removes some statements, among them all those of a region, whose first block then leads straight to its exit. */
    void bypass(HostBlock first, Set<HostBlock> region, HostBlock exit, List<Statement> gone) {
        insert(
                List.of(new Line(null, Instruction.of(Op.BR, Type.VOID, new Detail.Names(List.of(exit.label))), null)),
                first.terminator());
        remove(gone);
        for (HostBlock block : region) {
            if (block != first) {
                exit.statements()
                        .takeWhile(Statement::isPhi)
                        .forEach(phi -> phi.replace(block.label, Variable.value(first.label, Type.VOID)));
                block.annotations.forEach(annotation -> annotation.removed = true);
                blocks.remove(block.label);
            }
        }
        List<HostBlock> all = pieces.stream()
                .map(piece -> piece.statement().block)
                .distinct()
                .filter(block -> blocks.containsKey(block.label))
                .toList();
        for (HostBlock block : all) {
            block.predecessors.clear();
            block.dominator = null;
        }
        reachable = ControlFlow.analyse(this, all);
    }

    private HostBlock open(String label, Statement place) {
        HostBlock block = new HostBlock(this, label);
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
        Statement model = instruction.op() == Op.CALL ? line.model() : null;
        String hints = line.model() == null || model != null || !line.model().hasText()
                ? ""
                : line.model().branchHints();
        if (!place.hasText()) {
            Instruction copy = model == null ? instruction : Calls.copy(model, instruction.operands());
            return new Statement(line.name(), copy, block, order);
        }
        module.declare(instruction);
        String result = line.name() == null ? "" : "%" + InstructionPrinter.quote(line.name()) + " = ";
        String body = model == null
                ? PRINTER.instruction(instruction).replace("\n", module.newline) + place.debugLocation() + hints
                : Calls.text(model, instruction.operands());
        return written("  " + result + body, block, place, order);
    }

    private Statement written(String line, HostBlock block, Statement place, int order) {
        Excerpt excerpt = Excerpt.of(line + module.newline);
        return new Statement(excerpt, Sketch.of(excerpt, module), block, place.line, order);
    }

    private void enter(Statement statement, @Nullable Statement before) {
        statement.useful = true;
        statement.block.link(statement, before);
        if (statement.name != null) {
            define(statement.name).definition = statement;
        }
        resolve(statement);
        for (Local local : statement.reads) {
            local.users().add(statement);
        }
    }

    /** Makes everything that names a statement's result use another value. */
    public void replaceUses(Statement statement, Value value) {
        beginEdit();
        String old = requireNonNull(statement.name);
        Local local = resultOf(statement);
        for (Statement user : local.users()) {
            user.replace(old, value);
            resolve(user);
        }
        local.debugRecords.forEach(user -> user.replace(old, value));
        Local heir = local(value);
        if (heir != null) {
            heir.users().addAll(local.users());
            heir.debugRecords.addAll(local.debugRecords);
        }
        local.users().clear();
        local.debugRecords.clear();
    }

    /** Removes statements, and whatever only they used. */
    public void remove(Collection<Statement> statements) {
        beginEdit();
        Deque<Statement> open = new ArrayDeque<>(statements);
        while (!open.isEmpty()) {
            Statement statement = open.pop();
            if (statement.removed) {
                continue;
            }
            statement.removed = true;
            statement.block.unlink(statement);
            for (Local local : statement.reads) {
                local.users().remove(statement);
                if (local.users().isEmpty() && local.definition != null && local.definition.isRemovable()) {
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
            piece.statement().print(out.append(text, at, piece.text().start()));
            at = piece.text().end();
        }
        return out.append(text, at, text.length()).toString();
    }
}
