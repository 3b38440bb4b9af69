package dev.foldsmith.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.foldsmith.host.ModuleIndex.Span;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Value;
import dev.foldsmith.rule.Digest;
import dev.foldsmith.syntax.AttributeParser;
import dev.foldsmith.syntax.Cursor;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.InstructionParser;
import dev.foldsmith.syntax.InstructionPrinter;
import dev.foldsmith.syntax.Token;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A module's text, cut into function definitions and the rest. The text stays in its buffer, which may be a mapped file:
 * a function is on the heap only while it is visited, and a declaration only once something refers to it.
 */
public final class HostModule {
    /** How much text of functions is worked on at once. It keeps many cores busy, and its edited form fits any heap. */
    private static final int WINDOW_BYTES = 4 << 20;

    /** How much text of declarations is held as tokens, which take thirty times the room. A longer one counts as absent. */
    private static final int REMEMBERED_BYTES = 1 << 20;

    /** How many lists of function attributes are held. Few differ, unless each function has a section of its own. */
    private static final int REMEMBERED_ATTRIBUTES = 1024;

    private static final String RETURN = "\r";
    private static final String NUL = "\0";

    /** A taken address pins a block, and the other two may forbid a change of the branches around a call. */
    static final Set<String> PINNING = Set.of("blockaddress", "convergent", "noduplicate");

    final Declarations declarations;

    /** Null where the module has a data layout that is unknown. */
    public final @Nullable Layout layout;

    final String newline;

    /** The words that bear on each function, wherever they stand. */
    final Set<String> words;

    private final ByteBuffer bytes;
    private final ModuleIndex index;
    private final WordSearch search = new WordSearch(
            Stream.concat(PINNING.stream(), Stream.of(RETURN, NUL, BodyReader.USE_ORDER, HostFunction.SWIFT_ERROR))
                    .toList());
    private final Map<String, Optional<Op>> intrinsics = new ConcurrentHashMap<>();
    private final Map<List<String>, FunctionAttributes> attributes = new ConcurrentHashMap<>();
    private final Set<String> additions = Collections.synchronizedSet(new TreeSet<>());
    private final Map<String, Optional<Cursor>> remembered = new ConcurrentHashMap<>();
    private final AtomicInteger rememberedBytes = new AtomicInteger();

    public HostModule(String text) {
        this(ByteBuffer.wrap(text.getBytes(UTF_8)));
    }

    /** Refuses bytes that are no text. */
    public HostModule(ByteBuffer bytes) {
        this.bytes = bytes;
        this.index = new ModuleIndex(bytes, this::inspect);
        this.newline = search.hasFound(RETURN) ? "\r\n" : "\n";
        this.words = PINNING.stream().filter(search::hasFound).collect(Collectors.toSet());
        this.declarations = Declarations.of(index.rest()).ofHost(this::lookUp);
        this.layout = declarations.dataLayout().known().orElse(null);
    }

    /** What surrounds a function in memory. */
    HostModule(Layout layout, Set<String> words) {
        this.bytes = ByteBuffer.allocate(0);
        this.index = new ModuleIndex(bytes, _ -> {});
        this.newline = "\n";
        this.words = words;
        this.declarations = Declarations.of("");
        this.layout = layout;
    }

    /** LLVM ends a line, and so a comment, at a carriage return too. What follows one would go unread here. */
    private void inspect(byte[] lines) {
        search.search(lines);
        if (search.hasFound(NUL)) {
            throw Refusal.malformed(0, "the module is neither UTF-8 text nor bitcode");
        }
        for (int i = search.hasFound(RETURN) ? lines.length - 1 : 0; i > 0; i--) {
            if (lines[i - 1] == '\r' && lines[i] != '\n' && lines[i] != '\r') {
                throw Refusal.malformed(
                        0, "a line ends in a carriage return alone; save the module with LF or CRLF line ends");
            }
        }
    }

    /** Whether the text ends inside a function. */
    public boolean isCutOff() {
        return index.isCutOff;
    }

    public boolean hasDefaultStack() {
        return declarations.dataLayout().hasDefaultStack();
    }

    /** Whether a function's text has a word that few modules have at all. */
    boolean contains(String function, String word) {
        return search.hasFound(word) && function.contains(word);
    }

    @Nullable
    Op intrinsic(String callee) {
        return intrinsics.computeIfAbsent(callee, InstructionParser::intrinsic).orElse(null);
    }

