package dev.foldsmith.service.orchestrator.store;

import static java.util.stream.Collectors.joining;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.rule.Digest;
import dev.foldsmith.rule.Evidence;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** The collection {@code rules}: each rule's latest revision, as the very event that is published. */
@Singleton
public final class Rules {
    /** The revision of the verifier that proved the rule. It only serves queries: the rule's file has the last word. */
    private static final String VERIFIER = "verifier";

    private static final String MEMBERS = "members";

    private static final Bson LIVE = Filters.eq("retracted", false);
    private static final Bson CURRENT = Filters.eq(VERIFIER, Evidence.REVISION);
    private static final Bson STALE = Filters.and(LIVE, Filters.ne(VERIFIER, Evidence.REVISION));
    private static final Bson BY_VERIFIER = Indexes.ascending("retracted", VERIFIER, Database.ID);

    private static final String SITES = "sites";
    private static final Bson BY_SITES = Sorts.orderBy(Sorts.descending(SITES), Sorts.ascending(Database.ID));

    private final MongoCollection<Document> rules;

    /** A revision, its event as it was first written, and whether the broker may lack that. */
    public record Stored(RuleEvent event, String json, boolean unsent) {}

    /** Each rule is in one of these. */
    public enum Group {
        STANDING,
        WITHHELD,
        RETRACTED
    }

    /**
     * Which rules are wanted. An absent field lets all pass.
     *
     * @param bySites whether those with the most sites come first, and not the lowest ids
     * @param requireAlive2 whether a rule is withheld unless Alive2 has confirmed it
     */
    public record Filter(
            @Nullable String domain,
            @Nullable String alive2,
            @Nullable String text,
            Group group,
            boolean requireAlive2,
            boolean bySites) {
        /** Where a list goes on after this rule. */
        public String cursor(RuleEvent event) {
            return (bySites ? event.countSites() + "/" : "") + event.rule().id();
        }
    }

    Rules(Database database) {
        rules = database.collection("rules");
        Database.index(rules, Indexes.ascending("unsent"), Database.where("unsent"));
        Database.index(rules, Indexes.ascending(SearchTerms.DOMAINS, Database.ID), new IndexOptions());
        Database.index(rules, BY_SITES, new IndexOptions());
        Database.index(rules, BY_VERIFIER, new IndexOptions());
        Database.index(rules, Indexes.ascending(MEMBERS), new IndexOptions());
        Database.index(rules, Indexes.ascending("instance"), new IndexOptions());
    }

    public Optional<Stored> find(String id) {
        return Database.find(rules, id).map(Rules::read);
    }

    /** Stores the revision that follows the stored one, unless another writer has. It is retracted, or freshly proved. */
    public Optional<Stored> save(RuleEvent event) {
        List<ProvedRule> relatives = event.rule().relatives();
        Document rule = Database.document(
                        event.rule().id(), relatives.isEmpty() ? Database.FORMAT : Database.FAMILY_FORMAT)
                .append("revision", event.revision())
                .append("domain", event.rule().domain())
                .append("alive2", event.rule().alive2OfAll())
                .append(
                        "text",
                        Stream.concat(Stream.of(event.rule()), relatives.stream())
                                .map(ProvedRule::text)
                                .collect(joining("\n")))
                .append(MEMBERS, relatives.stream().map(ProvedRule::id).toList())
                .append("retracted", event.retraction() != null)
                .append(VERIFIER, Evidence.REVISION)
                .append("instance", Digest.of(event.instance()))
                .append(SITES, event.countSites())
                .append("unsent", true)
                .append("event", Events.write(event));
        rule.putAll(SearchTerms.of(event.rule()));
        return Database.advance(rules, rule, "revision") ? Optional.of(read(rule)) : Optional.empty();
    }

    public void markSent(RuleEvent event) {
        Database.markSent(rules, revision(event));
    }

