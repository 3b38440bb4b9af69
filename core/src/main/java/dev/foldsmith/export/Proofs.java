package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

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
        return of(
                rules,
                Title.distinct(rules).stream().map(title -> title.joined("_")).toList(),
                rules.stream().map(rule -> Fold.oneLine(rule.text())).toList());
    }

    static String of(List<Rule> rules, List<String> names, List<String> remarks) {
        if (rules.stream().map(rule -> rule.pair().layout()).distinct().count() > 1) {
            throw Refusal.cannot(0, "rules with different data layouts cannot share one proof file");
        }
        Set<String> shared = new HashSet<>();
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < rules.size(); i++) {
            String suffix = rules.size() == 1 ? "" : "_" + names.get(i);
            out.append(i == 0 ? "" : "\n").append("; ").append(remarks.get(i)).append('\n');
            out.append(IrText.readable(Proof.of(rules.get(i)))
                            .lines()
                            .filter(line -> !line.matches("(declare |target |@).*") || shared.add(line))
                            .map(line -> line.replaceFirst("^(define .*?@(src|tgt))\\(", "$1" + suffix + "("))
                            .collect(joining("\n"))
                            .stripTrailing())
                    .append('\n');
        }
        return out.toString();
    }
}
