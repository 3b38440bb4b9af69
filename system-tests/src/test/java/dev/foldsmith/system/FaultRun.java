package dev.foldsmith.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.model.Filters;
import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.Submission;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.control.Service;
import dev.foldsmith.control.Stack;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.worker.LocalRun;
import dev.foldsmith.worker.Workers;
import dev.foldsmith.workflow.Outcome;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.bson.conversions.Bson;

/**
 * Submits instances in waves, with a fault in the middle of each wave, and compares what comes out with the workflow run
 * in this process. The seed picks the instances and the order of the faults.
 */
final class FaultRun {
    private static final Submission.Choices WITH_FAMILIES = Instances.FRESH.withFamily(true);

    private final Deployment system;
    private final Random random;
    private final Duration outage;
    private final Map<String, String> instances = new LinkedHashMap<>();
    private final Deque<String> unsubmitted;
    private int waveSize;

    private interface Fault {
        void strike() throws IOException, InterruptedException;
    }

    /** The outage is how long all verifiers stay away, or the database. The broker stays away twice as long. */
    FaultRun(Deployment system, int count, long seed, Duration outage) {
        this.system = system;
        this.random = new Random(seed);
        this.outage = outage;
        Instances.mixed(count, seed)
                .forEach(instance -> instances.put("fault-" + seed + "-" + instances.size(), instance));
        unsubmitted = new ArrayDeque<>(instances.keySet());
    }

    void run() throws IOException, InterruptedException {
        List<Fault> faults = new ArrayList<>(List.of(
                () -> killWorker(Service.PROPOSER),
                () -> killWorker(Service.SYNTAX_CHECKER),
                () -> killWorker(Service.VERIFIER),
                () -> killWorker(Service.PROFITABILITY),
                () -> killWorker(Service.INSTANTIATOR),
                () -> killAmidJobs("orchestrator"),
                () -> killAmidJobs(Stack.BROKER),
                () -> killAmidJobs(Stack.DATABASE),
                this::addAndRemoveReplicas,
                this::stopAllVerifiers,
                this::cancelAmidACrash,
                this::mineAmidACrash,
                this::replay));
        Collections.shuffle(faults, random);
        waveSize = instances.size() / faults.size();
        for (Fault fault : faults) {
            fault.strike();
            system.repair();
            submitted().forEach(system.topics::outcome);
        }
        submit(unsubmitted.size());
        instances.keySet().forEach(system.topics::outcome);
        replay();
        system.awaitIdle();
        Contract.assertDelivered(system, instances.keySet());
        compare();
    }

    /** A worker notes each request in its scratch folder while it works on it. A kill that just missed is repeated. */
    private void killWorker(Service service) throws IOException {
        File begun = system.stack.scratch(service.label()).resolve("begun").toFile();
        Set<String> stale = Set.of(begun.list());
        BooleanSupplier working = () -> !stale.containsAll(List.of(begun.list()));
        int wave = waveSize;
        for (int tries = 1; ; tries++, wave = 0) {
            ProcessHandle victim = system.stack.daemons().find(service.label()).orElseThrow();
            CompletableFuture<Void> kill = CompletableFuture.runAsync(() -> {
                while (!working.getAsBoolean() && victim.isAlive()) {
                    Thread.onSpinWait();
                }
                victim.destroyForcibly();
            });
            List<ProcessHandle> solvers = victim.children().toList();
            submit(wave);
            Deployment.eventually().until(() -> kill.isDone() || keepBusy());
            system.stack.daemons().kill(service.label());
            Deployment.eventually()
                    .until(() -> solvers.stream()
                            .allMatch(solver -> solver.info().command().isEmpty()));
            if (working.getAsBoolean()) {
                report("killed " + service.label() + " within a request, at try " + tries);
                return;
            }
            system.repair();
        }
    }

    private void killAmidJobs(String name) throws IOException, InterruptedException {
        submit(waveSize);
        Bson midRun = Filters.and(Filters.eq("open", true), Filters.gt("round", 0), Filters.lt("round", 4));
        Deployment.eventually()
                .pollInterval(Duration.ofMillis(5))
                .until(() -> system.collection("jobs").countDocuments(midRun) > 0 || keepBusy());
        system.stack.daemons().kill(name);
        report("killed " + name + " amid jobs");
        if (!name.equals("orchestrator")) {
            String check = name.equals(Stack.BROKER) ? "broker" : "database";
            assertThat(system.api()
                            .get("/q/health/ready")
                            .<List<String>>path("checks.findAll { it.status == 'DOWN' }.name"))
                    .contains(check);
            Thread.sleep(name.equals(Stack.BROKER) ? outage.multipliedBy(2) : outage);
        }
    }

    /** Where a wave has ended before its fault could land, one more instance is sent. */
    private boolean keepBusy() {
        if (system.collection("jobs").countDocuments(Filters.or(Filters.eq("open", true), Filters.gt("queue", ""))) == 0
                && system.topics.unfinished(Topic.INTAKE) == 0) {
            String id = "extra-" + random.nextLong();
            instances.put(id, Instances.adds(random.nextInt(2, 8000), 16_001 + instances.size()));
            system.topics.submit(id, instances.get(id), WITH_FAMILIES);
        }
        return false;
    }

