package dev.foldsmith.service.orchestrator;

import dev.foldsmith.contracts.Result;
import dev.foldsmith.input.Instance;
import dev.foldsmith.rule.Digest;
import dev.foldsmith.service.messaging.JobLog;
import dev.foldsmith.service.messaging.Share;
import dev.foldsmith.service.orchestrator.store.Jobs;
import dev.foldsmith.service.orchestrator.store.Outcomes;
import dev.foldsmith.service.orchestrator.store.Receipt;
import dev.foldsmith.service.orchestrator.store.StoredJob;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;
import dev.foldsmith.workflow.Workflow;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Gives each pair of an order a receipt, and queues a job unless one is there already. */
@Singleton
public final class Admission {
    private final Jobs jobs;
    private final Outcomes outcomes;
    private final Vetting vetting;
    private final Relay relay;
    private final Dispatcher dispatcher;
    private final Metrics metrics;

    Admission(Jobs jobs, Outcomes outcomes, Vetting vetting, Relay relay, Dispatcher dispatcher, Metrics metrics) {
        this.dispatcher = dispatcher;
        this.jobs = jobs;
        this.outcomes = outcomes;
        this.vetting = vetting;
        this.relay = relay;
        this.metrics = metrics;
    }

    /** On return, each pair is sure to get its outcome. The receipts are in the order of the pairs. */
    public List<Receipt> admit(Order order, Share share) {
        Order.Envelope envelope = order.envelope();
        Receipt.Submitted submission = new Receipt.Submitted(
                envelope.id(),
                envelope.batch(),
                Instant.now(),
                order.instances().size(),
                envelope.notes());
        List<Supplier<Receipt>> writes = new ArrayList<>();
        for (Instance instance : order.instances()) {
            int pair = writes.size() + 1;
            String name = instance.source() + (instance.suffix().isEmpty() ? "" : " [" + instance.suffix() + "]");
            Function<String, Receipt> receipt = job -> new Receipt(submission, instance.source(), name, pair, job, job);
            switch (instance) {
                case Instance.Refused refused -> {
                    Result result = Results.of(Outcome.refused(refused.refusal(), refused.source()));
                    writes.add(() -> refuse(
                            new Receipt(submission, refused.source(), name, pair, null, result.reason()), result));
                }
                case Instance.Read read -> writes.add(admitting(read.text(), receipt, order, share));
                case Instance.OfAssembly assembly -> writes.add(admitting(assembly.text(), receipt, order, share));
            }
        }
        return Background.sideBySide(writes, Supplier::get);
    }

    private Supplier<Receipt> admitting(String text, Function<String, Receipt> receipts, Order order, Share share) {
        String plain = Workflow.id(text, order.options());
        String job = order.reuse() ? Digest.of(plain + " with reuse") : plain;
        Receipt receipt = receipts.apply(job);
        return () -> {
            JobLog.within(job, () -> join(receipt, job, text, order, share));
            return receipt;
        };
    }

    private Receipt refuse(Receipt receipt, Result result) {
        if (outcomes.owe(receipt, vetting::passes).isEmpty()) {
            metrics.count(result);
        }
        relay.answer(List.of(receipt), result);
        return receipt;
    }

    /** The receipt is stored before the job is looked at again, so either the job's end sees it, or it sees the end. */
    private void join(Receipt receipt, String id, String instance, Order order, Share share) {
        Optional<StoredJob> known = jobs.find(id);
        Optional<StoredJob> spoiled = known.filter(this::deservesAnotherRun);
        spoiled.ifPresent(relay::send);
        Optional<String> answered = outcomes.owe(receipt, vetting::passes);
        if (answered.isPresent()) {
            relay.repeat(receipt, answered.get());
            return;
        }
        Optional<StoredJob> queued;
        if (known.isEmpty() || spoiled.isPresent()) {
            StoredJob.Origin origin = new StoredJob.Origin(id, receipt.source(), order.reuse(), Instant.now());
            queued = jobs.save(StoredJob.queued(
                    origin,
                    share,
                    spoiled.map(StoredJob::version).orElse(0),
                    Workflow.start(origin.runId(), instance, order.options())));
        } else {
            // A job that waits in another's long queue would make this submitter wait as long.
            queued = known.filter(job -> job.isQueued() && job.turn().share().weight() <= share.weight())
                    .flatMap(job -> jobs.save(job.movedTo(share)));
        }
        if (queued.isEmpty()) {
            jobs.find(id).ifPresent(relay::answerAll);
        }
        dispatcher.wake();
    }

    /** Whether the job was cancelled, or ended on a fault, a time-out or a refusal by a worker's tools, or with a rule that no longer stands. */
    private boolean deservesAnotherRun(StoredJob job) {
        Result result = job.result();
        if (result == null) {
            return false;
        }
        return job.faulted()
                || job.isCancelled()
                || result.exhausted()
                || job.state().progress().trail().stream()
                        .anyMatch(step -> step.usage().failed())
                || Stream.of(Status.FAILED, Status.UNKNOWN, Status.MALFORMED)
                        .map(Status::label)
                        .anyMatch(result.status()::equals)
                || !vetting.passes(result);
    }
}
