package dev.foldsmith.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.model.Filters;
import dev.foldsmith.contracts.DeadLetter;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.contracts.Submission;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.contracts.WorkEvent;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.rule.Family;
import dev.foldsmith.workflow.Codec;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Request;
import dev.foldsmith.workflow.Workflow;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The operator's view: instances in, outcomes and rules out. */
@ExtendWith(SharedDeployment.class)
class TopicsIT {
    @Test
    void plainIrOnOneLineGivesARuleThatStandsAlone(Deployment system) throws IOException {
        system.topics.publish(
                Topic.INTAKE, "plain", Instances.merge("sub", 16, 3, 40, 43).replace('\n', ' '));

        Result result = system.topics.outcome("plain").result();
        assertThat(result.status()).isEqualTo("generalized");
        RuleEvent event = system.topics.revisions(result.rule().id()).getFirst();
        assertThat(Family.parse(event.rule().file()).lead().id())
                .isEqualTo(event.rule().id());
        assertThat(event.rule().proof()).contains("@src", "@tgt");
        assertThat(event.rule().widths()).contains("W=i16", "W=i64");
        assertThat(event.rule().everyWidth()).isTrue();
        assertThat(event.rule().verifier()).isEqualTo("builtin");
        assertThat(event.rule().alive2()).as("a time-out of alive-tv").isEqualTo("unconfirmed");
        assertThat(event.rule().costs().instructionsAfter())
                .isLessThan(event.rule().costs().instructionsBefore());
        assertThat(event.source()).isEqualTo("plain");
        for (Topic topic : List.of(Topic.OUTCOMES, Topic.GENERALIZED_RULES, Topic.PROPOSER, Topic.PROFITABILITY)) {
            Contract.assertSchema(
                    topic,
                    system.topics.records(topic).stream()
                            .filter(record -> !record.key().equals("bad"))
                            .toList());
        }
    }

    @Test
    void aSourceAloneGetsATargetAndARule(Deployment system) {
        String source = "define i8 @src(i8 %x, i8 %y) {\n%a = or i8 %x, %y\n%r = and i8 %a, %x\nret i8 %r\n}\n";
        Submission.Choices discover =
                new Submission.Choices(null, "builtin", null, null, null, null, null, false, true, null, false);

        assertThat(system.topics.answer(source, discover).result().status()).isEqualTo("generalized");
    }

    @Test
    void aPairOfAssemblyGetsARule(Deployment system) {
        String pair = "src: movq %xmm0, %rax; movq %rax, -48(%rbp)\ntgt: movsd %xmm0, -48(%rbp)\n";
        Result result = system.topics.answer(pair, Instances.FRESH).result();
        assertThat(result.status()).as(result.reason()).isEqualTo("generalized");
        assertThat(result.rule().text()).startsWith("dead: %rB;");
        assertThat(system.topics.revision(result.rule().id(), 1).rule().domain())
                .isEqualTo("x86_64");
    }

    @Test
    void instancesOfOneFoldGetOneRule(Deployment system) {
        Result result = system.topics
                .answer(Instances.adds(17, 17) + Instances.adds(19, 40), Instances.FRESH.ofOneFold())
                .result();

        assertThat(result.notes()).contains("the rule covers all 2 instances");
    }

    @Test
    void aSymbolicPairGetsItsPreconditionAndNoStoredRule(Deployment system) {
        String pair = """
      define i8 @src(i8 %v, i8 %C1, i8 %C2) {
        %a = call i8 @llvm.umax.i8(i8 %v, i8 %C1)
        %r = call i8 @llvm.umax.i8(i8 %a, i8 %C2)
        ret i8 %r
      }
      define i8 @tgt(i8 %v, i8 %C1, i8 %C2) {
        %r = call i8 @llvm.umax.i8(i8 %v, i8 %C2)
        ret i8 %r
      }
      """;
        Result result =
                system.topics.answer(pair, Instances.choices("builtin", true)).result();

        assertThat(result.status()).isEqualTo("generalized");
        assertThat(result.notes()).anyMatch(note -> note.startsWith("without a precondition the pair is invalid"));
    }

    @Test
    void aResubmissionIsAnsweredUnderItsOwnIdAndAddsNoRule(Deployment system) {
        OutcomeEvent first = system.topics.answer(Instances.xors(21, 600), Instances.FRESH);
        int published = system.topics.records(Topic.GENERALIZED_RULES).size();

        OutcomeEvent second = system.topics.answer(Instances.xors(21, 600), Instances.FRESH);

        assertThat(second.id()).isNotEqualTo(first.id());
        assertThat(second.job()).isEqualTo(first.job());
        assertThat(second.result()).isEqualTo(first.result());
        assertThat(system.topics.records(Topic.GENERALIZED_RULES)).hasSize(published);
        assertThat(system.collection("sources")
                        .distinct(
                                "source",
                                Filters.eq("rule", first.result().rule().id()),
                                String.class))
                .contains(first.source(), second.source());
    }

