package dev.foldsmith.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.contracts.WorkEvent;
import dev.foldsmith.control.Service;
import dev.foldsmith.worker.Drafts;
import dev.foldsmith.workflow.Brief;
import dev.foldsmith.workflow.Codec;
import dev.foldsmith.workflow.Draft;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Stage;
import dev.foldsmith.workflow.Ticket;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.LongSummaryStatistics;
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
    private final int width = Integer.getInteger("width", 96);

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
        prove(system, "warming-" + verifiers, 24, 48);
        long start = System.currentTimeMillis();
        List<Proved> proved = prove(system, "pass-" + verifiers, proofs, width);
        double seconds = (proved.stream().mapToLong(Proved::at).max().orElseThrow() - start) / 1e3;
        LongSummaryStatistics millis = proved.stream().mapToLong(Proved::millis).summaryStatistics();
        System.out.printf(
                "%d verifiers: %d proofs of %d to %d ms in %.1f s%n",
                verifiers, proofs, millis.getMin(), millis.getMax(), seconds);
        return seconds;
    }

    /** A proof's own time, and when the verifier passed its instance on to be priced. */
    private record Proved(long millis, long at) {}

    private static List<Proved> prove(Deployment system, String job, int count, int width) {
        for (int item = 1; item <= count; item++) {
            String instance = shiftedOut(width, item);
            Request request = new Request.Verify(
                    new Ticket(job, 0, item),
                    new Brief(Stage.INSTANCE, Instances.freshOptions(), instance, null, 60_000, false),
                    new Draft(instance, "", ""),
                    Drafts.instance(instance),
                    0);
            String event =
                    Events.write(new WorkEvent(Events.VERSION, 0, Codec.mapper().valueToTree(request), null));
            // The services deal work out in turn, which a plain producer doesn't.
            system.topics.publish(new ProducerRecord<>(
                    Topic.VERIFIER.under(Deployment.PREFIX),
                    item % 12,
                    job + "/0/" + item + "/0",
                    event.getBytes(UTF_8)));
        }
        return Deployment.eventually()
                .pollInterval(Duration.ofSeconds(2))
                .failFast(
                        "a proof was not finished",
                        () -> system.topics.records(Topic.VERDICTS).stream()
                                .anyMatch(record -> new String(record.value(), UTF_8).contains("Rejected")))
                .until(
                        () -> system.topics.records(Topic.PROFITABILITY).stream()
                                .filter(record -> record.key().startsWith(job + "/"))
                                .map(record -> new Proved(
                                        Events.read(record.value(), WorkEvent.class)
                                                .message()
                                                .get("millis")
                                                .asLong(),
                                        record.timestamp()))
                                .toList(),
                        done -> done.size() >= count);
    }

    /** A shift drops a product whose factor has only high bits. Only a name tells the instances apart, so all take as long. */
    private static String shiftedOut(int width, int number) {
        return """
                define iW @src(iW noundef %x, iW noundef %y, iW noundef %z) {
                  %low = lshr iW -1, %z
                  %high = xor iW %low, -1
                  %factor = and iW %y, %high
                  %product = mul iW %x, %factor
                  %sum = add iW %product, %y
                  %r = shl iW %sum, %z
                  ret iW %r
                }
                define iW @tgt(iW noundef %x, iW noundef %y, iW noundef %z) {
                  %r = shl iW %y, %z
                  ret iW %r
                }
                """.replace("iW", "i" + width).replace("%x", "%x" + number);
    }
}