    /** The function attributes on the rest of a cursor's line. The numbers of metadata make no difference to them. */
    FunctionAttributes attributes(Cursor in) {
        List<String> key = new ArrayList<>();
        for (Cursor each = in.fork(); each.onSameLine(); ) {
            Token token = each.next();
            key.add(
                    token.kind() == Token.Kind.METADATA && BodyReader.isNumber(token.text())
                            ? "!"
                            : token.kind() + token.text());
        }
        if (attributes.size() > REMEMBERED_ATTRIBUTES) {
            attributes.clear();
        }
        return attributes.computeIfAbsent(
                key, _ -> FunctionAttributes.of(new AttributeParser(in, declarations).ofFunction()));
    }

    private Optional<Cursor> lookUp(String name) {
        Span span = index.find(name);
        if (span == null || span.end() - span.start() > REMEMBERED_BYTES) {
            return Optional.empty();
        }
        Optional<Cursor> entry = remembered.get(name);
        if (entry == null) {
            if (rememberedBytes.addAndGet(span.end() - span.start()) > REMEMBERED_BYTES) {
                rememberedBytes.set(span.end() - span.start());
                remembered.clear();
            }
            entry = Declarations.of(index.text(span)).find(name);
            remembered.put(name, entry);
        }
        return entry;
    }

    /** Visits each function that can be read. The visits run in parallel. */
    public void forEach(Consumer<HostFunction> visit) {
        index.definitions.parallelStream().forEach(span -> read(span).ifPresent(visit));
    }

    /** Hands on the module's text piece by piece, after an edit of each function that can be read. The edits run in parallel. */
    public void edit(Consumer<HostFunction> edit, Consumer<String> out) {
        int copied = 0;
        for (List<Span> window : windows()) {
            List<Optional<String>> edited =
                    window.parallelStream().map(span -> edited(span, edit)).toList();
            for (int i = 0; i < window.size(); i++) {
                if (edited.get(i).isPresent()) {
                    copy(copied, window.get(i).start(), out);
                    out.accept(edited.get(i).get());
                    copied = window.get(i).end();
                }
            }
        }
        copy(copied, bytes.limit(), out);
        if (!additions.isEmpty()) {
            out.accept((bytes.get(bytes.limit() - 1) == '\n' ? "" : newline) + newline);
            additions.forEach(addition -> out.accept(addition + newline));
        }
    }

    private Collection<List<Span>> windows() {
        return index.definitions.stream()
                .collect(Collectors.groupingBy(span -> span.start() / WINDOW_BYTES, TreeMap::new, Collectors.toList()))
                .values();
    }

    private void copy(int start, int end, Consumer<String> out) {
        for (int at = start; at < end; ) {
            byte[] lines = index.lines(at, end);
            out.accept(new String(lines, UTF_8));
            at += lines.length;
        }
    }

    private Optional<HostFunction> read(Span span) {
        return BodyReader.read(this, index.text(span), span.line());
    }

    /** Empty where the function stays as it is. */
    private Optional<String> edited(Span span, Consumer<HostFunction> edit) {
        Optional<HostFunction> function = read(span);
        function.ifPresent(edit);
        return function.filter(each -> each.edits() > 0).map(HostFunction::print);
    }

    /** Declares the intrinsic that a new instruction calls, where the module doesn't. */
    void declare(Instruction instruction) {
        if (instruction.op().form() == Op.Form.INTRINSIC
                && declarations
                        .declaration(InstructionPrinter.callee(instruction))
                        .isEmpty()) {
            InstructionPrinter.declaration(instruction).ifPresent(additions::add);
        }
    }

    /** A private copy of a constant global, named after its contents. */
    public Value.Global copyOf(Value.Global table) {
        String name = "foldsmith." + Digest.of(contents(table));
        return new Value.Global(
                name, table.size(), table.align(), table.linkage(), true, table.unnamed(), table.constant());
    }

    public void define(Value.Global copy) {
        if (declarations.find("@" + copy.name()).isEmpty()) {
            additions.add("@" + copy.name() + " = private " + (copy.unnamed() ? "unnamed_addr " : "") + "constant "
                    + contents(copy));
        }
    }

    private static String contents(Value.Global table) {
        return HostFunction.PRINTER.typed(requireNonNull(table.constant())) + ", align " + table.align();
    }
}
