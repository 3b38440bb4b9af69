package dev.foldsmith.search;

import dev.foldsmith.ir.Flag;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.rule.Rule;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Drops the source's flags that the rule does not need: {@code -[nsw] x} becomes {@code -x}. Where the rule saves
 * instructions, a target flag that needs a source flag goes with it, {@link AddressFlags} aside. Otherwise the target's flags are the rule's gain.
 */
public final class DropFlags {
    private DropFlags() {}

    static boolean saves(Rule rule) {
        return rule.target().size() < rule.source().size();
    }

    public static List<Candidate> propose(Rule start, Search search) {
        Rule rule = saves(start) ? TargetFlags.without(start, each -> !AddressFlags.isBuilt(each, start)) : start;
        Set<String> dropped = new LinkedHashSet<>();
        for (int i = 0; i < start.source().instructions().size(); i++) {
            for (Flag flag : start.source().instructions().get(i).flags()) {
                Instruction flagged = rule.source().instructions().get(i);
                Rule next =
                        rule.withPair(rule.pair().withSource(TargetFlags.setting(rule.source(), flagged, flag, false)));
                if (search.provesInPlaceOf(next, rule)) {
                    rule = next;
                    dropped.add((flag == Flag.EDGE ? "the poison flag" : flag.keyword()) + " from "
                            + flagged.op().keyword());
                }
            }
        }
        return dropped.isEmpty()
                ? List.of()
                : List.of(new Candidate(
                        Normalize.rule(TargetFlags.restore(rule, start.target(), search)),
                        "dropped " + String.join(", ", dropped)));
    }
}
