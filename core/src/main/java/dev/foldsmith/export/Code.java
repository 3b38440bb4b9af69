package dev.foldsmith.export;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The statements of a C++ function that gives up on a match, or tries the next one, as soon as a check fails. */
final class Code {
    final List<Line> lines = new ArrayList<>();

    sealed interface Line {
        String text();
    }

    /** @param declared a variable without which the statement is left out, or empty */
    record Statement(String text, String declared) implements Line {}

    /** Checks in a row that have one reason share an {@code if}. */
    record Check(Expression condition, String reason) implements Line {
        @Override
        public String text() {
            return condition.text();
        }
    }

    /** All that follows is the loop's body. */
    record Loop(String text) implements Line {}

    Code() {}

    Code(List<Line> lines) {
        this.lines.addAll(lines);
    }

    void statement(String text) {
        lines.add(new Statement(text, ""));
    }

    void declare(String type, String name, String value) {
        lines.add(new Statement(type + name + " = " + value + ";", name));
    }

    /** Goes on only where the condition is defined and true. */
    void require(Expression condition) {
        require(condition, "");
    }

    void require(Expression condition, String reason) {
        condition.guards().forEach(guard -> require(guard, reason));
        for (Expression part : condition.conjuncts()) {
            // A plain question to a constant takes the place of an earlier guard that it implies.
            lines.replaceAll(line -> line instanceof Check guard
                            && part.text().matches("!?C\\d*->\\w+\\(\\)")
                            && guard.condition().kind() == Expression.Kind.OR
                            && guard.condition().parts().contains(part)
                    ? new Check(part, guard.reason())
                    : line);
            if (!part.text().equals("true")
                    && lines.stream()
                            .noneMatch(
                                    line -> line instanceof Check && line.text().equals(part.text()))) {
                lines.add(new Check(part, reason));
            }
        }
    }

    void requireDefined(Expression value) {
        value.guards().forEach(this::require);
    }

    void loop(String header) {
        lines.add(new Loop(header));
    }

    Code append(Code other) {
        lines.addAll(other.lines);
        return this;
    }

    static boolean mentions(String text, String name) {
        return text.contains(name)
                && Pattern.compile("(?<![\\w.>]|::)" + name + "\\b")
                        .matcher(text.replaceAll("(?m)^//.*", ""))
                        .find();
    }

    /** This code without the declarations that neither it nor the text after it reads. */
    Code pruned(String after) {
        List<Line> kept = new ArrayList<>();
        StringBuilder later = new StringBuilder(after);
        for (Line line : lines.reversed()) {
            if (!(line instanceof Statement(String _, String name))
                    || name.isEmpty()
                    || mentions(later.toString(), name)) {
                kept.addFirst(line);
                later.append('\n').append(line.text());
            }
        }
        return new Code(kept);
    }

    /** A function's whole body, which returns early. The rest, if any, runs after the last check and may fall through. */
    String returningEarly(String rest) {
        StringBuilder out = new StringBuilder();
        int loops = 0;
        for (List<Line> run : runs(true)) {
            switch (run.getFirst()) {
                case Statement statement -> out.append(statement.text()).append('\n');
                case Loop loop -> {
                    out.append(loop.text()).append(" {\n");
                    loops++;
                }
                case Check check ->
                    out.append(comment(check.reason()) + "if ("
                            + conjunction(run).not().text() + ")\n" + (loops > 0 ? "continue;" : "return nullptr;")
                            + "\n\n");
            }
        }
        return out + rest + "}\n".repeat(loops) + (loops > 0 || !rest.isEmpty() ? "return nullptr;\n" : "");
    }

    /** Statements that fall through where a check fails, around the rest. */
    String nested(String rest) {
        String inner = rest;
        boolean single = false;
        for (List<Line> run : runs(false).reversed()) {
            Line first = run.getFirst();
            inner = switch (first) {
                case Statement statement -> statement.text() + "\n" + inner;
                case Loop loop -> loop.text() + " {\n" + inner + "}\n";
                case Check _ ->
                    run.stream()
                                    .map(line -> comment(((Check) line).reason()))
                                    .distinct()
                                    .collect(Collectors.joining()) + "if ("
                            + conjunction(run).text() + ")" + (single ? "\n" + inner : " {\n" + inner + "}\n");
            };
            single = first instanceof Statement && inner.equals(first.text() + "\n");
        }
        return inner;
    }

    private static String comment(String reason) {
        return reason.isEmpty() ? "" : "// " + reason + "\n";
    }

    private static Expression conjunction(List<Line> checks) {
        return Expression.all(
                checks.stream().map(line -> ((Check) line).condition()).toList());
    }

    private List<List<Line>> runs(boolean byReason) {
        List<List<Line>> runs = new ArrayList<>();
        for (Line line : lines) {
            boolean joins = !runs.isEmpty()
                    && line instanceof Check next
                    && runs.getLast().getLast() instanceof Check last
                    && (!byReason || (next.reason().equals(last.reason()) && isMatch(next) == isMatch(last)));
            if (!joins) {
                runs.add(new ArrayList<>());
            }
            runs.getLast().add(line);
        }
        return runs;
    }

    private static boolean isMatch(Check check) {
        return check.text().startsWith("match(");
    }

    /** The same, such that its declarations reach no later code. */
    String scoped(String rest) {
        return !lines.isEmpty() && lines.getFirst() instanceof Check ? nested(rest) : "{\n" + nested(rest) + "}\n";
    }
}
