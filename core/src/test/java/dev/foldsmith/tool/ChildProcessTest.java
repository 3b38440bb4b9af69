package dev.foldsmith.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.tool.ChildProcess.Ending;
import dev.foldsmith.tool.ChildProcess.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChildProcessTest {
    private static final SearchPath PATH = new SearchPath(System.getenv("PATH"));

    private static Result run(String program, String input, String... arguments) {
        return ChildProcess.run(PATH.find(program).orElseThrow(), List.of(arguments), input, Duration.ofMinutes(1));
    }

    @Test
    void passesMoreThanAPipeHoldsInBothDirections() {
        String text = "é\n".repeat(500_000);
        assertThat(run("cat", text)).isEqualTo(new Result(Ending.SUCCEEDED, text, ""));
    }

    @Test
    void argumentsMeetNoShell() {
        assertThat(run("echo", "", "$HOME; `true` *").output()).isEqualTo("$HOME; `true` *\n");
    }

    @Test
    void ourOwnSettingsAreNotPassedOn() {
        assumeTrue(System.getenv().containsKey("FOLDSMITH_TEST_SECRET"), "Maven sets this");
        assertThat(run("env", "").output()).contains("PATH=").doesNotContain("FOLDSMITH_");
    }

    @Test
    void aFailureTellsItsFirstLine() {
        assertThat(run("cat", "", "no-such-file").failure()).contains("no-such-file");
        assertThat(ChildProcess.run(Path.of("no-such-program"), List.of(), "", Duration.ofMinutes(1))
                        .ending())
                .isEqualTo(Ending.FAILED);
    }

    @Test
    void theDeadlineEndsTheProcess() {
        Result result =
                ChildProcess.run(PATH.find("sleep").orElseThrow(), List.of("86399"), "", Duration.ofMillis(100));
        assertThat(result.ending()).isEqualTo(Ending.TIMED_OUT);
        assertThat(ProcessHandle.current().descendants())
                .noneMatch(child -> child.info().commandLine().orElse("").contains("86399"));
    }

    @Test
    void theRequestsDeadlineComesBeforeTheProgramsOwnLimit() {
        Path sleep = PATH.find("sleep").orElseThrow();
        assertThat(Deadline.in(50)
                        .run(() -> ChildProcess.run(sleep, List.of("86397"), "", Duration.ofDays(2))
                                .ending()))
                .contains(Ending.TIMED_OUT);
    }

    @Test
    void endlessOutputIsCutOff() {
        assertThat(run("yes", "").failure()).contains("more than 16 MiB");
    }

    @Test
    void memoryIsCapped() {
        assumeTrue(PATH.find("prlimit").isPresent());
        assertThat(run("sh", "", "-c", "ulimit -d").output().strip()).isEqualTo(String.valueOf(2 << 20));
    }
}
