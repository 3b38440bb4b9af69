package dev.foldsmith.export;

import java.util.ArrayList;
import java.util.List;

/** The statements of a C++ function that gives up on a match, or tries the next one, as soon as a check fails. */
final class Code {
    private final List<Step> steps = new ArrayList<>();

    private enum Kind {
        STATEMENT,
        CHECK,
        LOOP
    }

    private record Step(Kind kind, String text) {}

    void statement(String text) {
        steps.add(new Step(Kind.STATEMENT, text));
    }

    /** Goes on only where the condition is defined and true. */
    void require(Expression condition) {
        requireDefined(condition);
        Step check = new Step(Kind.CHECK, condition.not().text());
        if (!steps.contains(check)) {
            steps.add(check);
        }
    }

    void requireDefined(Expression value) {
        value.guards().forEach(this::require);
    }

    /** All that follows is the loop's body. */
    void loop(String header) {
        steps.add(new Step(Kind.LOOP, header));
    }

    void append(Code other) {
        steps.addAll(other.steps);
    }

    /** The body of a function that returns a value, or null where nothing matched. */
    String body() {
        StringBuilder out = new StringBuilder();
        int depth = 1;
        for (Step step : steps) {
            String text = switch (step.kind()) {
                case STATEMENT -> step.text();
                case CHECK -> "if (" + step.text() + ")\n  " + (depth > 1 ? "continue;" : "return nullptr;");
                case LOOP -> step.text() + " {";
            };
            out.append(text.indent(2 * depth));
            depth += step.kind() == Kind.LOOP ? 1 : 0;
        }
        for (int open = depth - 1; open > 0; open--) {
            out.append("}".indent(2 * open));
        }
        return out.append(depth > 1 ? "  return nullptr;\n" : "").toString();
    }
}
