package dev.foldsmith.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.foldsmith.worker.Examples;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkflowPropertyTest {
    private static <T> T throughJson(T value, Class<T> type) throws JsonProcessingException {
        return Codec.mapper().readValue(Codec.mapper().writerFor(type).writeValueAsString(value), type);
    }

    /** Any pending message may be next, and any earlier one may come again at any time. */
    @ParameterizedTest
    @CsvSource({
        "clamp, 1",
        "negated-sign, 2",
        "negated-sign, 3",
        "xor-and-xor, 4",
        "xor-and-xor, 5",
        "lccc/h-load-through-slot, 6"
    })
    void theRuleDoesNotDependOnTheOrderOrRepetitionOfEvents(String example, long seed) throws JsonProcessingException {
        Random random = new Random(seed);
        Workflow.Transition start =
                Workflow.start("job", Examples.instance(example), Options.DEFAULT.withFamily(false));
        Job job = start.job();
        List<Message> pending = new ArrayList<>(start.requests());
        List<Message> events = new ArrayList<>();
        while (job.outcome() == null) {
            boolean repeat = !events.isEmpty() && random.nextInt(3) == 0;
            Message message = throughJson(
                    repeat ? events.get(random.nextInt(events.size())) : pending.remove(random.nextInt(pending.size())),
                    Message.class);
            if (message instanceof Request request) {
                pending.addAll(Examples.WORKERS.handle(request));
            } else {
                events.add(message);
                Workflow.Transition next = Workflow.step(job, (Event) message);
                job = throughJson(next.job(), Job.class);
                pending.addAll(next.requests());
            }
        }
        Outcome inOrder = Examples.outcome(example);
        assertThat(job.outcome().rule()).isEqualTo(inOrder.rule());
        assertThat(job.outcome().trail())
                .map(Round::change)
                .isEqualTo(inOrder.trail().stream().map(Round::change).toList());
        for (Message late : events) {
            assertThat(Workflow.step(job, (Event) late).job()).isSameAs(job);
        }
    }
}
