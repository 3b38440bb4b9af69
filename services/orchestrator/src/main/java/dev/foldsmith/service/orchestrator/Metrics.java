package dev.foldsmith.service.orchestrator;

import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.service.messaging.Broker;
import dev.foldsmith.service.messaging.Latencies;
import dev.foldsmith.service.orchestrator.store.Jobs;
import dev.foldsmith.service.orchestrator.store.Rules;
import dev.foldsmith.service.orchestrator.store.StoredJob;
import dev.foldsmith.service.orchestrator.store.Verdicts;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Usage;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** The orchestrator's meters. Counters count this replica's work. Gauges are of the whole system. */
@Singleton
final class Metrics {
    private final MeterRegistry meters;
    private final Counter resent;

    Metrics(MeterRegistry meters) {
        this.meters = meters;
        this.resent = meters.counter("foldsmith.rounds.resent");
        // A counter that first appears at 1 shows no increase.
        List.of("new", "revised", "retracted").forEach(kind -> meters.counter("foldsmith.rules", "kind", kind));
    }

    /** A scrape reads what was last seen, so that it never waits for the broker or the database. */
    void watch(@Observes StartupEvent start, Background background, Jobs jobs, Rules rules, Broker broker) {
        AtomicLong inFlight = new AtomicLong();
        Gauge.builder("foldsmith.jobs.in.flight", inFlight::get).register(meters);
        background.every(
                Duration.ofSeconds(2),
                "counting jobs",
                () -> inFlight.set(jobs.running().size()));
        AtomicLong queued = new AtomicLong();
        Gauge.builder("foldsmith.jobs.queued", queued::get).register(meters);
        background.every(Duration.ofSeconds(2), "counting queued jobs", () -> queued.set(jobs.countQueued()));
        AtomicLong stale = new AtomicLong();
        Gauge.builder("foldsmith.stale.rules", stale::get).register(meters);
        background.every(Duration.ofSeconds(2), "counting stale rules", () -> stale.set(rules.countStale()));
        Map<Topic, AtomicLong> backlogs = new EnumMap<>(Topic.class);
        Stream.concat(Stream.of(Topic.INTAKE), Topic.PIPELINE.stream()).forEach(topic -> {
            AtomicLong backlog = new AtomicLong();
            backlogs.put(topic, backlog);
            Gauge.builder("foldsmith.backlog", backlog::get)
                    .tag("topic", topic.label())
                    .register(meters);
        });
        background.every(
                Duration.ofSeconds(15),
                "measuring the backlog",
                () -> backlogs.forEach((topic, backlog) -> backlog.set(broker.unfinished(topic, broker.ends(topic)))));
    }

    void advanced(StoredJob before, StoredJob after, List<Verdicts.Recorded> verdicts) {
        for (Verdicts.Recorded verdict : verdicts) {
            meters.counter(
                            "foldsmith.verdicts",
                            "stage",
                            Results.word(verdict.stage()),
                            "kind",
                            Results.verdict(verdict.event()))
                    .increment();
            if (verdict.event() instanceof Event.FannedOut fanOut
                    && fanOut.usage().calls() > 0) {
                count(fanOut.usage());
            }
        }
        after.state().progress().trail().stream()
                .skip(before.state().progress().trail().size())
                .forEach(step -> meters.timer(
                                "foldsmith.strategy",
                                "stage",
                                Results.word(step.stage()),
                                "proposer",
                                step.proposer().isEmpty() ? "none" : step.proposer(),
                                "effect",
                                step.change().isEmpty() ? "kept" : "changed")
                        .record(Duration.ofMillis(step.millis())));
        Result result = after.result();
        if (result != null && !after.brief().recheck()) {
            count(result);
            Timer.builder("foldsmith.job")
                    .serviceLevelObjectives(Latencies.buckets())
                    .register(meters)
                    .record(Duration.between(after.origin().started(), Instant.now()));
        }
    }

    void revised(RuleEvent event) {
        String kind = event.retraction() != null ? "retracted" : event.revision() == 1 ? "new" : "revised";
        meters.counter("foldsmith.rules", "kind", kind).increment();
    }

    void resent() {
        resent.increment();
    }

    private void count(Usage usage) {
        String model = usage.model();
        meters.counter("foldsmith.llm.calls", "model", model).increment(usage.calls());
        meters.counter("foldsmith.llm.failures", "model", model).increment(usage.failed() ? 1 : 0);
        meters.counter("foldsmith.llm.tokens", "model", model, "kind", "prompt")
                .increment((double) usage.promptTokens());
        meters.counter("foldsmith.llm.tokens", "model", model, "kind", "reply").increment((double) usage.replyTokens());
    }

    void count(Result result) {
        meters.counter("foldsmith.results", "status", result.status(), "reused", String.valueOf(result.reused()))
                .increment();
    }
}
