package dev.foldsmith.worker;

import dev.foldsmith.rule.Rule;
import dev.foldsmith.workflow.Event;
import dev.foldsmith.workflow.Job;
import dev.foldsmith.workflow.Message;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Workflow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** Takes one job to its outcome on the calling thread. */
public final class LocalRun {
    private final Workers workers;

    public LocalRun(Workers workers) {
        this.workers = workers;
    }

    /** The observer sees the job as each round opens. */
    public Outcome run(String instance, Options options, Consumer<Job> observer) {
        return finish(Workflow.start(Workflow.id(instance, options), instance, options), observer);
    }

    /** Proves a rule again, whatever its evidence says. */
    public Outcome recheck(Rule rule, Options options) {
        return finish(Workflow.recheck(Workflow.recheckId(rule, options), rule, options), _ -> {});
    }

    /** Takes up a job with the requests that it waits for. */
    public Outcome finish(Workflow.Transition start, Consumer<Job> observer) {
        Job job = start.job();
        observer.accept(job);
        Deque<Message> queue = new ArrayDeque<>(start.requests());
        List<Request.Price> unpriced = new ArrayList<>();
        while (job.outcome() == null) {
            if (queue.isEmpty()) {
                workers.priceAhead(unpriced);
                unpriced.forEach(request -> queue.addAll(workers.handle(request)));
                unpriced.clear();
            }
            switch (queue.removeFirst()) {
                // A family's members wait for each other, so that llc starts once for all of them.
                case Request.Price price when price.brief().stage().seeksRelatives() -> unpriced.add(price);
                case Request request -> workers.handle(request).reversed().forEach(queue::addFirst);
                case Event event -> {
                    Workflow.Transition next = Workflow.step(job, event);
                    job = next.job();
                    if (!next.requests().isEmpty()) {
                        observer.accept(job);
                        queue.clear();
                        queue.addAll(next.requests());
                    }
                }
            }
        }
        return job.outcome();
    }
}
