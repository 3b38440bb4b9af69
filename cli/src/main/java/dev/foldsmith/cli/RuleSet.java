package dev.foldsmith.cli;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.worker.LocalRun;
import dev.foldsmith.worker.Workers;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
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
    private final Map<Path, Rule> rules;
    private final int given;
    private boolean hinted;

    RuleSet(Map<Path, Rule> rules, Foldsmith app) {
        this.app = app;
        this.rules = new LinkedHashMap<>(rules);
        this.given = rules.size();
    }

    static Options recheckOptions(Options.Prover prover) {
        return new Options(BUDGET_MILLIS, prover, Options.Proposing.SEARCH, Options.DEFAULT.cost(), false);
    }

    /** How many rules there were at first. */
    int given() {
        return given;
    }

    /** The rules, after an attempt to prove each that is unproved. A stale one that gets no proof is left out. */
    Map<Path, Rule> proved() {
        recheck(where(rule -> rule.evidence().proved().isEmpty()), false);
        return Collections.unmodifiableMap(rules);
    }

    /**
     * The result of a run in which no stale rule fired. The first run takes stale claims at their word, only to learn
     * which rules matter. Its result is dropped if any of those fired: they are proved again, and the run is repeated.
     *
     * @param run has no effects
     * @param fired the rules, as the same objects, that had a part in a result
     */
    <T> T using(Function<Map<Path, Rule>, T> run, Function<T, Stream<Rule>> fired) {
        while (true) {
            Map<Path, Rule> believed = new LinkedHashMap<>(rules);
            believed.replaceAll((_, rule) -> rule.with(rule.evidence().claimed()));
            T result = run.apply(believed);
            Set<Rule> used = Collections.newSetFromMap(new IdentityHashMap<>());
            fired.apply(result).forEach(used::add);
            List<Path> doubtful = where(rule -> rule.evidence().isStale()).stream()
                    .filter(file -> used.contains(believed.get(file)))
                    .toList();
            if (doubtful.isEmpty()) {
                return result;
            }
            recheck(doubtful, true);
        }
    }

    private List<Path> where(Predicate<Rule> test) {
        return rules.entrySet().stream()
                .filter(entry -> test.test(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Afterwards none of these files has a stale rule in the set. Copies of one rule share a proof. */
    private void recheck(Collection<Path> files, boolean provesEachUse) {
        if (files.isEmpty()) {
            return;
        }
        LocalRun workflow = new LocalRun(new Workers(app.tools()));
        Map<Rule, Outcome> outcomes = files.stream().map(rules::get).distinct().toList().parallelStream()
                .collect(Collectors.toMap(
                        rule -> rule, rule -> workflow.recheck(rule, recheckOptions(Options.Prover.AUTO))));
        for (Path file : files) {
            Rule rule = requireNonNull(rules.get(file));
            Outcome outcome = requireNonNull(outcomes.get(rule));
            if (outcome.rule() != null) {
                rules.put(file, outcome.rule());
                outcome.notes().forEach(note -> tell(file + ": " + note));
                hintOnce();
            } else if (outcome.status() == Status.INVALID) {
                rules.remove(file);
                tell(file + ": the rule is wrong, and is left out: " + outcome.reason());
            } else if (provesEachUse) {
                rules.put(file, rule.with(Evidence.NONE));
                tell(file + ": the rule could not be proved again, so each match needs its own proof: "
                        + outcome.reason());
            } else if (rule.evidence().isStale()) {
                rules.remove(file);
                tell(file + ": the rule could not be proved again, and is left out: " + outcome.reason());
            }
        }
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
