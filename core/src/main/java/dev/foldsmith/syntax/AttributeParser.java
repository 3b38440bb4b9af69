package dev.foldsmith.syntax;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the attributes of values and functions. */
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

    static final Attributes NONNULL = new Attributes(false, null, 0, true, 1, 0, List.of());

    private final Cursor in;
    private final Declarations module;
    private @Nullable Type rangeType;

    public AttributeParser(Cursor in, Declarations module) {
        this.in = in;
        this.module = module;
    }

    /** The attributes before a value or a return type, with the calling convention where that stands among them. */
    public Attributes ofValue() {
        Attributes found = Attributes.NONE;
        while (in.at(Token.Kind.WORD) || in.at(Token.Kind.STRING)) {
            String word = in.peek().text();
            if (in.at(Token.Kind.STRING) || Keywords.VALUE_PROMISES.contains(word)) {
                found = found.and(Attributes.of(
                        word.equals(Attributes.OR_NULL) && in.accept(word)
                                ? new Annotation(Annotation.Kind.VALUE, word + "(" + argument() + ")")
                                : annotation(Annotation.Kind.VALUE)));
            } else if (Keywords.LINKAGE.contains(word)
                    || Keywords.INERT_ON_VALUES.contains(word)
                    || word.equals("ccc")) {
                in.next();
            } else if (Keywords.PASSING.contains(word)) {
                found = found.and(Attributes.of(annotation(Annotation.Kind.PASSING)));
            } else if (word.endsWith("cc") || Keywords.CONVENTIONS.contains(word)) {
                String convention = in.next().is("cc") ? "cc " + in.natural() : word;
                found = found.and(Attributes.of(new Annotation(Annotation.Kind.CONVENTION, convention)));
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
                found = found.and(NONNULL);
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
        } else if ((attributes.nonnull()
                        || attributes.align() > 1
                        || attributes.dereferenceable() > 0
                        || attributes.dereferenceableOrNull() > 0)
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
        return one.and(other);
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

    Attributes.Range range(Value low, Value high) {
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

    /** One attribute, with its bracketed arguments or its string value. */
    private Annotation annotation(Annotation.Kind kind) {
        boolean typed =
                in.at(Token.Kind.WORD) && Keywords.TYPED.contains(in.peek().text());
        StringBuilder text = new StringBuilder(spelling(in.next()));
        if (typed && in.accept("(")) {
            text.append('(').append(new OperandParser(in, module).type()).append(')');
            in.expect(")");
        } else if (in.peek().is("(")) {
            text.append(bracketed(text));
        } else if (in.accept("=")) {
            text.append("=\"").append(in.next().text().replace("\"", "")).append('"');
        }
        return new Annotation(kind, text.toString());
    }

    private String bracketed(CharSequence name) {
        Cursor end = in.fork();
        end.skip();
        if (!end.peek(-1).is(")") || end.peek(-1).line() != in.peek().line()) {
            throw in.malformed("the bracket after " + name + " is not closed");
        }
        StringBuilder text = new StringBuilder();
        while (in.peek() != end.peek()) {
            Token token = in.next();
            String word = spelling(token);
            text.append(word);
            if (!word.isEmpty() && token.kind() != Token.Kind.PUNCTUATION) {
                text.append(token.kind() == Token.Kind.LABEL ? ": " : " ");
            }
        }
        return text.toString().replace(" )", ")").replace(" ,", ",");
    }

    /** A token as it may be printed again: nothing in it can end the attribute or the line. */
    private static String spelling(Token token) {
        return token.kind() == Token.Kind.STRING
                ? '"' + token.text() + '"'
                : token.text().replaceAll(token.kind() == Token.Kind.PUNCTUATION ? "[^(),]" : "[^\\w.-]", "");
    }

    /**
     * The function attributes up to the end of the line, a comma or the body, with defined groups spelt out.
     */
    public List<Annotation> ofFunction() {
        Set<Annotation> found = new TreeSet<>(Comparator.comparing(Annotation::text));
        while (in.onSameLine()
                && !in.atAny("{", ",", "[", "}")
                && !in.at(Token.Kind.LOCAL)
                && !in.atAny("ret", "br", "switch", "unreachable", "store", "call", "tail")) {
            if (in.at(Token.Kind.HASH)) {
                module.find(in.next().toString())
                        .filter(group -> group.accept("{"))
                        .ifPresent(group -> {
                            AttributeParser members = new AttributeParser(group, module);
                            while (!group.at(Token.Kind.END) && !group.accept("}")) {
                                found.add(members.annotation(Annotation.Kind.FUNCTION));
                            }
                        });
            } else if (!skipPlacement()) {
                found.add(annotation(Annotation.Kind.FUNCTION));
            }
        }
        return List.copyOf(found);
    }

    /** The function attributes without those that mean nothing to a proof. */
    List<Annotation> ofFunctionWithoutHints() {
        List<Annotation> meaningful =
                ofFunction().stream().filter(each -> !Keywords.isHint(each)).toList();
        for (Annotation attribute : meaningful) {
            if (!Keywords.isFunctionAttribute(attribute)) {
                throw in.unsupported("the function attribute '" + attribute.text() + "'");
            }
        }
        return meaningful;
    }

    /** Skips a section, an alignment, inert metadata, or a personality, which matters only to a landing pad. */
    private boolean skipPlacement() {
        Token word = in.peek();
        int tokens = word.is("personality") && in.peek(2).kind() == Token.Kind.GLOBAL
                ? 3
                : (word.kind() == Token.Kind.WORD && Keywords.PLACEMENT.contains(word.text()))
                                || (word.kind() == Token.Kind.METADATA && Keywords.INERT_METADATA.contains(word.text()))
                        ? 2
                        : 0;
        for (int i = 0; i < tokens; i++) {
            in.next();
        }
        return tokens > 0;
    }

    /** Whether floats do not behave under the attribute as IEEE 754 says by default. */
    public static boolean changesFloats(Annotation attribute) {
        return attribute.name().equals("strictfp")
                || (attribute.name().matches("\"?denormal.*") && !Keywords.isHint(attribute));
    }
}
