package dev.foldsmith.service.orchestrator;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.contracts.Sites;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.MachineRule;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.service.orchestrator.store.Database;
import dev.foldsmith.service.orchestrator.store.Rules;
import dev.foldsmith.service.orchestrator.store.StoredJob;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Writes the revisions of rules: each rule once, again where more is proved, and its retraction. */
@Singleton
public final class Catalogue {
    private static final Logger LOG = Logger.getLogger(Catalogue.class);

    /** A rule keeps the trees in which it has the most sites, so that its event stays small. */
    private static final int MAX_TREES = 50;

    private final Rules rules;
    private final Reuse reuse;
    private final Vetting vetting;
    private final Relay relay;
    private final Metrics metrics;

    Catalogue(Rules rules, Reuse reuse, Vetting vetting, Relay relay, Metrics metrics) {
        this.rules = rules;
        this.reuse = reuse;
        this.vetting = vetting;
        this.relay = relay;
        this.metrics = metrics;
    }

    void start(@Observes StartupEvent start, Background background) {
        background.start(() -> Background.attempt(
                "indexing rules", () -> Database.patiently("indexing rules", rules::addSearchTerms)));
    }

    /** Stores what a job found, before the job ends, and gives the result that its submitters get. */
    Result conclude(StoredJob job, Outcome outcome) {
        Result result = Results.of(outcome);
        ProvedRule rule = result.rule() == null ? null : vetting.trimmed(result.rule());
        if (rule != null && outcome.status() == Status.GENERALIZED && vetting.standing(rule) == Standing.PROVED) {
            keep(rule, job);
        }
        return vetting.vetted(result);
    }

    private void keep(ProvedRule rule, StoredJob job) {
        revise(rule.id(), latest -> revision(latest, rule, job)).ifPresent(relay::send);
        if (!MachineRule.isRule(rule.file())) {
            trim(rule.id());
            reuse.remember(Family.parse(rule.file()), job.brief().options());
        }
    }

    /** Takes retracted members out of a stored family. Whoever stores one calls this too, as a retraction may have passed it by. */
    private void trim(String id) {
        revise(
                        id,
                        latest -> latest.filter(event -> event.retraction() == null)
                                .flatMap(event -> Optional.of(vetting.trimmed(event.rule()))
                                        .filter(rest -> !rest.equals(event.rule()))
                                        .map(rest -> next(event, null, null, rest))))
                .ifPresent(relay::sendSoon);
    }

    /** The revision that a job's rule makes of the stored one, unless it adds nothing. */
    private Optional<RuleEvent> revision(Optional<RuleEvent> latest, ProvedRule found, StoredJob job) {
        RuleEvent own = new RuleEvent(
                Events.VERSION,
                latest.map(RuleEvent::revision).orElse(0) + 1,
                null,
                null,
                found,
                job.origin().source(),
                job.brief().instance(),
                job.id(),
                latest.map(RuleEvent::sites).orElse(null));
        if (latest.isEmpty() || vetting.standing(latest.get()) != Standing.PROVED) {
            return latest.filter(RetractionCause::isFinal).isPresent() ? Optional.empty() : Optional.of(own);
        }
        if (MachineRule.isRule(found.file())) {
            return Optional.empty();
        }
        RuleEvent stored = latest.get();
        List<ProvedRule> before = Families.members(stored.rule());
        List<ProvedRule> now = Families.members(found);
        Map<String, ProvedRule> members = new LinkedHashMap<>();
        Stream.concat(before.stream(), now.stream())
                .forEach(member -> members.merge(member.id(), member, Catalogue::united));
        List<ProvedRule> all = List.copyOf(members.values());
        if (all.equals(before)) {
            return Optional.empty();
        }
        boolean leads = !all.getFirst().equals(before.getFirst())
                && EvidenceUnion.leads(
                        Rule.parse(now.getFirst().file()),
                        Rule.parse(before.getFirst().file()));
        ProvedRule family = Families.of(all).inPlaceOf(found.falseRelatives() == null ? stored.rule() : found);
        return Optional.of((leads ? own : next(stored, null, null, stored.rule())).with(family));
    }

    /** One member with what two jobs proved of it. */
    private static ProvedRule united(ProvedRule stored, ProvedRule found) {
        Rule before = Rule.parse(stored.file());
        Rule now = Rule.parse(found.file());
        if (EvidenceUnion.covers(before, now)) {
            return stored;
        }
        boolean leads = EvidenceUnion.leads(now, before);
        ProvedRule lead = leads ? found : stored;
        Rule united = leads ? EvidenceUnion.of(now, before) : EvidenceUnion.of(before, now);
        return EvidenceUnion.covers(before, united)
                ? stored
                : Results.proved(united, lead.proof(), lead.costs()).inPlaceOf(stored);
    }

