package dev.foldsmith.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.contracts.WorkEvent;
import dev.foldsmith.control.Service;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Codec;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Stage;
import dev.foldsmith.workflow.Ticket;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/**
 * The same long proofs on one verifier and on two. Each has one thread, and no slow lane to hand a proof to. The
 * verifiers start afresh for each pass, so that none remembers a proof.
 */
class ScalingBenchmark {
    private static final Map<String, String> ONE_THREAD =
            Map.of("FOLDSMITH_WORKER_THREADS", "1", "FOLDSMITH_WORKER_SLOW_AFTER", "1h");

    private final int proofs = Integer.getInteger("count", 24);

    @Test
    void twoVerifiersAgainstOne() throws IOException {
        try (Deployment system = new Deployment("scaling", Map.of())) {
            double one = pass(system, 1);
            double two = pass(system, 2);
            System.out.printf("two verifiers are %.2f times as fast as one%n", one / two);
        }
    }

    private double pass(Deployment system, int verifiers) throws IOException {
        system.stop("verifier", "verifier-1");
        for (int n = 1; n <= verifiers; n++) {
            system.start("verifier-" + n, Service.VERIFIER, ONE_THREAD);
        }
        system.stack.awaitReady(IntStream.rangeClosed(1, verifiers)
                .mapToObj(n -> "verifier-" + n)
                .toList());
        Deployment.eventually().until(() -> system.topics.consumersAtWork(Topic.VERIFIER) == verifiers);
        prove(system, "warming-" + verifiers, 12, 16, 23);
        List<Long> millis = new ArrayList<>();
        double seconds = Meter.seconds(() -> millis.addAll(prove(system, "pass-" + verifiers, proofs, 24, 64)));
        Collections.sort(millis);
        System.out.printf(
                "%d verifiers: %d proofs of %d to %d ms in %.1f s%n",
                verifiers, proofs, millis.getFirst(), millis.getLast(), seconds);
        return seconds;
    }

    /** Has a nested remainder proved at a range of widths, and gives the time of each request. */
    private static List<Long> prove(Deployment system, String job, int count, int from, int to) {
        for (int item = 1; item <= count; item++) {
            int divisor = 75 + 2 * item;
            String instance = remainder(to, divisor);
            Brief brief = new Brief(Stage.WIDTHS, Instances.freshOptions(), instance, ruleOf(instance), 60_000);
            Request request = new Request.ProveWidths(
                    new Ticket(job, 0, item),
                    brief,
                    IntStream.rangeClosed(from, to)
                            .mapToObj(width -> remainder(width, divisor))
                            .map(pair -> ruleOf(pair).instanceWidths())
                            .toList(),
                    true);
            String event =
                    Events.write(new WorkEvent(Events.VERSION, 0, Codec.mapper().valueToTree(request)));
            // The services deal work out in turn, which a plain producer doesn't.
            system.topics.publish(new ProducerRecord<>(
                    Topic.VERIFIER.under(Deployment.PREFIX),
                    item % 12,
                    job + "/0/" + item + "/0",
                    event.getBytes(UTF_8)));
        }
        return Deployment.eventually()
                .until(
                        () -> system.topics.events(Topic.VERDICTS, WorkEvent.class).stream()
                                .filter(event -> event.message()
                                        .at("/ticket/job")
                                        .asText()
                                        .equals(job))
                                .map(event -> event.message().get("millis").asLong())
                                .toList(),
                        done -> done.size() >= count);
    }

    private static String remainder(int width, int divisor) {
        return Instances.merge("srem", width, 13 * divisor, divisor, divisor);
    }

    private static Rule ruleOf(String instance) {
        return Rule.of(new Claim(PairParser.parse(instance), List.of()), Map.of());
    }
}
