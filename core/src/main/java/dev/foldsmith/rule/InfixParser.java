package dev.foldsmith.rule;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.rule.InfixToken.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The grammar of the infix notation. It knows nothing of types. */
final class InfixParser {
    /** How an expression is written. */
    enum Form {
        ATOM,
        PREFIX,
        BINARY,
        SELECT,
        CALL,
        /** {@code sum.0}, where the token is the index. */
        MEMBER,
        /** {@code x is i8}, where the token is the last word. */
        PROMISE,
        /** {@code t1 = ...}, where the token is the name. */
        DEFINITION
    }

    /**
     * An expression or a statement.
     *
     * @param to the type that a cast names
     */
    record Node(
            Form form,
            InfixToken token,
            Set<Flag> flags,
            List<Node> operands,
            @Nullable InfixToken to) {
        static Node of(Form form, InfixToken token, Node... operands) {
            return new Node(form, token, Set.of(), List.of(operands), null);
        }

        /** The text without blanks and needless parentheses, by which a width condition is known. */
        String spelling() {
            return form == Form.BINARY
                    ? operands.getFirst().spelling(level(token))
                            + token.text()
                            + operands.getLast().spelling(level(token) + 1)
                    : token.text()
                            + operands.stream()
                                    .map(each -> "(" + each.spelling() + ")")
                                    .collect(joining());
        }

        private String spelling(int loosest) {
            return form == Form.BINARY && level(token) < loosest ? "(" + spelling() + ")" : spelling();
        }
    }

    /** A rule as it is written. Each side is a list of statements, of which the last is its result. */
    record Syntax(List<Node> conditions, List<Node> source, InfixToken arrow, List<Node> target) {}

    /** Loosest first. Unlike in C, {@code x & C == 0} compares the result of the {@code &}. */
    private static final List<String> LEVELS =
            List.of("\\|\\|", "&&", "[=!]=|[<>]=?[us]?", "\\|", "\\^", "&", "<<|>>[us]?", "[-+]", "\\*|[/%][us]?");

    private static final int COMPARISON = 2;
    private static final Set<String> BEYOND_ARITHMETIC = Set.of(
            "load",
            "store",
            "gep",
            "alloca",
            "memset",
            "memcpy",
            "memmove",
            "ptrtoint",
            "ptrtoaddr",
            "null",
            "br",
            "switch",
            "phi",
            "ret",
            "unreachable",
            "splat",
            "shufflevector",
            "extractelement",
            "insertelement",
            "insertvalue",
            "frexp",
            "returning");

    private final List<InfixToken> tokens;
    private int next;

    private InfixParser(List<InfixToken> tokens) {
        this.tokens = tokens;
    }

    static Syntax parse(String text) {
        InfixParser in = new InfixParser(InfixToken.all(text));
        in.refuseWhatIsNoArithmetic();
        List<Node> conditions = new ArrayList<>();
        if (in.tokens.stream().takeWhile(token -> !token.is("=>")).anyMatch(token -> token.is("|="))) {
            addConjuncts(in.expression(), conditions);
            in.expect("|=");
        }
        List<Node> source = in.side();
        InfixToken arrow = in.expect("=>");
        List<Node> target = in.side();
        if (in.peek().kind() != Kind.END) {
            throw in.unexpected("an operator or the end of the file, which holds one rule");
        }
        return new Syntax(conditions, source, arrow, target);
    }

    private void refuseWhatIsNoArithmetic() {
        for (InfixToken token : tokens) {
            if (token.is("@")) {
                throw token.unsupported("a call or a global");
            } else if (BEYOND_ARITHMETIC.contains(token.text()) || token.text().startsWith("vector.")) {
                throw token.unsupported(token.toString());
            }
        }
    }

    private static void addConjuncts(Node node, List<Node> conjuncts) {
        if (node.token().is("&&") && node.flags().isEmpty()) {
            node.operands().forEach(operand -> addConjuncts(operand, conjuncts));
        } else {
            conjuncts.add(node);
        }
    }

    private List<Node> side() {
        if (!accept("{")) {
            return List.of(expression());
        }
        List<Node> statements = new ArrayList<>();
        do {
            if (peek().kind() == Kind.WORD && tokens.get(next + 1).is("=")) {
                InfixToken name = take();
                take();
                statements.add(Node.of(Form.DEFINITION, name, expression()));
            } else {
                statements.add(expression());
            }
        } while (accept(";") && !peek().is("}"));
        expect("}");
        return statements;
    }