    /** Follows a stale revision with its new proof, unless another revision has followed it meanwhile. */
    void renew(RuleEvent stale, ProvedRule fresh) {
        follow(stale, next(stale, null, null, fresh));
        trim(stale.rule().id());
    }

    /** Follows a stale revision with its retraction, unless another revision has followed it meanwhile. */
    void abandon(RuleEvent stale, String reason) {
        follow(stale, retraction(stale, RetractionCause.UNPROVED, "it could not be proved again: " + reason));
    }

    private void follow(RuleEvent stale, RuleEvent next) {
        revise(stale.rule().id(), latest -> latest.filter(stale::equals).map(_ -> next))
                .ifPresent(relay::sendSoon);
    }

    /**
     * Retracts a rule for good. It gives the rule's latest revision, if it is stored, and does not wait for the broker to take
     * that. An operator means the whole family, while a refutation says nothing against the other members.
     */
    public Optional<RuleEvent> retract(String id, RetractionCause cause, String reason) {
        Optional<RuleEvent> latest = retractAlone(id, cause, reason);
        latest.filter(event -> RetractionCause.OPERATOR.label().equals(event.retractionCause()))
                .ifPresent(event -> event.rule()
                        .relatives()
                        .forEach(member -> retractAlone(
                                member.id(), RetractionCause.OPERATOR, requireNonNull(event.retraction()))));
        return latest;
    }

    /** The rule's own family falls with it, and it leaves any other. */
    private Optional<RuleEvent> retractAlone(String id, RetractionCause cause, String reason) {
        Optional<Rules.Stored> stored = revise(
                id,
                latest -> latest.or(() -> asMember(id))
                        .filter(event -> !RetractionCause.isFinal(event))
                        .map(event -> retraction(event, cause, reason)));
        stored.ifPresent(relay::sendSoon);
        rules.holding(id).forEach(family -> trim(family.rule().id()));
        return stored.map(Rules.Stored::event);
    }

    /** What a first revision follows, for a rule that is only stored as another's relative. */
    private Optional<RuleEvent> asMember(String id) {
        return rules.holding(id).stream()
                .flatMap(family -> family.rule().relatives().stream()
                        .filter(member -> member.id().equals(id))
                        .map(member -> new RuleEvent(
                                Events.VERSION,
                                0,
                                null,
                                null,
                                member,
                                family.source(),
                                family.instance(),
                                family.job(),
                                null)))
                .findFirst();
    }

    /** Gives a rule that stands its sites in one tree, in place of any earlier count there. It gives the latest revision. */
    public Optional<RuleEvent> count(String id, Sites sites) {
        Optional<Rules.Stored> stored = revise(
                id,
                latest -> latest.filter(event -> vetting.standing(event) == Standing.PROVED)
                        .flatMap(event -> {
                            List<Sites> known = requireNonNullElse(event.sites(), List.of());
                            List<Sites> all = Stream.concat(
                                            Stream.of(sites),
                                            known.stream()
                                                    .filter(other ->
                                                            !other.tree().equals(sites.tree())))
                                    .sorted(Comparator.comparingInt(each -> -each.count()))
                                    .limit(MAX_TREES)
                                    .toList();
                            return known.containsAll(all)
                                    ? Optional.empty()
                                    : Optional.of(next(event, null, null, event.rule())
                                            .with(all));
                        }));
        stored.ifPresent(relay::sendSoon);
        return stored.map(Rules.Stored::event);
    }

    private static RuleEvent retraction(RuleEvent latest, RetractionCause cause, String reason) {
        return next(latest, reason, cause.label(), Results.unproved(latest.rule()));
    }

    private static RuleEvent next(
            RuleEvent latest, @Nullable String retraction, @Nullable String cause, ProvedRule rule) {
        return new RuleEvent(
                Events.VERSION,
                latest.revision() + 1,
                retraction,
                cause,
                rule,
                latest.source(),
                latest.instance(),
                latest.job(),
                latest.sites());
    }

    /** Gives the latest revision. The one that it replaces is published first, unless it is being taken back. */
    private Optional<Rules.Stored> revise(String id, Function<Optional<RuleEvent>, Optional<RuleEvent>> change) {
        while (true) {
            Optional<Rules.Stored> stored = rules.find(id);
            Optional<RuleEvent> changed = change.apply(stored.map(Rules.Stored::event));
            if (changed.isEmpty()) {
                return stored;
            }
            RuleEvent next = changed.get();
            if (next.retraction() == null) {
                stored.ifPresent(relay::send);
            }
            Optional<Rules.Stored> saved = rules.save(next);
            if (saved.isPresent()) {
                metrics.revised(next);
                if (next.retraction() != null) {
                    LOG.warnf("the rule %s is retracted as %s", id, next.retractionCause());
                }
                return saved;
            }
        }
    }
}
