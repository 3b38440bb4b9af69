package dev.foldsmith.folds;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.foldsmith.folds.FoldResult.Check;
import dev.foldsmith.folds.FoldResult.Role;
import java.util.List;
import java.util.TreeMap;

/** The counts of a run, for each family and in all. */
record Scoreboard(List<FoldResult> results) {
    private static final String ROW = "%-12s %12s %12s %12s %11s %6s%n";

    @Override
    public String toString() {
        StringBuilder table = new StringBuilder(
                ROW.formatted("family", "generalized", "reached", "misses kept", "known gaps", "wrong"));
        results.stream()
                .collect(groupingBy(FoldResult::family, TreeMap::new, toList()))
                .forEach((family, members) -> table.append(row(family, members)));
        return table.append(row("all", results)).toString();
    }

    private static String row(String name, List<FoldResult> members) {
        List<Check> checks =
                members.stream().flatMap(result -> result.checks().stream()).toList();
        return ROW.formatted(
                name,
                share(checks, Role.INSTANCE),
                share(checks, Role.VARIANT),
                share(checks, Role.NEAR_MISS),
                checks.stream().filter(Check::gap).count(),
                checks.stream().filter(Check::wrong).count());
    }

    private static String share(List<Check> checks, Role role) {
        List<Check> all = checks.stream().filter(check -> check.role() == role).toList();
        return all.stream().filter(Check::met).count() + " of " + all.size();
    }
}
