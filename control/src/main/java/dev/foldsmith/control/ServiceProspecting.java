package dev.foldsmith.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.foldsmith.cli.Failure;
import dev.foldsmith.clock.Deadline;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.SearchAnswer;
import dev.foldsmith.contracts.SearchRequest;
import dev.foldsmith.contracts.Submission;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.mine.Attempt;
import dev.foldsmith.mine.Prospecting;
import dev.foldsmith.rule.Digest;
import dev.foldsmith.rule.Family;
import dev.foldsmith.workflow.Status;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;

/** Has the services search and generalize, at low priority. Only a model that the client names is asked from here. */
final class ServiceProspecting implements Prospecting {
    /** How long work that was sent in time is waited for beyond the deadline. */
    private static final Duration GRACE = Duration.ofMinutes(2);
    /**
     * After so long without an answer, what is open is sent again, in case a topic has lost it. The wait then doubles, since
     * work that is only queued is done once more for each repeat.
     */
    private static final Duration RESEND_AFTER = Duration.ofMinutes(1);

    private final Topics topics;
    private final String batch;
    private final Prospecting local;
    private final Consumer<String> warn;
    private final Map<Topic, KafkaConsumer<String, byte[]>> consumers = new EnumMap<>(Topic.class);
    private final KafkaProducer<String, byte[]> producer;

    ServiceProspecting(Topics topics, String batch, Prospecting local, Consumer<String> warn) {
        this.topics = topics;
        this.batch = batch;
        this.local = local;
        this.warn = warn;
        for (Topic topic : List.of(Topic.SEARCH_ANSWERS, Topic.OUTCOMES)) {
            KafkaConsumer<String, byte[]> consumer = topics.consumer(topic);
            consumer.endOffsets(consumer.assignment()).forEach(consumer::seek);
            consumers.put(topic, consumer);
        }
        producer = topics.producer();
    }

    @Override
    public Map<Attempt, String> search(List<Attempt> attempts, Deadline deadline) {
        Predicate<Attempt> asksModel = attempt -> attempt.approach() == Attempt.Approach.MODEL;
        List<List<Attempt>> chunks = attempts.stream()
                .filter(asksModel.negate())
                .gather(Gatherers.windowFixed(SearchRequest.MAX_GRAPHS))
                .toList();
        Map<Attempt, String> found = new HashMap<>();
        exchange(
                        chunks,
                        Topic.SEARCHES,
                        this::request,
                        Topic.SEARCH_ANSWERS,
                        SearchAnswer.class,
                        SearchAnswer::id,
                        deadline)
                .forEach((chunk, answer) -> {
                    if (answer.fault() != null) {
                        warn.accept(
                                chunk.size() + " searches failed, and are left for the next run: " + answer.fault());
                        return;
                    }
                    IntStream.range(0, chunk.size())
                            .forEach(i -> found.put(chunk.get(i), answer.pairs().get(i)));
                });
        found.putAll(local.search(attempts.stream().filter(asksModel).toList(), deadline));
        return found;
    }

    private SearchRequest request(String id, List<Attempt> chunk) {
        return new SearchRequest(
                Events.VERSION,
                id,
                batch,
                chunk.stream()
                        .map(each ->
                                new SearchRequest.Graph(each.source(), each.approach() == Attempt.Approach.FEWER_UOPS))
                        .toList());
    }

    @Override
    public Map<Order, Yield> generalize(List<Order> orders, Deadline deadline) {
        Map<Order, Yield> yields = new HashMap<>();
        exchange(orders, Topic.INTAKE, this::submission, Topic.OUTCOMES, OutcomeEvent.class, OutcomeEvent::id, deadline)
                .forEach((order, outcome) -> {
                    Result result = outcome.result();
                    ProvedRule rule = result.rule();
                    if (result.status().equals(Result.CANCELLED)) {
                        throw new Failure("a job of the batch " + batch + " was cancelled, which ends the mining");
                    } else if (result.status().equals(Status.FAILED.label()) || outcome.job() == null) {
                        warn.accept("a job failed, because " + result.reason());
                    }
                    yields.put(order, rule == null ? new Yield(null, "") : new Yield(proved(rule), rule.proof()));
                });
        return yields;
    }

    private static Family proved(ProvedRule rule) {
        Family family = Family.parse(rule.file());
        if (family.members().stream()
                .anyMatch(member -> member.evidence().proved().isEmpty())) {
            throw new Failure("the services prove with another verifier than this command's: use the same release");
        }
        return family;
    }

    /** No stored rule answers, since the report would then depend on what others have submitted. */
    private Submission submission(String id, Order order) {
        return new Submission(
                Events.VERSION,
                id,
                "mined " + Digest.of(order.instance()),
                order.instance(),
                SubmitCommand.choices(order.options(), false),
                batch,
                "low",
                order.options().others());
    }

    /** Sends a record for each item unless the deadline has passed, and gives the answers that come in time. */
    private <T, A extends Record> Map<T, A> exchange(
            List<T> items,
            Topic out,
            BiFunction<String, T, Record> question,
            Topic in,
            Class<A> kind,
            Function<A, String> idOf,
            Deadline deadline) {
        Map<String, T> open = new LinkedHashMap<>();
        if (!deadline.hasPassed()) {
            items.forEach(item -> open.put(UUID.randomUUID().toString(), item));
        }
        Map<T, A> answers = new HashMap<>();
        Instant end = Instant.now().plusMillis(deadline.millisLeft()).plus(GRACE);
        Instant resend = Instant.EPOCH;
        Duration wait = RESEND_AFTER;
        while (!open.isEmpty() && Instant.now().isBefore(end)) {
            int before = open.size();
            boolean due = Instant.now().isAfter(resend);
            if (due) {
                send(out, open, question);
                wait = resend.equals(Instant.EPOCH) ? wait : wait.multipliedBy(2);
            }
            for (ConsumerRecord<String, byte[]> record :
                    requireNonNull(consumers.get(in)).poll(Topics.POLL)) {
                Topics.event(record, kind, new PrintWriter(Writer.nullWriter()))
                        .ifPresent(answer -> Optional.ofNullable(open.remove(idOf.apply(answer)))
                                .ifPresent(item -> answers.put(item, answer)));
            }
            resend = due || open.size() < before ? Instant.now().plus(wait) : resend;
        }
        return answers;
    }

    private <T> void send(Topic topic, Map<String, T> items, BiFunction<String, T, Record> question) {
        try {
            Topics.await(items.entrySet().stream()
                    .map(item -> producer.send(new ProducerRecord<>(
                            topic.under(topics.prefix()),
                            item.getKey(),
                            Events.write(question.apply(item.getKey(), item.getValue()))
                                    .getBytes(UTF_8))))
                    .toList());
        } catch (KafkaException e) {
            if (!(e.getCause() instanceof org.apache.kafka.common.errors.RetriableException)) {
                throw e;
            }
            warn.accept("Kafka does not answer, and will be tried again");
        }
    }
}