    private static Bson revision(RuleEvent event) {
        return Filters.and(Filters.eq(event.rule().id()), Filters.eq("revision", event.revision()));
    }

    public List<Stored> overdue() {
        return rules.find(Database.overdue()).map(Rules::read).into(new ArrayList<>());
    }

    /** The first rules that another verifier proved, in an order that is the same for every caller. */
    public List<RuleEvent> stale(int limit) {
        return rules.find(STALE)
                .hint(BY_VERIFIER)
                .limit(Math.max(1, limit))
                .map(rule -> read(rule).event())
                .into(new ArrayList<>());
    }

    public long countStale() {
        return rules.countDocuments(STALE);
    }

    /** Reads each rule that counts as current, and has it count as stale where it is, as after an edit by hand. */
    public void markStale(Predicate<RuleEvent> isStale) {
        rules.find(Filters.and(LIVE, CURRENT)).map(rule -> read(rule).event()).forEach(event -> {
            if (isStale.test(event)) {
                rules.updateOne(revision(event), Updates.unset(VERIFIER));
            }
        });
    }

    /** Gives the rules of an earlier release what they are found by. */
    public void addSearchTerms() {
        rules.find(Filters.eq(SearchTerms.DOMAINS, null))
                .map(rule -> read(rule).event())
                .forEach(event -> rules.updateOne(
                        revision(event),
                        new Document("$set", SearchTerms.of(event.rule()).append(SITES, event.countSites()))));
    }

    /** Those of these rules that are retracted. */
    public List<RuleEvent> retracted(List<String> ids) {
        return events(Filters.and(Filters.in(Database.ID, ids), Filters.eq("retracted", true)));
    }

    /** The families that have this rule among their relatives. */
    public List<RuleEvent> holding(String id) {
        return events(Filters.eq(MEMBERS, id));
    }

    private List<RuleEvent> events(Bson which) {
        return rules.find(which).map(rule -> read(rule).event()).into(new ArrayList<>());
    }

    /** The ids of rules whose latest revisions came from this instance. */
    public List<String> from(String instance) {
        return rules.distinct(Database.ID, Filters.eq("instance", Digest.of(instance)), String.class)
                .into(new ArrayList<>());
    }

    /** The rules that follow a cursor, in order. */
    public List<RuleEvent> page(Filter filter, String after, int limit) {
        List<Bson> all = new ArrayList<>();
        if (filter.bySites() && after.matches("\\d{1,18}/\\w+")) {
            String[] last = after.split("/", 2);
            long sites = Long.parseLong(last[0]);
            all.add(Filters.or(
                    Filters.lt(SITES, sites), Filters.and(Filters.eq(SITES, sites), Filters.gt(Database.ID, last[1]))));
        } else {
            all.add(Filters.gt(Database.ID, after));
        }
        Bson fit = filter.requireAlive2() ? Filters.and(CURRENT, Filters.eq("alive2", "confirmed")) : CURRENT;
        all.add(
                switch (filter.group()) {
                    case STANDING -> Filters.and(LIVE, fit);
                    case WITHHELD -> Filters.and(LIVE, Filters.nor(fit));
                    case RETRACTED -> Filters.eq("retracted", true);
                });
        Optional.ofNullable(filter.domain()).ifPresent(domain -> all.add(Filters.eq(SearchTerms.DOMAINS, domain)));
        Optional.ofNullable(filter.alive2()).ifPresent(word -> all.add(Filters.eq("alive2", word)));
        Optional.ofNullable(filter.text()).map(SearchTerms::matching).ifPresent(all::addAll);
        return rules.find(Filters.and(all))
                .sort(filter.bySites() ? BY_SITES : Sorts.ascending(Database.ID))
                .limit(limit)
                .map(rule -> read(rule).event())
                .into(new ArrayList<>());
    }

    private static Stored read(Document rule) {
        String json = Database.checked(rule).getString("event");
        return new Stored(Events.read(json, RuleEvent.class), json, rule.getBoolean("unsent"));
    }
}
