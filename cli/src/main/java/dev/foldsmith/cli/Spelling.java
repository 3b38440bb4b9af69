package dev.foldsmith.cli;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.UnmatchedArgumentException;

/** Finds what a misspelt option or command stands for. Picocli itself compares only an option's first two letters. */
final class Spelling {
    private Spelling() {}

    static Optional<String> suggestion(UnmatchedArgumentException problem) {
        CommandSpec command = problem.getCommandLine().getCommandSpec();
        return problem.getUnmatched().stream().findFirst().flatMap(argument -> {
            String word = argument.split("=", -1)[0];
            return nearest(
                    word,
                    word.startsWith("-")
                            ? command.optionsMap().keySet()
                            : command.subcommands().keySet());
        });
    }

    private static Optional<String> nearest(String word, Collection<String> known) {
        return known.stream()
                .filter(each -> each.length() > 2
                        && (distance(word, each) <= 2 || each.startsWith(word) || word.startsWith(each)))
                .min(Comparator.comparingInt(each -> distance(word, each)));
    }

    /** The Levenshtein distance. */
    private static int distance(String one, String other) {
        int[][] edits = new int[one.length() + 1][other.length() + 1];
        for (int i = 0; i <= one.length(); i++) {
            for (int j = 0; j <= other.length(); j++) {
                edits[i][j] = i == 0 || j == 0
                        ? i + j
                        : Math.min(
                                edits[i - 1][j - 1] + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1),
                                1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
            }
        }
        return edits[one.length()][other.length()];
    }
}
