package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A C++ expression.
 *
 * @param parts the operands of a conjunction or a disjunction
 * @param guards what must be true, tested in order, for it to be defined and not poison
 */
record Expression(String text, Kind kind, List<Expression> parts, List<Expression> guards) {
    private static final Map<String, String> OPPOSITES =
            Map.of("==", "!=", "!=", "==", "<=", ">", ">=", "<", "<", ">=", ">", "<=");
    private static final Map<String, String> OPPOSITE_ORDERS = Map.of("lt", "ge", "ge", "lt", "gt", "le", "le", "gt");
    private static final Pattern COMPARISON = Pattern.compile(" (==|!=|<=|>=|<|>) ");
    private static final Pattern ORDER = Pattern.compile("(?:\\.|->)[us](lt|le|gt|ge)_*\\)$");

    /** From the tightest binding to the loosest. */
    enum Kind {
        PRIMARY,
        SUM,
        COMPARISON,
        AND,
        OR,
        OTHER
    }

    static Expression of(String text) {
        return new Expression(text, Kind.PRIMARY, List.of(), List.of());
    }

    static Expression of(boolean truth) {
        return of(String.valueOf(truth));
    }

    /** The format's {@code %s} take the operands, each in brackets where a reader needs them. */
    static Expression operator(String format, Expression... operands) {
        String outer = outer(format);
        Kind kind = outer.contains("?")
                ? Kind.OTHER
                : COMPARISON.matcher(outer).find()
                        ? Kind.COMPARISON
                        : outer.matches(".* [-+] .*") ? Kind.SUM : outer.matches("[-~]%s") ? Kind.PRIMARY : Kind.OTHER;
        Kind loosest = kind == Kind.COMPARISON ? Kind.SUM : outer.contains("?") ? Kind.COMPARISON : Kind.PRIMARY;
        Object[] texts = Arrays.stream(operands)
                .map(each -> format.equals("-%s") && each.text.startsWith("-")
                        ? "(" + each.text + ")"
                        : each.within(loosest))
                .toArray();
        return new Expression(format.formatted(texts), kind, List.of(), guardsOf(List.of(operands)));
    }

    static Expression call(String function, Expression... arguments) {
        return new Expression(
                Arrays.stream(arguments).map(Expression::text).collect(joining(", ", function + "(", ")")),
                Kind.PRIMARY,
                List.of(),
                guardsOf(List.of(arguments)));
    }

    private static List<Expression> guardsOf(List<Expression> parts) {
        return parts.stream().flatMap(part -> part.guards.stream()).distinct().toList();
    }

    static Expression all(List<Expression> conditions) {
        return joined(Kind.AND, conditions);
    }

    static Expression any(List<Expression> conditions) {
        return joined(Kind.OR, conditions);
    }

    private static Expression joined(Kind kind, List<Expression> conditions) {
        List<Expression> parts = conditions.stream()
                .flatMap(each -> each.kind == kind ? each.parts.stream() : Stream.of(each.unguarded()))
                .distinct()
                .toList();
        if (parts.size() < 2) {
            return parts.isEmpty() ? of(kind == Kind.AND) : parts.getFirst().guardedBy(guardsOf(conditions));
        }
        String text = parts.stream()
                .map(each -> each.within(Kind.COMPARISON))
                .collect(joining(kind == Kind.AND ? " && " : " || "));
        return new Expression(text, kind, parts, guardsOf(conditions));
    }

    List<Expression> conjuncts() {
        return kind == Kind.AND ? parts : List.of(unguarded());
    }

    private String within(Kind loosest) {
        return kind.compareTo(loosest) <= 0 ? text : "(" + text + ")";
    }

    Expression method(String name, Expression... arguments) {
        String receiver = text.matches("\\*\\w+")
                ? text.substring(1) + "->"
                : (text.matches("(?s)[-~!*].*") ? "(" + text + ")" : within(Kind.PRIMARY)) + ".";
        Expression call = call(receiver + name, arguments);
        return call.guardedBy(guardsOf(List.of(this, call)));
    }

    /** A member that is no function. */
    Expression field(String name) {
        return of(within(Kind.PRIMARY) + "." + name).guardedBy(guards);
    }

    Expression not() {
        return negated().guardedBy(guards);
    }

    private Expression negated() {
        if (kind == Kind.AND || kind == Kind.OR) {
            return joined(
                    kind == Kind.AND ? Kind.OR : Kind.AND,
                    parts.stream().map(Expression::not).toList());
        } else if (kind == Kind.PRIMARY && text.startsWith("!")) {
            return of(text.substring(1));
        }
        Matcher found = (kind == Kind.COMPARISON ? COMPARISON : ORDER).matcher(outer(text));
        if ((kind == Kind.COMPARISON || kind == Kind.PRIMARY) && found.find()) {
            String opposite = (kind == Kind.COMPARISON ? OPPOSITES : OPPOSITE_ORDERS).get(found.group(1));
            return new Expression(
                    text.substring(0, found.start(1)) + opposite + text.substring(found.end(1)), kind, parts, guards);
        }
        return of("!" + within(Kind.PRIMARY));
    }

    /** The text with all inside brackets masked. */
    private static String outer(String text) {
        StringBuilder outer = new StringBuilder();
        int depth = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            outer.append(depth > 0 ? '_' : c);
        }
        return outer.toString();
    }

    /** This expression, defined only where the guard is true as well. */
    Expression given(Expression guard) {
        List<Expression> more = new ArrayList<>(guardsOf(List.of(this, guard)));
        more.add(guard.unguarded());
        return guardedBy(more);
    }

    private Expression guardedBy(List<Expression> others) {
        return new Expression(text, kind, parts, others);
    }

    Expression unguarded() {
        return guardedBy(List.of());
    }
}
