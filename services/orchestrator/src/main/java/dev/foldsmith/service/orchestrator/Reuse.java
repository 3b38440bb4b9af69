package dev.foldsmith.service.orchestrator;

import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Relation;
import dev.foldsmith.rewrite.Coverage;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.service.orchestrator.store.Rules;
import dev.foldsmith.service.orchestrator.store.Shapes;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.verify.Verifier;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Options;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds stored rules that rewrite an instance as well as its own target does. A rule's shape is the set of operations in
 * its source, and only rules whose shapes and {@link Features} are among the instance's are read.
 */
@Singleton
final class Reuse {
    /** An instance with more operations has too many subsets of them, and is looked up by its features alone. */
    private static final int MAX_OPERATIONS = 10;

    /** A rule applies only at widths where it is proved already. */
    private static final Verifier NO_SOLVER = (_, _, _) -> new Verdict.Unknown("the orchestrator runs no solver", "");

    private final Rules rules;
    private final Shapes shapes;
    private final Vetting vetting;

    Reuse(Rules rules, Shapes shapes, Vetting vetting) {
        this.rules = rules;
        this.shapes = shapes;
        this.vetting = vetting;
    }

    /** A stored rule that covers an instance, and what its submitter should know of how. */
    record Answer(ProvedRule rule, List<String> notes) {}

    /** Those who seek relatives find a family by any member, and those who don't by its first alone. */
    void remember(Family family, Options options) {
        String id = family.lead().id();
        remember(id, family.lead(), options.withFamily(false));
        if (options.family()) {
            family.members().forEach(member -> remember(id, member, options));
        }
    }

    private void remember(String id, Rule member, Options options) {
        shapes.add(
                id,
                member.id(),
                policy(options),
                shape(Features.operations(member.source())),
                Features.ofRule(member.source()));
    }

    /** Lazily, the most specific rules first. */
    Stream<Answer> find(Brief brief) {
        Pair instance = PairParser.parse(brief.instance());
        return stored(candidates(policy(brief.options()), instance))
                .filter(event -> vetting.standing(event) == Standing.PROVED)
                .map(event -> meeting(event.rule(), brief.options()))
                .flatMap(family -> Families.members(family).stream()
                        .filter(member -> rewrite(member, instance)
                                .filter(rewritten -> isAsGood(rewritten, instance))
                                .isPresent())
                        .limit(1)
                        .map(member -> new Answer(
                                family,
                                member.id().equals(family.id())
                                        ? List.of()
                                        : List.of("the member that covers the instance is " + member.id() + ": "
                                                + member.text()))));
    }

    /** A stored family unites what all jobs found, and a relative that paid for one of them need not pay under these options. */
    private ProvedRule meeting(ProvedRule family, Options options) {
        List<String> relatives = family.relatives().stream().map(ProvedRule::id).toList();
        Set<String> met = relatives.isEmpty() ? Set.of() : shapes.meeting(family.id(), relatives, policy(options));
        return Families.keeping(family, member -> met.contains(member.id()));
    }

    /** The rules that might match the instance, whatever their policy and standing. */
    Stream<RuleEvent> ofShapeWithin(Pair instance) {
        return stored(candidates(null, instance));
    }

    private List<String> candidates(@Nullable String policy, Pair instance) {
        List<String> operations = Features.operations(instance.source());
        return shapes.rules(
                policy,
                operations.size() > MAX_OPERATIONS ? null : subsets(operations),
                Features.ofInstance(instance.source()));
    }

    static Optional<Function> rewrite(ProvedRule rule, Pair instance) {
        return Coverage.rewrite(Rule.parse(rule.file()), instance, NO_SOLVER);
    }

    private Stream<RuleEvent> stored(List<String> ids) {
        return ids.stream().distinct().flatMap(id -> rules.find(id).stream()).map(Rules.Stored::event);
    }

    /** Where no instruction is saved, the gain lies in the target's very operations and flags. */
    private static boolean isAsGood(Function rewritten, Pair instance) {
        return rewritten.size() <= instance.target().size()
                && (rewritten.size() < instance.source().size()
                        || forms(rewritten).equals(forms(instance.target())));
    }

    private static List<String> forms(Function function) {
        return Features.running(function.withoutAssumes())
                .map(each ->
                        each.op().name() + each.flags() + (each.detail() instanceof Relation relation ? relation : ""))
                .sorted()
                .toList();
    }

    private static List<String> subsets(List<String> operations) {
        return IntStream.range(1, 1 << operations.size())
                .mapToObj(mask -> shape(IntStream.range(0, operations.size())
                        .filter(bit -> (mask >> bit & 1) == 1)
                        .mapToObj(operations::get)
                        .toList()))
                .toList();
    }

    /** The count comes first, so that shapes sort by size. */
    private static String shape(List<String> operations) {
        return "%02d %s".formatted(operations.size(), String.join(" ", operations));
    }

    private static String policy(Options options) {
        CostOptions cost = options.cost();
        return String.join(
                        "/",
                        options.verifier().name(),
                        options.allWidths() ? "all-widths" : "usual-widths",
                        cost.policy().name(),
                        cost.target(),
                        cost.cpu())
                + (options.family() ? "/family" : "");
    }
}
