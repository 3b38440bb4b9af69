package dev.foldsmith.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.model.Filters;
import dev.foldsmith.contracts.DeadLetter;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.Submission;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.control.Service;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.bson.conversions.Bson;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Work that is slow, deadly, too large or lost. */
@ExtendWith(SharedDeployment.class)
class LimitsIT {
    private static final Submission.Choices WITH_ALIVE = Instances.choices("auto", false);

    @Test
    void slowProofsGiveWayAndAStoppedVerifierHandsThemBack(Deployment system) throws IOException {
        ScriptedAlive.HANGS.choose();
        int moved = system.topics.records(Topic.SLOW_VERIFIER).size();
        List<String> slow = List.of("slow-1", "slow-2", "slow-3");
        slow.forEach(id ->
                system.topics.submitInBatch(id, "normal", id, Instances.xors(40 + slow.indexOf(id), 3000), WITH_ALIVE));
        Deployment.eventually()
                .until(() -> system.topics.records(Topic.SLOW_VERIFIER).size() > moved);

        assertThat(system.topics
                        .answer(Instances.wrong(41, 3000), Instances.FRESH)
                        .result()
                        .status())
                .isEqualTo("invalid");
        assertThat(system.collection("jobs").distinct("source", Filters.eq("open", true), String.class))
                .as("slow jobs that the quick one has overtaken")
                .containsAll(slow.stream().map(id -> id + ".ll").toList());

        List<ProcessHandle> children = system.stack
                .daemons()
                .find("verifier")
                .orElseThrow()
                .descendants()
                .toList();
        system.stop("verifier");
        assertThat(children)
                .isNotEmpty()
                .allMatch(child -> child.info().command().isEmpty());
        assertThat(system.stack.scratch("verifier").resolve("solvers")).doesNotExist();
        ScriptedAlive.TIMES_OUT.choose();
        system.repair();
        assertThat(slow)
                .allMatch(id -> system.topics.outcome(id).result().status().equals("generalized"));
    }

    @Test
    void aRequestThatKillsItsWorkerFailsAndAResubmissionRunsAnew(Deployment system) throws IOException {
        ScriptedAlive.KILLS_ITS_CALLER.choose();
        OutcomeEvent killed = system.topics.answer(Instances.xors(50, 3000), WITH_ALIVE);

        assertThat(killed.result().status()).isEqualTo("failed");
        assertThat(killed.result().reason()).contains("ended its worker 3 times");
        assertThat(system.topics.events(Topic.DEAD_LETTERS, DeadLetter.class))
                .anyMatch(letter -> letter.key().startsWith(killed.job()));

        ScriptedAlive.TIMES_OUT.choose();
        OutcomeEvent again = system.topics.answer(Instances.xors(50, 3000), WITH_ALIVE);
        assertThat(again.job()).isEqualTo(killed.job());
        assertThat(again.result().status()).isEqualTo("generalized");
    }

    @Test
    void aMemoryCapAndADeadlineAreVerdicts(Deployment system) throws IOException {
        try {
            system.restart(Service.VERIFIER, Map.of("FOLDSMITH_WORKER_MEMORY", "16M"));
            assertThat(system.topics
                            .answer(Instances.xors(60, 3000), Instances.FRESH)
                            .result()
                            .reason())
                    .contains("memory cap of 16 MiB");

            system.restart(Service.VERIFIER, Map.of("FOLDSMITH_WORKER_DEADLINE", "1s"));
            ScriptedAlive.HANGS.choose();
            Submission.Choices brief =
                    new Submission.Choices(2.0, "auto", null, null, null, null, null, false).withFamily(false);
            assertThat(system.topics
                            .answer(Instances.xors(61, 3000), brief)
                            .result()
                            .reason())
                    .contains("deadline");
        } finally {
            system.stop("verifier");
        }
    }

    @Test
    void theSweepAsksAgainForLostWorkButNotForQueuedWorkAndNotForever(Deployment system)
            throws IOException, InterruptedException {
        system.stop("syntax-checker");
        system.topics.submit("lost", Instances.xors(70, 3000), Instances.FRESH);
        Deployment.eventually().until(() -> system.topics.unfinished(Topic.SYNTAX_CHECKER) > 0);
        Thread.sleep(Duration.ofSeconds(3));
        Bson open = Filters.eq("open", true);
        assertThat(system.collection("jobs").find(open)).singleElement().matches(job -> job.getInteger("attempt") == 0);

        Deployment.eventually().pollInterval(Duration.ofMillis(300)).until(() -> {
            system.topics.lose(Topic.SYNTAX_CHECKER);
            return system.collection("jobs").countDocuments(open) == 0;
        });
        assertThat(system.topics.outcome("lost").result().reason()).contains("lost 4 times");

        system.topics.submit("found", Instances.xors(71, 3000), Instances.FRESH);
        Deployment.eventually().until(() -> system.topics.unfinished(Topic.SYNTAX_CHECKER) > 0);
        system.topics.lose(Topic.SYNTAX_CHECKER);
        system.repair();
        assertThat(system.topics.outcome("found").result().status()).isEqualTo("generalized");
    }
}