    private Node expression() {
        Node condition = binary(0);
        if (!peek().is("?")) {
            return condition;
        }
        InfixToken mark = take();
        Set<Flag> flags = flags();
        Node then = expression();
        expect(":");
        return new Node(Form.SELECT, mark, flags, List.of(condition, then, expression()), null);
    }

    private Node binary(int loosest) {
        Node left = prefixed();
        for (int level = level(peek()); level >= loosest; level = level(peek())) {
            InfixToken operator = take();
            left = new Node(Form.BINARY, operator, flags(), List.of(left, binary(level + 1)), null);
            if (level == COMPARISON && level(peek()) == COMPARISON) {
                throw peek().malformed("one comparison follows another: add parentheses");
            }
        }
        return left;
    }

    /** Negative for what is no binary operator. */
    private static int level(InfixToken token) {
        for (int level = 0; level < LEVELS.size(); level++) {
            if (token.text().matches(LEVELS.get(level))) {
                return level;
            }
        }
        return relation(token).isPresent() ? COMPARISON : -1;
    }

    static Optional<Relation> relation(InfixToken token) {
        return Arrays.stream(Relation.values())
                .filter(each -> token.is(Notation.symbol(each)))
                .findFirst();
    }

    private Node prefixed() {
        if (peek().is("-") || peek().is("~") || peek().is("!")) {
            InfixToken operator = take();
            Kind kind = peek().kind();
            return operator.is("-") && (kind == Kind.INTEGER || kind == Kind.REAL)
                    ? Node.of(Form.ATOM, new InfixToken(kind, "-" + take().text(), operator.line(), operator.column()))
                    : Node.of(Form.PREFIX, operator, prefixed());
        }
        Node node = primary();
        if (accept(".")) {
            node = Node.of(Form.MEMBER, take(), node);
        }
        if (accept("is")) {
            InfixToken promise = word("a type or noundef");
            if (peek().is("(") || peek().kind() == Kind.WORD) {
                throw promise.unsupported("a promise other than noundef");
            }
            return Node.of(Form.PROMISE, promise, node);
        }
        return node;
    }

    private Node primary() {
        if (accept("(")) {
            Node inner = expression();
            expect(")");
            return inner;
        } else if (peek().is("<")) {
            throw peek().unsupported("a vector");
        } else if (peek().kind() == Kind.SYMBOL || peek().kind() == Kind.END) {
            throw unexpected(peek().is("%") ? "a name without %" : "a value");
        }
        InfixToken name = take();
        if (name.kind() != Kind.WORD || !(peek().is("(") || peek().is("["))) {
            return Node.of(Form.ATOM, name);
        }
        Set<Flag> flags = flags();
        expect("(");
        List<Node> arguments = new ArrayList<>();
        do {
            if (peek().is("is")) {
                throw peek().unsupported("a promise about a result");
            }
            arguments.add(expression());
        } while (accept(","));
        InfixToken to = accept("to") ? word("a type") : null;
        expect(")");
        return new Node(Form.CALL, name, flags, arguments, to);
    }

    private Set<Flag> flags() {
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        if (accept("[")) {
            do {
                InfixToken name = word("a flag");
                flags.add(Arrays.stream(Flag.values())
                        .filter(flag -> name.is(Notation.keyword(flag)))
                        .findFirst()
                        .orElseThrow(() -> name.malformed(name + " is no flag")));
            } while (accept(","));
            expect("]");
        }
        return flags;
    }

    private InfixToken word(String what) {
        if (peek().kind() != Kind.WORD) {
            throw peek().is("<") ? peek().unsupported("a vector") : unexpected(what);
        }
        return take();
    }

    private InfixToken peek() {
        return tokens.get(next);
    }

    private InfixToken take() {
        return peek().kind() == Kind.END ? peek() : tokens.get(next++);
    }

    private boolean accept(String text) {
        boolean found = peek().is(text);
        next += found ? 1 : 0;
        return found;
    }

    private InfixToken expect(String text) {
        if (!peek().is(text)) {
            throw unexpected("'" + text + "'");
        }
        return take();
    }

    private Refusal unexpected(String what) {
        return peek().malformed("expected " + what + ", found " + peek());
    }
}
