package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * A C++ expression.
 *
 * @param primary whether it needs no brackets as an operand
 * @param guards what must be true, tested in order, for it to be defined and not poison
 */
record Expression(String text, boolean primary, List<Expression> guards) {
    private static final Map<String, String> OPPOSITES =
            Map.of(" == ", " != ", " != ", " == ", " <= ", " > ", " >= ", " < ");

    static Expression of(String text) {
        return new Expression(text, true, List.of());
    }

    static Expression of(boolean truth) {
        return of(String.valueOf(truth));
    }

    /** The format's {@code %s} take the operands, each in brackets where it needs them. */
    static Expression operator(String format, Expression... operands) {
        return new Expression(
                format.formatted(
                        Arrays.stream(operands).map(Expression::operand).toArray()),
                false,
                guardsOf(operands));
    }

    static Expression call(String function, Expression... arguments) {
        return new Expression(
                Arrays.stream(arguments).map(Expression::text).collect(joining(", ", function + "(", ")")),
                true,
                guardsOf(arguments));
    }

    private static List<Expression> guardsOf(Expression... parts) {
        return Arrays.stream(parts)
                .flatMap(part -> part.guards.stream())
                .distinct()
                .toList();
    }

    static Expression all(List<Expression> conditions) {
        return conditions.stream().reduce((a, b) -> operator("%s && %s", a, b)).orElse(of("true"));
    }

    private String operand() {
        return primary ? text : "(" + text + ")";
    }

    Expression method(String name, Expression... arguments) {
        String receiver = text.matches("\\*\\w+")
                ? text.substring(1) + "->"
                : (text.startsWith("!") ? "(" + text + ")" : operand()) + ".";
        Expression call = call(receiver + name, arguments);
        return new Expression(call.text, true, guardsOf(this, call));
    }

    Expression not() {
        String outer = withoutBracketedParts();
        for (Map.Entry<String, String> opposite : OPPOSITES.entrySet()) {
            int at = outer.indexOf(opposite.getKey());
            if (at >= 0 && !outer.matches(".*(&&|\\|\\||\\?).*")) {
                return new Expression(
                        text.substring(0, at)
                                + opposite.getValue()
                                + text.substring(at + opposite.getKey().length()),
                        false,
                        guards);
            }
        }
        return new Expression(primary && text.startsWith("!") ? text.substring(1) : "!" + operand(), true, guards);
    }

    /** The text with all inside brackets masked. */
    private String withoutBracketedParts() {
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
        List<Expression> more = new ArrayList<>(guardsOf(this, guard));
        more.add(guard.unguarded());
        return new Expression(text, primary, more);
    }

    Expression unguarded() {
        return new Expression(text, primary, List.of());
    }
}
