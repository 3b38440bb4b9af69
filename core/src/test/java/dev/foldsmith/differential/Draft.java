package dev.foldsmith.differential;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.differential.Part.Operand;
import java.util.List;

/** A function that may still be mutated. Its first line is its header, which calls it {@code @src}. */
record Draft(List<Operand> parameters, List<Line> lines) {
    Scope scopeBefore(int line) {
        return new Scope(parameters, lines.subList(0, line));
    }

    boolean isWellFormed() {
        return scopeBefore(lines.size()).isWellFormed()
                && lines.stream()
                        .map(Line::text)
                        .noneMatch(text -> text.contains("@llvm.lifetime") && !text.contains("%slot"));
    }

    String print(String name) {
        return lines.stream()
                .skip(1)
                .map(line -> (line.isLabel() ? "" : "  ") + line.text() + "\n")
                .collect(joining("", lines.getFirst().text().replace("@src", name) + " {\n", "}\n"));
    }
}