    @Test
    void aStoredRuleAnswersOnlyAValidInstanceUnderItsPolicy(Deployment system) {
        Result stored = system.topics
                .answer(Instances.merge("xor", 16, 9, 66, 75), Instances.FRESH)
                .result();
        String wider = Instances.merge("xor", 32, 9, 66, 75);

        Result reused =
                system.topics.answer(wider, Instances.choices("builtin", true)).result();
        assertThat(reused.reused()).isTrue();
        assertThat(reused.rule().costs()).isEqualTo(reused.instanceCosts());
        assertThat(reused.rule().id()).isEqualTo(stored.rule().id());

        assertThat(system.topics.answer(wider, Instances.FRESH).result().reused())
                .isFalse();
        Submission.Choices otherCosts =
                new Submission.Choices(null, "builtin", null, "off", null, null, null, true).withFamily(false);
        assertThat(system.topics.answer(wider, otherCosts).result().reused()).isFalse();
        Result wrong = system.topics
                .answer(Instances.merge("xor", 32, 9, 66, 76), Instances.choices("builtin", true))
                .result();
        assertThat(wrong.status()).isEqualTo("invalid");
        assertThat(wrong.counterexample()).containsKey("%x");
    }

    @Test
    void alive2RevisesARuleAndThenRetractsIt(Deployment system) throws IOException {
        String instance = Instances.merge("mul", 8, 11, 7, 77);
        Submission.Choices checked =
                new Submission.Choices(null, "auto", null, "off", null, null, null, false).withFamily(false);
        Result first = system.topics.answer(instance, checked).result();

        ScriptedAlive.CONFIRMS.choose();
        system.topics.answer(instance, withBudget(checked, 61));
        ScriptedAlive.REFUTES.choose();
        Result refuted = system.topics.answer(instance, withBudget(checked, 62)).result();

        assertThat(refuted.status()).isEqualTo("failed");
        system.topics.revision(first.rule().id(), 3);
        List<RuleEvent> revisions = system.topics.revisions(first.rule().id());
        assertThat(revisions).extracting(RuleEvent::revision).containsExactly(1, 2, 3);
        assertThat(revisions.get(1).rule().alive2()).isEqualTo("confirmed");
        assertThat(revisions.get(2).retraction()).contains("refutes");
        system.api().get("/api/rules/{id}/file", first.rule().id()).then().statusCode(410);

        ScriptedAlive.TIMES_OUT.choose();
        Result again = system.topics.answer(instance, checked).result();
        assertThat(again.rule()).isNull();
        assertThat(again.reason()).contains("retracted");
    }

    @Test
    void anUnknownOptionGetsANoteInItsOwnOutcomeAlone(Deployment system) throws IOException {
        String instance = Instances.wrong(23, 600);
        system.topics.publish(
                Topic.INTAKE,
                "misspelt",
                Codec.mapper().writeValueAsString(Map.of("instance", instance, "options", Map.of("budget", 5))));
        assertThat(system.topics.outcome("misspelt").result().notes())
                .contains("the option 'budget' is unknown, and was ignored");
        assertThat(system.topics.answer(instance, null).result().notes()).noneMatch(note -> note.contains("budget"));
    }

    @Test
    void aProcessorThatTheOrchestratorCannotCheckIsRefusedWhereItIsPriced(Deployment system) {
        Options usual = Instances.freshOptions();
        Options unknown = new Options(
                usual.budgetMillis(),
                usual.verifier(),
                usual.proposer(),
                new CostOptions(CostOptions.Policy.DEFAULT, "x86_64", "skylak"),
                false);
        Request opening =
                Workflow.start("unchecked", Instances.adds(3, 4), unknown).job().opening();
        system.topics.publish(
                Topic.SYNTAX_CHECKER,
                "unchecked",
                Events.write(new WorkEvent(Events.VERSION, 0, Codec.mapper().valueToTree(opening), null)));
        Deployment.eventually()
                .untilAsserted(() -> assertThat(system.topics.records(Topic.VERDICTS))
                        .filteredOn(record -> record.key().startsWith("unchecked"))
                        .singleElement()
                        .satisfies(record -> assertThat(new String(record.value(), UTF_8))
                                .contains("MALFORMED", "is not a recognized processor")));
    }

