package dev.foldsmith.differential;

import dev.foldsmith.differential.Part.Operand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The results that dominate the end of some lines. Each block must come after its predecessors. */
final class Scope {
    private static final Pattern SUCCESSOR = Pattern.compile("label %(\\w+)");
    private static final Pattern PREDECESSOR = Pattern.compile(", %(\\w+) ]");

    private final Map<String, List<Operand>> onEntry = new HashMap<>();
    private final Map<String, List<Operand>> onExit = new HashMap<>();
    private List<Operand> values;
    private String block = "";
    private boolean wellFormed = true;

    Scope(List<Operand> parameters, List<Line> lines) {
        values = new ArrayList<>(parameters);
        lines.forEach(this::pass);
    }

    /** The oldest comes first. */
    List<Operand> values() {
        return values;
    }

    /** Whether each use was dominated by its definition. */
    boolean isWellFormed() {
        return wellFormed;
    }

    private void pass(Line line) {
        if (line.isLabel()) {
            block = line.text().replace(":", "");
            values = new ArrayList<>(onEntry.getOrDefault(block, values));
            return;
        }
        List<Operand> operands = line.operands();
        List<String> predecessors = line.isPhi() ? labels(PREDECESSOR, line) : List.of();
        wellFormed &= IntStream.range(0, operands.size())
                .filter(i -> operands.get(i).text().startsWith("%"))
                .allMatch(i -> (line.isPhi() ? onExit.getOrDefault(predecessors.get(i), List.of()) : values)
                        .contains(operands.get(i)));
        line.result().ifPresent(values::add);
        if (line.isTerminator()) {
            onExit.put(block, values);
            for (String successor : labels(SUCCESSOR, line)) {
                onEntry.merge(
                        successor,
                        values,
                        (one, other) -> one.stream().filter(other::contains).toList());
            }
        }
    }

    private static List<String> labels(Pattern pattern, Line line) {
        return pattern.matcher(line.text())
                .results()
                .map(label -> label.group(1))
                .toList();
    }
}
