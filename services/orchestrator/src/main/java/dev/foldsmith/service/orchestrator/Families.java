package dev.foldsmith.service.orchestrator;

import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A published family as its members, each a rule by itself, and back. */
final class Families {
    private Families() {}

    /** The first is the one that gives the family its id. Throws a refusal where the family's file cannot be read. */
    static List<ProvedRule> members(ProvedRule family) {
        if (family.relatives().isEmpty()) {
            return List.of(family);
        }
        ProvedRule lead = family.withMembers(Family.parse(family.file()).lead().toString(), null, null);
        return Stream.concat(Stream.of(lead), family.relatives().stream()).toList();
    }

    static ProvedRule of(List<ProvedRule> members) {
        if (members.size() == 1) {
            return members.getFirst();
        }
        Family family = new Family(
                members.stream().map(member -> Rule.parse(member.file())).toList());
        return members.getFirst()
                .withMembers(family.toString(), List.copyOf(members.subList(1, members.size())), family.text());
    }

    /** The family with only the relatives that pass. */
    static ProvedRule keeping(ProvedRule family, Predicate<ProvedRule> test) {
        List<ProvedRule> kept = family.relatives().stream().filter(test).toList();
        return kept.size() == family.relatives().size()
                ? family
                : of(Stream.concat(Stream.of(members(family).getFirst()), kept.stream())
                        .toList());
    }
}
