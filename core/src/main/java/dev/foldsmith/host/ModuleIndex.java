package dev.foldsmith.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.syntax.Lexer;
import dev.foldsmith.syntax.Token;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a module's definitions and declarations lie in its bytes. One pass finds them all before any function is read,
 * since declarations, attribute groups and metadata come after their uses. Of the text it keeps only what has no line
 * of the usual form to itself.
 */
final class ModuleIndex {
    /** How much text is looked at, or copied, at a time. A longer line is taken whole. */
    private static final int CHUNK_BYTES = 1 << 16;

    private static final Pattern DEFINE = Pattern.compile("(?:[ \\t]|\u00EF\u00BB\u00BF)*define\\s");
    private static final String DECLARE = "declare ";

    /** Nodes are numbered from 0, so a table by number is dense. One with a number of more digits is kept as text. */
    private static final int NODE_DIGITS = 7;

    /** The bytes from {@code start} to {@code end}, which begin on a line. */
    record Span(int start, int end, int line) {}

    final List<Span> definitions = new ArrayList<>();

    final boolean isCutOff;

    private final ByteBuffer bytes;
    private final StringBuilder rest = new StringBuilder();
    private final Map<String, Span> entries = new HashMap<>();
    private @Nullable Span[] nodes = new Span[0];

    private int line;
    private @Nullable Span definition;

    /** The entry that the present line would continue. */
    private @Nullable String entry;

    /** The reader sees each chunk of whole lines before it is indexed. */
    ModuleIndex(ByteBuffer bytes, Consumer<byte[]> reader) {
        this.bytes = bytes;
        for (int at = 0; at < bytes.limit(); ) {
            byte[] chunk = lines(at, bytes.limit());
            String text = new String(chunk, ISO_8859_1);
            reader.accept(chunk);
            for (int start = 0, end; start < chunk.length; start = end) {
                int feed = text.indexOf('\n', start);
                end = feed < 0 ? chunk.length : feed + 1;
                take(text, start, end, at);
            }
            at += chunk.length;
        }
        isCutOff = definition != null;
        abandon(bytes.limit());
    }

    /** About a chunk of the bytes between two places, up to the end of a line or the second place. */
    byte[] lines(int start, int limit) {
        int end = (int) Math.min(limit, (long) start + CHUNK_BYTES);
        while (end < limit && bytes.get(end - 1) != '\n') {
            end++;
        }
        return bytes(start, end);
    }

    private byte[] bytes(int start, int end) {
        byte[] part = new byte[end - start];
        bytes.get(start, part);
        return part;
    }

    String text(Span span) {
        return new String(bytes(span.start(), span.end()), UTF_8);
    }

    /** The lines outside definitions that were not indexed: the target, types, attribute groups, and anything unusual. */
    String rest() {
        return decoded(rest.toString());
    }

    /** Where a global, a metadata node or a function's declaration is, by its name in {@link Declarations}. */
    @Nullable
    Span find(String name) {
        int node = nodeNumber(name, 0, name.length());
        return node < 0 ? entries.get(name) : node < nodes.length ? nodes[node] : null;
    }

    private void put(String name, Span span) {
        int node = nodeNumber(name, 0, name.length());
        if (node < 0) {
            entries.put(name, span);
            return;
        } else if (node >= nodes.length) {
            nodes = Arrays.copyOf(nodes, node + node / 2 + 1);
        }
        nodes[node] = span;
    }

    /** The text has one character for each byte, and lies at an offset in the module. */
    private void take(String text, int start, int end, int offset) {
        line++;
        int first = start;
        while (first < end - 1 && (text.charAt(first) == ' ' || text.charAt(first) == '\t')) {
            first++;
        }
        char opening = text.charAt(first);
        if ((opening == 'd' || opening == '\u00EF')
                && DEFINE.matcher(text).region(start, end).lookingAt()) {
            abandon(offset + start);
            definition = new Span(offset + start, offset + end, line);
            entry = null;
            if (text.substring(start, end).strip().endsWith("}")) {
                abandon(offset + end);
            }
        } else if (definition == null) {
            takeOutside(text, start, end, offset, opening);
        } else if (opening == '}') {
            definitions.add(new Span(definition.start(), offset + first + 1, definition.line()));
            definition = null;
            rest.append(text, first + 1, end);
        }
    }

    /** A definition whose closing brace starts no line is not read. It may have run on into what other functions need. */
    private void abandon(int end) {
        if (definition != null) {
            rest.append(new String(bytes(definition.start(), end), ISO_8859_1));
            definition = null;
        }
    }

    private void takeOutside(String text, int start, int end, int offset, char opening) {
        if (opening == ';' || opening == '\n' || opening == '\r') {
            return;
        }
        int space = text.indexOf(' ', start, end);
        boolean node = space > 0 && nodeNumber(text, start, space) >= 0;
        if (node && (text.startsWith(" = !DI", space) || text.startsWith(" = distinct !DI", space))) {
            entry = null;
            return;
        }
        String name = node || opening == '@' || text.startsWith(DECLARE, start) ? soleEntry(text, start, end) : null;
        if (name != null) {
            entry = name;
            put(name, new Span(offset + start, offset + end, line));
            return;
        }
        rest.append(text, start, end);
        Span before = entry == null ? null : find(entry);
        if (entry != null && before != null && !text.startsWith("attributes ", start)) {
            put(entry, new Span(before.start(), offset + end, before.line()));
        } else {
            entry = null;
        }
    }

    /** The number of a node that is written as {@code !12} between two places, or else -1. */
    private static int nodeNumber(String text, int start, int end) {
        int digits = end - start - 1;
        if (digits < 1
                || digits > NODE_DIGITS
                || text.charAt(start) != '!'
                || (digits > 1 && text.charAt(start + 1) == '0')) {
            return -1;
        }
        int number = 0;
        for (int i = start + 1; i < end; i++) {
            char digit = text.charAt(i);
            if (digit < '0' || digit > '9') {
                return -1;
            }
            number = 10 * number + digit - '0';
        }
        return number;
    }

    /** The name of what a line declares. Null where it may declare more than one thing. */
    private static @Nullable String soleEntry(String text, int start, int end) {
        boolean function = text.startsWith(DECLARE, start);
        int name = function ? -1 : start;
        int nameEnd = -1;
        boolean quoted = false;
        for (int i = start + 1; i < end && (quoted || text.charAt(i) != ';'); i++) {
            char c = text.charAt(i);
            quoted ^= c == '"';
            if (quoted) {
                continue;
            }
            if (c == '@' && name < 0) {
                name = i;
            } else if (c == (function ? '(' : '=') && name >= 0 && nameEnd < 0) {
                nameEnd = i;
            } else if (c == '=' || (c == 'd' && (text.startsWith(DECLARE, i) || text.startsWith("define ", i)))) {
                return null;
            }
        }
        if (nameEnd < 0) {
            return null;
        }
        Token token = Lexer.tokens(decoded(text.substring(name, nameEnd)), 0).getFirst();
        return function ? DECLARE + token.text() : token.toString();
    }

    private static String decoded(String bytes) {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }
}