    private void addAndRemoveReplicas() throws IOException {
        system.start("verifier-2", Service.VERIFIER, Map.of());
        system.start("orchestrator-2", Service.ORCHESTRATOR, Map.of());
        try {
            submit(waveSize / 2);
            Deployment.eventually()
                    .until(() -> system.topics.consumersAtWork(Topic.VERIFIER) == 2
                            && system.topics.consumersAtWork(Topic.VERDICTS) == 2);
            submit(waveSize - waveSize / 2);
            Deployment.eventually().until(() -> system.log("orchestrator-2").contains("ended as") || keepBusy());
            report("ran two orchestrators and two verifiers");
        } finally {
            system.stop("verifier-2", "orchestrator-2");
        }
    }

    private void stopAllVerifiers() throws IOException, InterruptedException {
        system.stop("verifier");
        submit(waveSize);
        Thread.sleep(outage);
        assertThat(system.topics.unfinished(Topic.VERIFIER)).isPositive();
        assertThat(system.collection("jobs")
                        .countDocuments(Filters.and(Filters.eq("open", true), Filters.gt("attempt", 0))))
                .isZero();
        report("ran no verifier for " + outage.toSeconds() + " s");
    }

    /** Cancels a batch that shares its jobs with a wave, and a flood, and kills the orchestrator as soon as it has answered. */
    private void cancelAmidACrash() throws IOException {
        String batch = "doomed-" + random.nextLong();
        List<String> twins = unsubmitted.stream().limit(waveSize).toList();
        twins.forEach(id -> system.topics.submitInBatch(batch, "low", batch + id, instances.get(id), WITH_FAMILIES));
        submit(waveSize);
        Flood flood = Flood.inOneRecord(system, batch + "-flood", 4 * waveSize, "builtin");
        flood.awaitAdmission();
        Deployment.eventually().until(() -> system.topics.unfinished(Topic.INTAKE) == 0);
        int cancelled =
                system.api().post("/api/submissions/{id}/cancellation", batch).<Integer>path("pairs")
                        + system.api()
                                .post("/api/submissions/{id}/cancellation", flood.id())
                                .<Integer>path("pairs");
        system.stack.daemons().kill("orchestrator");
        system.repair();
        flood.assertOneOutcomeEach();
        Contract.assertOneOutcomeEach(
                system, twins.stream().map(id -> batch + id).toList());
        report("cancelled " + cancelled + " pairs, and killed the orchestrator");
    }

    /** Starts a miner while the proposer is dead, and compares its report with a local one. */
    private void mineAmidACrash() throws IOException {
        submit(waveSize);
        system.stack.daemons().kill("proposer");
        MiningRun mining = new MiningRun(system, "mining-" + random.nextLong());
        Deployment.eventually().until(() -> system.topics.unfinished(Topic.SEARCHES) > 0);
        system.repair();
        mining.assertTheLocalReportAndItsSites();
        report("mined through the proposer's death, with the report of a local run");
    }

    /** Publishes again some of this run's records of every topic that a service reads. */
    private void replay() {
        submit(waveSize);
        Set<String> own = new HashSet<>(instances.keySet());
        system.collection("outcomes")
                .distinct("job", Filters.in("id", instances.keySet()), String.class)
                .into(own);
        for (Topic topic :
                Stream.concat(Stream.of(Topic.INTAKE), Topic.PIPELINE.stream()).toList()) {
            List<ConsumerRecord<String, byte[]>> records = system.topics.records(topic).stream()
                    .filter(record -> record.key() != null
                            && (own.contains(record.key())
                                    || own.contains(record.key().split("-", 2)[0])))
                    .collect(Collectors.toCollection(ArrayList::new));
            List<ConsumerRecord<String, byte[]>> chosen = new ArrayList<>(records);
            chosen.sort(Comparator.comparingLong(record -> -record.timestamp()));
            Collections.shuffle(records, random);
            Stream.concat(chosen.stream().limit(waveSize), records.stream().limit(waveSize))
                    .forEach(record ->
                            system.topics.publish(new ProducerRecord<>(record.topic(), record.key(), record.value())));
        }
        report("repeated the latest records, and some old ones");
    }

    private void submit(int count) {
        for (int i = 0; i < count && !unsubmitted.isEmpty(); i++) {
            String id = unsubmitted.remove();
            system.topics.submit(id, instances.get(id), WITH_FAMILIES);
        }
    }

    private List<String> submitted() {
        return instances.keySet().stream()
                .filter(id -> !unsubmitted.contains(id))
                .toList();
    }

    private void compare() {
        LocalRun local = new LocalRun(new Workers(Toolchain.discover()));
        Map<String, Integer> statuses = new TreeMap<>();
        instances.forEach((id, instance) -> {
            Outcome expected = local.run(
                    Printer.print(PairParser.parse(instance)),
                    Instances.freshOptions().withFamily(true),
                    _ -> {});
            Result actual = system.topics.outcome(id).result();
            assertThat(actual.status())
                    .as(id + ": " + actual.reason())
                    .isEqualTo(expected.status().label());
            assertThat(actual.notes()).as(id).noneMatch(note -> note.contains("a worker failed"));
            if (expected.rule() != null && !expected.exhausted() && !actual.exhausted()) {
                assertThat(actual.rule().id())
                        .as(id + ": " + actual.rule().text())
                        .isEqualTo(expected.rule().id());
                assertThat(actual.rule().relatives())
                        .as(id)
                        .map(ProvedRule::id)
                        .isEqualTo(expected.family().orElseThrow().relatives().stream()
                                .map(Rule::id)
                                .toList());
                statuses.merge("relatives", actual.rule().relatives().size(), Integer::sum);
            }
            statuses.merge(actual.status(), 1, Integer::sum);
        });
        report(instances.size() + " instances ended as without faults: " + statuses);
    }

    private static void report(String line) {
        System.out.println("faults: " + line);
    }
}
