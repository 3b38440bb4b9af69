package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A Markdown comment for the issue that reported a fold: the rule, its proof, and the makings of a patch. */
record Comment(Family family, Exporter exporter, InstalledOpt opt) {
    String text() {
        Rule rule = family.lead();
        List<String> notes = new ArrayList<>(List.of(proofNote(rule)));
        if (!family.relatives().isEmpty()) {
            notes.add("Each relative has a proof of its own.");
        }
        notes.add(
                rule.evidence().confirmation() == Evidence.Confirmation.CONFIRMED
                        ? "alive-tv confirmed the " + (family.relatives().isEmpty() ? "" : "first ") + "proof below."
                        : "alive-tv has not confirmed the proof below.");
        rule.assumptions().forEach(assumption -> notes.add("It assumes that " + assumption + "."));
        opt.treatment(rule).ifPresent(treatment -> notes.add("The installed `opt -O2` " + treatment.phrase() + "."));
        Optional<String> obstacle = Exporter.obstacle(rule);
        obstacle.ifPresentOrElse(
                why -> notes.add("There is no C++: " + why + "."),
                () -> exporter.loop(rule).ifPresent(why -> notes.add(why + ".")));
        List<Family> printable = obstacle.isPresent()
                ? List.of()
                : List.of(new Family(family.members().stream()
                        .filter(each -> Exporter.obstacle(each).isEmpty())
                        .toList()));
        return "This fold generalizes to:\n\n" + fenced("text", family.text() + "\n")
                + notes.stream().map(note -> "- " + note + "\n").collect(joining("", "", "\n"))
                + "Proof for Alive2:\n\n" + fenced("llvm", exporter.export(List.of(family), Format.ALIVE2))
                + (obstacle.isPresent()
                        ? ""
                        : folded(
                                        "Implementation for InstCombine",
                                        fenced("cpp", exporter.export(printable, Format.CPP)))
                                + folded("Tests", fenced("llvm", exporter.export(printable, Format.LIT))));
    }

    static String proofNote(Rule rule) {
        Evidence evidence = rule.evidence();
        return evidence.proved().isEmpty()
                ? "Not proved at any width."
                : "Proved by " + (evidence.prover().equals("alive2") ? "Alive2" : "Foldsmith's verifier")
                        + (evidence.coversEveryWidth()
                                ? " at " + rule.describeProvedWidths().replace("*", "\\*") + "."
                                : " at `" + evidence.describeWidths() + "`.");
    }

    /** The fence is longer than any run of backticks in the code. */
    static String fenced(String language, String code) {
        int longest = Pattern.compile("`+")
                .matcher(code)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
        String fence = "`".repeat(Math.max(3, longest + 1));
        return fence + language + "\n" + code + fence + "\n\n";
    }

    private static String folded(String title, String body) {
        return "<details><summary>" + title + "</summary>\n\n" + body + "</details>\n\n";
    }
}
