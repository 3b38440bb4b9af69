package dev.foldsmith.export;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.proof.Proof;
import dev.foldsmith.rule.Rule;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The proofs of rules as one module, in which alive-tv pairs functions by the ends of their names. */
final class Proofs {
    private Proofs() {}

    static String of(List<Rule> rules) {
        if (rules.stream().map(rule -> rule.pair().layout()).distinct().count() > 1) {
            throw Refusal.cannot(0, "rules with different data layouts cannot share one proof file");
        }
        Set<String> shared = new HashSet<>();
        StringBuilder out = new StringBuilder();
        for (Rule rule : rules) {
            String suffix = rules.size() == 1 ? "" : "_" + Fold.nameOf(rule);
            out.append(out.isEmpty() ? "" : "\n")
                    .append("; ")
                    .append(Fold.summaryOf(rule))
                    .append('\n');
            Proof.of(rule)
                    .lines()
                    .filter(line -> !line.matches("(declare |target |@).*") || shared.add(line))
                    .forEach(line -> out.append(line.replaceFirst("^(define .*?@(src|tgt))\\(", "$1" + suffix + "("))
                            .append('\n'));
        }
        return out.toString();
    }
}
