package dev.foldsmith.differential;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.differential.Part.Operand;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An instruction, a label, a declaration or a function's header. */
record Line(Optional<Operand> result, List<Part> parts) {
    static Line of(List<Part> parts) {
        return new Line(Optional.empty(), parts);
    }

    /** The text, without the blanks that empty choices leave. */
    String text() {
        String body = parts.stream().map(Part::text).collect(joining());
        return result.map(value -> value.text() + " = ").orElse("")
                + body.replaceAll(" +", " ").replaceAll(" ([,)])", "$1").strip();
    }

    List<Operand> operands() {
        return parts.stream()
                .filter(Operand.class::isInstance)
                .map(Operand.class::cast)
                .toList();
    }

    Line with(int place, Part part) {
        List<Part> changed = new ArrayList<>(parts);
        changed.set(place, part);
        return new Line(result, changed);
    }

    boolean isLabel() {
        return parts.getLast().text().endsWith(":");
    }

    boolean isPhi() {
        return startsWith("phi ");
    }

    boolean isTerminator() {
        return startsWith("br ") || startsWith("switch ") || startsWith("ret ") || startsWith("unreachable");
    }

    private boolean startsWith(String opcode) {
        return parts.getFirst().text().startsWith(opcode);
    }
}
