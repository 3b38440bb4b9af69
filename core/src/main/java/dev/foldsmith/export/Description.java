package dev.foldsmith.export;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.rule.Infix;
import dev.foldsmith.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The text of a pull request: the fold, where real code has it, what LLVM does today, and a proof of each member. */
final class Description {
    private static final int LISTED_SITES = 5;

    private Description() {}

    /** @param sites where the patch would fire in real code, or empty where nobody looked */
    static String of(PullRequest request, Optional<List<String>> sites) {
        List<Fold> folds = request.folds();
        Fold lead = request.lead();
        StringBuilder out = new StringBuilder(
                "# [" + request.pass() + "] " + (request.home == Home.INSTSIMPLIFY ? "Simplify" : "Fold") + " `"
                        + Fold.words(Infix.print(lead.root)) + "`\n\n");
        out.append(Comment.fenced(
                "text", folds.stream().map(fold -> fold.summary() + "\n").collect(joining())));
        int saved = lead.source.size() - lead.target.size();
        out.append(
                saved > 0
                        ? "This removes " + (saved == 1 ? "one instruction. " : saved + " instructions. ")
                        : saved == 0 ? "This keeps the number of instructions. " : "This adds instructions. ");
        out.append("Today " + requireNonNull(request.trials.get(lead)).finding()
                + ". It undid none of the results, with or without known bits.\n\n");
        if (!request.omissions.isEmpty()) {
            out.append(request.omissions.stream()
                    .map(each -> "- " + each + ".\n")
                    .collect(joining("", "Left out:\n\n", "\n")));
        }
        sites.ifPresent(found -> out.append("## Real code\n\n"
                + (found.isEmpty()
                        ? "It has no match in the modules that were searched.\n\n"
                        : "It fires at " + found.size() + (found.size() == 1 ? " place" : " places")
                                + " in the modules that were searched:\n\n"
                                + found.stream()
                                        .limit(LISTED_SITES)
                                        .map(site -> "- `" + Fold.oneLine(site).replace('`', '?') + "`\n")
                                        .collect(joining())
                                + "\n")));
        out.append("## Proofs\n\n");
        folds.stream()
                .map(fold -> Comment.proofNote(fold.given))
                .distinct()
                .forEach(note -> out.append(note).append('\n'));
        lead.rule.assumptions().forEach(assumption -> out.append("It assumes that " + assumption + ".\n"));
        out.append("\nFor <https://alive2.llvm.org/ce/>:\n\n").append(Comment.fenced("llvm", proofs(request)));
        return out
                + "## Tests\n\nThe first commit has today's output. The CHECK lines of the second are predicted, and this command confirms them:\n\n"
                + Comment.fenced(
                                "sh",
                                "llvm/utils/update_test_checks.py --opt-binary build/bin/opt $(git diff --name-only HEAD~2 -- llvm/test)\n")
                        .stripTrailing()
                + "\n";
    }

    /** A flag that is passed on has a proof of its own. */
    private static String proofs(PullRequest request) {
        List<Fold> folds = request.folds();
        List<String> members = request.title
                .brief()
                .ofMembers(folds.stream().map(fold -> fold.rule).toList());
        List<Rule> rules = new ArrayList<>();
        List<String> names = new ArrayList<>();
        List<String> remarks = new ArrayList<>();
        for (int i = 0; i < folds.size(); i++) {
            Fold fold = folds.get(i);
            rules.add(fold.rule);
            names.add(members.get(i));
            remarks.add(fold.summary());
            for (CarriedFlag carried : fold.carried) {
                rules.add(CarriedFlag.applied(fold, List.of(carried)));
                names.add(members.get(i) + "_keeps_" + carried.flag().keyword()
                        + (fold.created().size() > 1 ? fold.created().indexOf(carried.receiver()) + 1 : ""));
                remarks.add("The same, keeping " + carried.flag().keyword() + ".");
            }
        }
        return Proofs.of(rules, names, remarks);
    }
}
