package dev.foldsmith.syntax;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the attributes of values and functions, and the metadata that means the same as an attribute. */
public final class AttributeParser {
    /** The names of float classes in {@code nofpclass}, with their masks. */
    static final Map<String, Integer> CLASSES = Map.ofEntries(
            Map.entry("snan", 1),
            Map.entry("qnan", 2),
            Map.entry("nan", 3),
            Map.entry("ninf", 4),
            Map.entry("nnorm", 8),
            Map.entry("nsub", 16),
            Map.entry("nzero", 32),
            Map.entry("pzero", 64),
            Map.entry("psub", 128),
            Map.entry("pnorm", 256),
            Map.entry("pinf", 512),
            Map.entry("inf", 516),
            Map.entry("norm", 264),
            Map.entry("sub", 144),
            Map.entry("zero", 96),
            Map.entry("all", 1023));

    /** Linkage, calling convention and hints: nothing that a result depends on. */
    private static final Set<String> INERT = Set.of(
            "zeroext",
            "signext",
            "noext",
            "inreg",
            "immarg",
            "nofree",
            "nest",
            "dso_local",
            "dso_preemptable",
            "private",
            "internal",
            "external",
            "weak",
            "weak_odr",
            "linkonce",
            "linkonce_odr",
            "available_externally",
            "hidden",
            "protected",
            "default",
            "dllimport",
            "dllexport");

    private static final Set<String> UNMODELLED = Set.of(
            "noalias",
            "nocapture",
            "captures",
            "readonly",
            "readnone",
            "writeonly",
            "writable",
            "returned",
            "byval",
            "byref",
            "sret",
            "initializes",
            "dereferenceable_or_null",
            "dead_on_unwind",
            "dead_on_return",
            "allocptr",
            "allocalign",
            "elementtype");

    /** Metadata that changes meaning and is not modelled. It is kept among the other attributes, after a {@code !}. */
    public static final Set<String> UNMODELLED_METADATA =
            Set.of("align", "dereferenceable", "dereferenceable_or_null", "invariant.load", "fpmath", "nofpclass");

    private static final Set<String> STATEMENTS = Set.of("ret", "br", "switch", "unreachable", "store", "call", "tail");

    private final Cursor in;
    private final Declarations module;
    private @Nullable Type rangeType;

    public AttributeParser(Cursor in, Declarations module) {
        this.in = in;
        this.module = module;
    }

    /** The attributes before a value or a return type. */
    public Attributes ofValue() {
        Attributes found = Attributes.NONE;
        while (in.at(Token.Kind.WORD)) {
            String word = in.peek().text();
            if (INERT.contains(word) || word.endsWith("cc")) {
                in.next();
            } else if (UNMODELLED.contains(word)) {
                found = found.and(new Attributes(false, null, 0, false, 1, 0, List.of(withArguments())));
            } else if (in.accept("noundef")) {
                found = found.withNoundef(true);
            } else if (in.accept("range")) {
                in.expect("(");
                OperandParser operands = new OperandParser(in, module);
                Type type = operands.valueType();
                Value low = operands.value(type);
                in.expect(",");
                found = found.withRange(range(low, operands.value(type)));
                in.expect(")");
            } else if (in.accept("nofpclass")) {
                found = found.and(new Attributes(false, null, classes(), false, 1, 0, List.of()));
            } else if (in.accept("nonnull")) {
                found = found.and(nonnull());
            } else if (in.accept("align")) {
                found = found.and(new Attributes(false, null, 0, false, alignment(), 0, List.of()));
            } else if (in.accept("dereferenceable")) {
                found = found.and(new Attributes(true, null, 0, false, 1, argument(), List.of()));
            } else {
                break;
            }
        }
        return found;
    }

    /** The attributes that were read last, where a value of the type can have them. */
    Attributes fitted(Attributes attributes, Type type) {
        Type scalar = type.scalar();
        if (attributes.range() != null && !scalar.equals(rangeType)) {
            throw in.malformed("a range of " + rangeType + " does not fit " + type);
        } else if (attributes.excludedClasses() != 0 && !type.leaves().stream().allMatch(Type::isFloat)) {
            throw in.malformed("nofpclass does not fit " + type);
        } else if ((attributes.nonnull() || attributes.align() > 1 || attributes.dereferenceable() > 0)
                && !scalar.equals(Type.PTR)) {
            throw in.malformed("nonnull, align and dereferenceable do not fit " + type);
        }
        return attributes;
    }

    /** Both sets of promises about one value. */
    Attributes both(Attributes one, Attributes other) {
        if (one.range() != null && other.range() != null && !one.range().equals(other.range())) {
            throw in.unsupported("a value with two different ranges");
        }
        List<String> added = other.others().stream()
                .filter(each -> !one.others().contains(each))
                .toList();
        return one.and(new Attributes(
                other.noundef(),
                other.range(),
                other.excludedClasses(),
                other.nonnull(),
                other.align(),
                other.dereferenceable(),
                added));
    }

