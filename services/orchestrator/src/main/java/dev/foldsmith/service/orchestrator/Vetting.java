package dev.foldsmith.service.orchestrator;

import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.MachineRule;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.service.orchestrator.store.Rules;
import dev.foldsmith.workflow.Status;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Decides whether a rule may be given out as proved. Whatever was stored passes here on its way out. */
@Singleton
public final class Vetting {
    private final Rules rules;
    private final boolean requireAlive2;

    /** By the text of a rule file, while that is in use. A result is vetted several times on its way out. */
    private final Map<String, Standing> standings = Collections.synchronizedMap(new WeakHashMap<>());

    Vetting(
            Rules rules,
            @ConfigProperty(name = "foldsmith.require-alive2", defaultValue = "false") boolean requireAlive2) {
        this.rules = rules;
        this.requireAlive2 = requireAlive2;
    }

    public boolean requiresAlive2() {
        return requireAlive2;
    }

    public Standing standing(RuleEvent event) {
        return event.retraction() != null ? Standing.RETRACTED : standing(event.rule());
    }

    /** By its own evidence alone. A family stands as its weakest member does. */
    Standing standing(ProvedRule rule) {
        // computeIfAbsent would hold the map's lock while it parses.
        Standing standing = standings.get(rule.file());
        if (standing == null) {
            standing = standing(rule.file());
            standings.put(rule.file(), standing);
        }
        return standing;
    }

    private Standing standing(String file) {
        if (MachineRule.isRule(file)) {
            return !MachineRule.isProved(file)
                    ? Standing.STALE
                    : requireAlive2 ? Standing.UNCONFIRMED : Standing.PROVED;
        }
        try {
            List<Evidence> evidence =
                    Family.parse(file).members().stream().map(Rule::evidence).toList();
            if (evidence.stream().anyMatch(each -> each.proved().isEmpty())) {
                return Standing.STALE;
            }
            return requireAlive2
                            && evidence.stream()
                                    .anyMatch(each -> each.confirmation() != Evidence.Confirmation.CONFIRMED)
                    ? Standing.UNCONFIRMED
                    : Standing.PROVED;
        } catch (Refusal _) {
            return Standing.STALE;
        }
    }

    /** The family without the relatives that are retracted for good, or lack a mandatory confirmation. A stale one waits for its new proofs. */
    ProvedRule trimmed(ProvedRule family) {
        if (family.relatives().isEmpty() || standing(family) == Standing.STALE) {
            return family;
        }
        List<String> barred = rules
                .retracted(family.relatives().stream().map(ProvedRule::id).toList())
                .stream()
                .filter(RetractionCause::isFinal)
                .map(event -> event.rule().id())
                .toList();
        return Families.keeping(
                family,
                member -> !barred.contains(member.id()) && (!requireAlive2 || standing(member) == Standing.PROVED));
    }

    /** Why a stored rule may not be used. Empty where it may. */
    public Optional<String> objection(RuleEvent event) {
        return switch (standing(event)) {
            case PROVED -> Optional.empty();
            case STALE -> Optional.of("the rule's proof is of another verifier, and it is being proved again");
            case UNCONFIRMED -> Optional.of(mandatory(event.rule()));
            case RETRACTED -> Optional.of("the rule was retracted: " + event.retraction());
        };
    }

    /** Whether the result may go out as it is. */
    boolean passes(Result result) {
        return vetted(result).equals(result);
    }

    /** The result as it holds now: as it is, with fewer members, with its rule's later proof, or without the rule. */
    public Result vetted(Result result) {
        if (result.rule() == null) {
            return result;
        }
        ProvedRule rule = trimmed(result.rule());
        Optional<RuleEvent> stored = rules.find(rule.id()).map(Rules.Stored::event);
        Standing own = standing(rule);
        if (own == Standing.PROVED && stored.filter(RetractionCause::isFinal).isEmpty()) {
            return Results.changed(result, result.status(), result.reason(), rule, result.withheld());
        } else if (stored.isEmpty()) {
            return withheld(
                    result,
                    new Result.Withheld(rule.id(), own.label()),
                    own == Standing.UNCONFIRMED
                            ? mandatory(rule)
                            : "the rule's proof is of another verifier: submit the instance again");
        }
        RuleEvent latest = stored.get();
        return objection(latest)
                .map(reason -> withheld(
                        result, new Result.Withheld(rule.id(), standing(latest).label()), reason))
                .orElseGet(() -> Results.changed(
                        result, result.status(), "", Results.priced(latest.rule(), rule.costs()), null));
    }

    private static Result withheld(Result result, Result.Withheld rule, String reason) {
        Status status = rule.standing().equals(Standing.RETRACTED.label()) ? Status.FAILED : Status.UNKNOWN;
        return Results.changed(result, status.label(), reason, null, rule);
    }

    static String mandatory(ProvedRule rule) {
        return "Alive2's confirmation is mandatory here, and the rule is " + rule.alive2OfAll();
    }
}
