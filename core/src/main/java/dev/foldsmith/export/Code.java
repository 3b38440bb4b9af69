package dev.foldsmith.export;

import java.util.ArrayList;
import java.util.List;

/** The statements of a C++ function that gives up on a match, or tries the next one, as soon as a check fails. */
final class Code {
    private final List<Line> lines = new ArrayList<>();

    private enum Kind {
        STATEMENT,
        CHECK,
        LOOP
    }

    private record Line(Kind kind, String text) {}

    void statement(String text) {
        lines.add(new Line(Kind.STATEMENT, text));
    }

    /** Goes on only where the condition is defined and true. */
    void require(Expression condition) {
        requireDefined(condition);
        Line check = new Line(Kind.CHECK, condition.not().text());
        if (!lines.contains(check)) {
            lines.add(check);
        }
    }

    void requireDefined(Expression value) {
        value.guards().forEach(this::require);
    }

    /** All that follows is the loop's body. */
    void loop(String header) {
        lines.add(new Line(Kind.LOOP, header));
    }

    void append(Code other) {
        lines.addAll(other.lines);
    }

    /** The body of a function that returns a value, or null where nothing matched. */
    String body() {
        StringBuilder out = new StringBuilder();
        int depth = 1;
        for (Line line : lines) {
            String text = switch (line.kind()) {
                case STATEMENT -> line.text();
                case CHECK -> "if (" + line.text() + ")\n  " + (depth > 1 ? "continue;" : "return nullptr;");
                case LOOP -> line.text() + " {";
            };
            out.append(text.indent(2 * depth));
            depth += line.kind() == Kind.LOOP ? 1 : 0;
        }
        for (int open = depth - 1; open > 0; open--) {
            out.append("}".indent(2 * open));
        }
        return out.append(depth > 1 ? "  return nullptr;\n" : "").toString();
    }
}
