package dev.foldsmith.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the metadata after an instruction, as the attributes of its result. */
final class MetadataParser {
    /** Starts the name under which an access's aliasing metadata is printed, so that it is read back as itself. */
    private static final String TAG = "foldsmith.";

    /** It is read in instances alone, where the function takes it over. */
    static final Annotation PROGRESS = new Annotation(Annotation.Kind.METADATA, "!llvm.loop.mustprogress");

    private static final Pattern PRINTED_TAG = Pattern.compile("!(foldsmith\\.\\p{XDigit}{32})");

    private final Cursor in;
    private final Declarations module;
    private final AttributeParser attributes;
    private final boolean readsAliasing;

    /** A host's aliasing metadata is not read: what a rewrite writes has none, and what it keeps is unchanged. */
    MetadataParser(Cursor in, Declarations module, AttributeParser attributes, boolean readsAliasing) {
        this.in = in;
        this.module = module;
        this.attributes = attributes;
        this.readsAliasing = readsAliasing;
    }

    Attributes attributes() {
        Attributes found = Attributes.NONE;
        Map<String, String> aliasing = new TreeMap<>();
        while (in.peek().is(",") && in.peek(1).kind() == Token.Kind.METADATA) {
            in.next();
            String kind = in.next().text();
            Cursor start = in.fork();
            Token reference = in.next();
            if (in.peek().is("{") || in.peek().is("(")) {
                in.skip();
            }
            if (kind.equals("noundef")) {
                found = found.withNoundef(true);
            } else if (kind.equals("nonnull")) {
                found = found.and(AttributeParser.NONNULL);
            } else if (kind.equals("range")) {
                found = found.withRange(range(node(start)
                        .orElseThrow(() -> in.malformed("!range refers to " + reference + ", which is not defined"))));
            } else if (kind.equals("llvm.loop") && readsAliasing && mustProgress(start, 2)) {
                found = found.and(Attributes.of(PROGRESS));
            } else if (Keywords.ALIASING_METADATA.contains(kind)) {
                aliasing.put(kind, readsAliasing ? contents(start) : "");
            } else if (!Keywords.INERT_METADATA.contains(kind)) {
                found = found.and(Attributes.of(new Annotation(Annotation.Kind.METADATA, "!" + kind)));
            }
        }
        return aliasing.isEmpty() || !readsAliasing ? found : found.and(Attributes.of(tag(aliasing.toString())));
    }

    /** The node that stands at the cursor, or that it refers to. */
    private Optional<Cursor> node(Cursor at) {
        return at.peek().text().isEmpty()
                ? Optional.of(at.fork())
                : module.find(at.peek().toString());
    }

    /** Whether the node, or one that is fewer than so many references away, names that property of a loop. */
    private boolean mustProgress(Cursor reference, int depth) {
        Cursor at = node(reference).map(Cursor::fork).orElse(null);
        if (at == null) {
            return false;
        }
        at.accept("distinct");
        Cursor end = at.fork();
        end.next();
        end.skip();
        for (; at.peek() != end.peek(); at.next()) {
            if (at.peek().text().contains("llvm.loop.mustprogress")
                    || (depth > 1 && at.peek().toString().matches("!\\d+") && mustProgress(at, depth - 1))) {
                return true;
            }
        }
        return false;
    }

    private Attributes.Range range(Cursor node) {
        node.next();
        node.expect("{");
        List<Value> bounds = node.list("}", new OperandParser(node, module)::typedValue);
        if (bounds.size() != 2) {
            throw in.unsupported("!range with several intervals");
        }
        return attributes.range(bounds.get(0), bounds.get(1));
    }

    /** The text of a node and all that it refers to. Numbers are left out where they are only names, as files differ in them. */
    private String contents(Cursor start) {
        StringBuilder text = new StringBuilder();
        List<String> seen = new ArrayList<>();
        Deque<Cursor> waiting = new ArrayDeque<>(List.of(start));
        while (!waiting.isEmpty()) {
            Cursor at = waiting.removeFirst();
            if (at.accept("distinct")) {
                text.append(at.peek(-3));
            }
            Cursor end = at.fork();
            if (end.next().text().isEmpty()) {
                end.skip();
            }
            while (at.peek() != end.peek()) {
                String word = at.next().toString();
                Optional<Cursor> node = word.matches("!\\d+") ? module.find(word) : Optional.empty();
                if (node.isPresent() && !seen.contains(word)) {
                    seen.add(word);
                    in.limit(seen.size(), Limits.METADATA_NODES, "the number of nodes in aliasing metadata");
                    waiting.add(node.get());
                }
                text.append(node.isPresent() ? "#" + seen.indexOf(word) : word);
            }
        }
        return text.toString();
    }

    private static Annotation tag(String contents) {
        Matcher printed = PRINTED_TAG.matcher(contents);
        String digest =
                UUID.nameUUIDFromBytes(contents.getBytes(UTF_8)).toString().replace("-", "");
        return new Annotation(Annotation.Kind.ALIASING, printed.find() ? printed.group(1) : TAG + digest);
    }

    /** A scope that nothing is said not to alias, so that LLVM takes the tag and makes nothing of it. */
    static String print(String tag) {
        return ", !alias.scope !{!{!\"" + tag + "\", !{!\"foldsmith\"}}}";
    }
}