    private static Attributes nonnull() {
        return new Attributes(false, null, 0, true, 1, 0, List.of());
    }

    private long argument() {
        boolean bracketed = in.accept("(");
        long number = in.natural();
        if (bracketed) {
            in.expect(")");
        }
        return number;
    }

    int alignment() {
        long bytes = argument();
        if (Long.bitCount(bytes) != 1 || bytes > 1 << 30) {
            throw in.malformed("the alignment " + bytes + " is not a power of two up to 2^30");
        }
        return (int) bytes;
    }

    private Attributes.Range range(Value low, Value high) {
        if (low instanceof Literal from
                && high instanceof Literal to
                && from.type().isInteger()
                && (!from.equals(to) || from.is(0))) {
            rangeType = from.type();
            return new Attributes.Range(from.value(), to.value());
        }
        throw in.malformed("a range needs two different integers");
    }

    private int classes() {
        in.expect("(");
        int mask = 0;
        while (!in.accept(")")) {
            mask |= in.at(Token.Kind.NUMBER)
                    ? (int) (in.natural() & 1023)
                    : Optional.ofNullable(CLASSES.get(in.next().text()))
                            .orElseThrow(() -> in.malformed("expected a float class"));
        }
        return mask;
    }

    /** One attribute as text, with its bracketed arguments or its string value. */
    private String withArguments() {
        StringBuilder text = new StringBuilder(in.next().text());
        if (in.peek().is("(")) {
            Cursor end = in.fork();
            end.skip();
            if (!end.peek(-1).is(")") || end.peek(-1).line() != in.peek().line()) {
                throw in.malformed("the bracket after " + text + " is not closed");
            }
            while (in.peek() != end.peek()) {
                Token token = in.next();
                String word =
                        token.text().replaceAll(token.kind() == Token.Kind.PUNCTUATION ? "[^(),]" : "[^\\w.-]", "");
                text.append(word)
                        .append(
                                word.isEmpty() || token.kind() == Token.Kind.PUNCTUATION
                                        ? ""
                                        : token.kind() == Token.Kind.LABEL ? ": " : " ");
            }
        } else if (in.accept("=")) {
            text.append('=').append(in.next().text());
        }
        return text.toString().replace(" )", ")").replace(" ,", ",");
    }

    /** The function attributes up to the end of the line, a comma or the body, with defined groups spelt out. */
    public Set<String> ofFunction() {
        Set<String> found = new TreeSet<>();
        while (in.onSameLine()
                && !in.peek().is("{")
                && !in.peek().is(",")
                && !in.peek().is("[")
                && !in.peek().is("}")
                && !in.at(Token.Kind.LOCAL)
                && !(in.at(Token.Kind.WORD) && STATEMENTS.contains(in.peek().text()))) {
            if (in.at(Token.Kind.HASH)) {
                module.find(in.next().toString())
                        .filter(group -> group.accept("{"))
                        .ifPresent(group -> {
                            AttributeParser members = new AttributeParser(group, module);
                            while (!group.at(Token.Kind.END) && !group.accept("}")) {
                                found.add(members.withArguments());
                            }
                        });
            } else {
                found.add(withArguments());
            }
        }
        return found;
    }

    /** The attribute, if any, under which floats do not behave as IEEE 754 says by default. */
    public static Optional<String> floatEnvironment(Set<String> functionAttributes) {
        return functionAttributes.stream()
                .filter(each -> each.equals("strictfp")
                        || (each.startsWith("denormal") && each.matches(".*(preserve|positive|dynamic).*")))
                .findFirst();
    }

    /** The metadata after an instruction, as the attributes of its result. */
    Attributes ofMetadata() {
        Attributes found = Attributes.NONE;
        while (in.peek().is(",") && in.peek(1).kind() == Token.Kind.METADATA) {
            in.next();
            String kind = in.next().text();
            Cursor inline = in.fork();
            Token reference = in.next();
            if (in.peek().is("{") || in.peek().is("(")) {
                in.skip();
            }
            Optional<Cursor> node =
                    reference.text().isEmpty() ? Optional.of(inline) : module.find(reference.toString());
            found = found.and(
                    switch (kind) {
                        case "noundef" -> Attributes.NOUNDEF;
                        case "nonnull" -> nonnull();
                        case "range" ->
                            rangeNode(node.orElseThrow(
                                    () -> in.malformed("!range refers to " + reference + ", which is not defined")));
                        default ->
                            UNMODELLED_METADATA.contains(kind)
                                    ? new Attributes(false, null, 0, false, 1, 0, List.of("!" + kind))
                                    : Attributes.NONE;
                    });
        }
        return found;
    }

    private Attributes rangeNode(Cursor node) {
        node.next();
        node.expect("{");
        List<Value> bounds = node.list("}", new OperandParser(node, module)::typedValue);
        if (bounds.size() != 2) {
            throw in.unsupported("!range with several intervals");
        }
        return Attributes.NONE.withRange(range(bounds.get(0), bounds.get(1)));
    }
}
