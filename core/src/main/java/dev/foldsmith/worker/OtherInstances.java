package dev.foldsmith.worker;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.verify.Verifier;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Request;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Says which of the instances that were given together a job's rule and its relatives cover. */
final class OtherInstances {
    /** Past so many, those that are left out are only counted. */
    private static final int NAMED = 5;

    private OtherInstances() {}

    static List<Pair> of(Brief brief) {
        return brief.options().others().stream().map(Drafts::concrete).toList();
    }

    static List<String> notes(Request.Confirm request, Verifier verifier) {
        List<Pair> others = of(request.brief());
        if (others.isEmpty()) {
            return List.of();
        }
        List<String> misses = others.stream()
                .flatMap(other -> miss(Family.of(request.brief().requireRule(), request.relatives()), other, verifier)
                        .map(reason -> "it leaves out "
                                + Rule.of(Claim.of(other), Map.of()).text() + ": " + reason)
                        .stream())
                .toList();
        int all = others.size() + 1;
        String count = misses.isEmpty() ? "all " + all : "only " + (all - misses.size()) + " of the " + all;
        return Stream.concat(
                        Stream.of("the rule covers " + count + " instances"),
                        misses.stream().limit(NAMED))
                .toList();
    }

    /** Where no member covers an instance, the reason is the first one's. */
    private static Optional<String> miss(Family family, Pair instance, Verifier verifier) {
        if (verifier.verify(Claim.of(instance), Effort.REWRITE, false) instanceof Verdict.Refuted refuted) {
            return Optional.of("that pair is invalid: " + refuted.describe());
        }
        return miss(family.lead(), instance, verifier)
                .filter(_ -> family.relatives().stream()
                        .allMatch(member -> miss(member, instance, verifier).isPresent()));
    }

    /** A rule covers a valid instance where it rewrites the source to no more instructions than the target has. */
    private static Optional<String> miss(Rule rule, Pair instance, Verifier verifier) {
        return Coverage.whyNot(rule, instance, verifier)
                .or(() -> Coverage.rewrite(rule, instance, verifier)
                        .filter(rewritten ->
                                rewritten.size() > instance.target().size())
                        .map(_ -> "that pair's target is shorter than the rule's"));
    }
}
