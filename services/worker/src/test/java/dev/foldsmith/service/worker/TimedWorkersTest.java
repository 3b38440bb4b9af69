package dev.foldsmith.service.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.worker.LocalRun;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimedWorkersTest {
    /** No two factors give this prime, which no solver shows within the budget. */
    private static final String HARD = """
define i1 @src(i32 %x, i32 %y) {
  %a = zext i32 %x to i64
  %b = zext i32 %y to i64
  %p = mul i64 %a, %b
  %r = icmp eq i64 %p, 9223372036854775783
  ret i1 %r
}
define i1 @tgt(i32 %x, i32 %y) {
  ret i1 false
}
""";

    private static final long HOUR_MILLIS = 3_600_000;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aProofInsideZ3IsGivenUpAndTheNextRequestHasItsBudget(boolean lowPriority) throws InterruptedException {
        TimedWorkers workers = new TimedWorkers(Toolchain.discover());
        Options options =
                new Options(HOUR_MILLIS, Options.Prover.BUILTIN, Options.Proposing.SEARCH, CostOptions.DEFAULT, false);
        LocalRun run = new LocalRun(workers.of(lowPriority));
        AtomicReference<Outcome> outcome = new AtomicReference<>();
        Thread working = Thread.ofPlatform().start(() -> outcome.set(run.run(HARD, options, _ -> {})));
        while (!working.join(Duration.ofMillis(20))) {
            if (Stream.of(working.getStackTrace())
                    .anyMatch(frame -> frame.getMethodName().equals("solverCheck"))) {
                workers.expire();
            }
        }

        assertThat(outcome.get().reason()).isEqualTo("the budget ran out");
        assertThat(run.run(HARD.replace("9223372036854775783", "6"), options, _ -> {})
                        .status())
                .isEqualTo(Status.INVALID);
    }
}