    @Test
    void theRecordsOfAnAbortedTransactionAreNotRead(Deployment system) throws IOException {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers", system.stack.broker(), "transactional.id", "sender", "compression.type", "zstd");
        Function<String, ProducerRecord<String, byte[]>> record = key -> new ProducerRecord<>(
                Topic.INTAKE.under(Deployment.PREFIX),
                0,
                key,
                Instances.wrong(24, 600).getBytes(UTF_8));
        try (KafkaProducer<String, byte[]> producer =
                new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            var _ = producer.send(record.apply("aborted"));
            producer.flush();
            producer.abortTransaction();
            producer.beginTransaction();
            var _ = producer.send(record.apply("committed"));
            producer.commitTransaction();
        }
        system.topics.outcome("committed");
        // A transaction's marker counts as unfinished until a record follows it.
        system.topics.publish(record.apply("following"));
        system.awaitIdle();
        assertThat(system.collection("outcomes").countDocuments(Filters.eq("id", "aborted")))
                .isZero();
    }

    @Test
    void aCoveringRuleIsFoundBehindAnyNumberOfOthersOfItsShape(Deployment system) {
        String stored = system.topics
                .answer(Instances.merge("shl", 16, 2, 5, 7), Instances.FRESH)
                .result()
                .rule()
                .id();
        Document shape =
                system.collection("shapes").find(Filters.eq("rule", stored)).first();
        system.collection("shapes")
                .insertMany(IntStream.range(0, Integer.getInteger("others", 1000))
                        .mapToObj(n -> new Document(shape)
                                .append("_id", "other" + n)
                                .append("rule", "other" + n)
                                .append("features", n < 300 ? List.of("SHL") : List.of("SHL", "SHL 99")))
                        .toList());
        assertThat(system.topics
                        .answer(Instances.merge("shl", 32, 3, 9, 12), Instances.choices("builtin", true))
                        .result()
                        .reused())
                .isTrue();
        system.collection("shapes").deleteMany(Filters.regex("_id", "^other"));
    }

    static Stream<Object[]> badInput() {
        return Stream.of(
                new Object[] {"{\"instance\": ", "malformed", "not JSON"},
                new Object[] {"{\"options\": {}}", "malformed", "no field 'instance'"},
                new Object[] {
                    "{\"instance\": \"\", \"options\": {\"verifier\": \"me\"}}", "malformed", "auto, builtin, alive2"
                },
                new Object[] {
                    "{\"instance\": \"\", \"options\": {\"target\": \"vax\"}}",
                    "malformed",
                    "the target 'vax' is unknown"
                },
                new Object[] {"{\"instance\": \"\", \"options\": {\"cpu\": \"skylak\"}}", "malformed", "skylak"},
                new Object[] {"{\"instance\": \"\", \"priority\": \"mine\"}", "malformed", "low, normal, high"},
                new Object[] {"hello", "malformed", "no function"},
                new Object[] {"", "malformed", "no function"},
                new Object[] {null, "malformed", "null value"},
                new Object[] {"x".repeat(Submission.MAX_BYTES + 1), "unsupported", "past the limit"},
                new Object[] {"{\"version\": 2, \"instance\": []}", "unsupported", "version 2"});
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource
    void badInput(String value, String status, String cause, Deployment system) {
        String key = UUID.randomUUID().toString();
        system.topics.publish(Topic.INTAKE, key, value);

        Result result = system.topics.outcome(key).result();
        assertThat(result.status()).isEqualTo(status);
        assertThat(result.reason()).contains(cause);
    }

    @Test
    void badInnerRecordsBecomeDeadLettersAndStopNoConsumer(Deployment system) throws IOException {
        List<String> values =
                Arrays.asList(null, "", "not JSON", "{\"version\": 2}", "{\"version\": 1, \"message\": {}}");
        Topic.PIPELINE.forEach(topic -> values.forEach(value -> system.topics.publish(topic, "bad", value)));

        assertThat(system.topics
                        .answer(Instances.adds(5, 700), Instances.FRESH)
                        .result()
                        .status())
                .isEqualTo("generalized");
        system.awaitIdle();
        List<DeadLetter> letters = system.topics.events(Topic.DEAD_LETTERS, DeadLetter.class).stream()
                .filter(letter -> "bad".equals(letter.key()))
                .distinct()
                .toList();
        assertThat(letters).hasSize(Topic.PIPELINE.size() * values.size());
        assertThat(letters.stream().map(DeadLetter::reason).collect(joining()))
                .contains("null value", "not JSON", "version 2", "no message");
        Contract.assertSchema(Topic.DEAD_LETTERS, system.topics.records(Topic.DEAD_LETTERS));
    }

    private static Submission.Choices withBudget(Submission.Choices choices, double seconds) {
        return new Submission.Choices(
                        seconds, choices.verifier(), null, choices.profit(), null, null, null, choices.reuse())
                .withFamily(false);
    }
}
