package dev.foldsmith.cli;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.worker.LocalRun;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The rules that a command was given. Those with stale evidence are proved again when they are needed, in memory alone.
 * One that turns out wrong is named on standard error, and leaves the set.
 */
final class RuleSet {
    /** Each proof's effort is bounded already. A job's usual budget would cost a right rule its widths on a busy machine. */
    private static final long BUDGET_MILLIS = 10 * Options.DEFAULT.budgetMillis();

    private final Foldsmith app;
    private final Map<Path, Family> families;
    private final Map<Path, Family> given;
    private boolean hinted;

    RuleSet(Map<Path, Family> families, Foldsmith app) {
        this.app = app;
        this.families = new LinkedHashMap<>(families);
        this.given = Map.copyOf(families);
    }

    static Options recheckOptions(Options.Prover prover) {
        return new Options(BUDGET_MILLIS, prover, Options.Proposing.SEARCH, Options.DEFAULT.cost(), false);
    }

    /** Every member of the families, in order. */
    static List<Rule> members(Map<Path, Family> families) {
        return families.values().stream()
                .flatMap(family -> family.members().stream())
                .toList();
    }

    /** How a message names a member: by its file and, unless it is alone, by its place there, whichever others were left out. */
    String title(Path file, Rule member) {
        List<String> ids =
                requireNonNull(given.get(file)).members().stream().map(Rule::id).toList();
        return ids.size() == 1 ? file.toString() : file + ", member " + (ids.indexOf(member.id()) + 1);
    }

    /** How many files there were at first. */
    int given() {
        return given.size();
    }

    /** The rules, after an attempt to prove each that is unproved. A stale one that gets no proof is left out. */
    Map<Path, Family> proved() {
        recheck(
                members(families).stream()
                        .filter(rule -> rule.evidence().proved().isEmpty())
                        .toList(),
                false);
        return Collections.unmodifiableMap(families);
    }

    /**
     * The result of a run in which no stale rule fired. The first run takes stale claims at their word, only to learn
     * which rules matter. Its result is dropped if any of those fired: they are proved again, and the run is repeated.
     *
     * @param run has no effects
     * @param fired the rules, as the same objects, that had a part in a result
     */
    <T> T using(Function<Map<Path, Family>, T> run, Function<T, Stream<Rule>> fired) {
        while (true) {
            IdentityHashMap<Rule, Rule> stale = new IdentityHashMap<>();
            Map<Path, Family> believed = new LinkedHashMap<>(families);
            believed.replaceAll((_, family) -> family.map(rule -> {
                Rule claimed = rule.with(rule.evidence().claimed());
                if (rule.evidence().isStale()) {
                    stale.put(claimed, rule);
                }
                return claimed;
            }));
            T result = run.apply(believed);
            List<Rule> doubtful = fired.apply(result)
                    .map(stale::remove)
                    .filter(Objects::nonNull)
                    .toList();
            if (doubtful.isEmpty()) {
                return result;
            }
            recheck(doubtful, true);
        }
    }

    boolean hasStale() {
        return members(families).stream().anyMatch(rule -> rule.evidence().isStale());
    }

    /** The members that are not stale. After {@link #using}, those are all that fire in a run like its last. */
    List<Rule> current() {
        return members(families).stream()
                .filter(rule -> !rule.evidence().isStale())
                .toList();
    }

    /** Afterwards none of these rules is stale in the set. Copies of one rule share a proof. */
    private void recheck(List<Rule> rules, boolean provesEachUse) {
        if (rules.isEmpty()) {
            return;
        }
        LocalRun workflow = new LocalRun(app.workers());
        Map<Rule, Outcome> outcomes = rules.stream().distinct().toList().parallelStream()
                .collect(Collectors.toMap(
                        rule -> rule, rule -> workflow.recheck(rule, recheckOptions(Options.Prover.AUTO))));
        new LinkedHashMap<>(families).forEach((file, family) -> {
            List<Rule> kept = new ArrayList<>();
            for (Rule rule : family.members()) {
                Outcome outcome = rule.evidence().proved().isEmpty() ? outcomes.get(rule) : null;
                (outcome == null ? Optional.of(rule) : settle(title(file, rule), rule, outcome, provesEachUse))
                        .ifPresent(kept::add);
            }
            families.compute(file, (_, _) -> kept.isEmpty() ? null : new Family(kept));
        });
    }

    /** What stands in the set for a rule that was proved again. */
    private Optional<Rule> settle(String title, Rule rule, Outcome outcome, boolean provesEachUse) {
        if (outcome.rule() != null) {
            outcome.notes().forEach(note -> tell(title + ": " + note));
            hintOnce();
            return Optional.of(outcome.rule());
        } else if (outcome.status() == Status.INVALID) {
            tell(title + ": the rule is wrong, and is left out: " + outcome.reason());
            return Optional.empty();
        } else if (provesEachUse) {
            tell(title + ": the rule could not be proved again, so each match needs its own proof: "
                    + outcome.reason());
            return Optional.of(rule.with(Evidence.NONE));
        } else if (rule.evidence().isStale()) {
            tell(title + ": the rule could not be proved again, and is left out: " + outcome.reason());
            return Optional.empty();
        }
        return Optional.of(rule);
    }

    private void hintOnce() {
        if (!hinted) {
            tell(
                    "rules without current proofs were proved for this call; 'foldsmith recheck' saves proofs in their files");
            hinted = true;
        }
    }

    private void tell(String message) {
        app.err().println(OutcomeText.printable("foldsmith: " + message));
    }
}
