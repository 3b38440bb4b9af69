package dev.foldsmith.worker;

import dev.foldsmith.discover.Adviser;
import dev.foldsmith.discover.Discovery;
import dev.foldsmith.discover.Finding;
import dev.foldsmith.discover.Method;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Draft;
import java.util.EnumSet;
import java.util.List;

/** The proposer's work for a job that came without a target. Its draft then passes every check of an instance. */
final class TargetSearch {
    private TargetSearch() {}

    /** At least half of the budget is left for the generalization. */
    static List<Draft> drafts(Discovery discovery, Brief brief, Adviser adviser) {
        Discovery.Plan plan = new Discovery.Plan(
                EnumSet.allOf(Method.class),
                Math.min(Discovery.DEFAULT_MILLIS, brief.remainingMillis() / 2),
                brief.options().cost());
        return discovery.find(PairParser.parse(brief.instance()), plan, adviser) instanceof Finding.Found found
                ? List.of(new Draft(
                        Printer.print(found.pair()),
                        "discovered a target",
                        found.method().label()))
                : List.of();
    }
}
