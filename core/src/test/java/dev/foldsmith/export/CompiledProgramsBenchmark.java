package dev.foldsmith.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.export.CompiledPrograms.Build;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code -Dprograms} seeded programs from {@code -Dseed} on, each built in the next of the four ways. */
class CompiledProgramsBenchmark {
    private static final int FUNCTIONS = 50;

    @Test
    void rewrittenProgramsPrintWhatTheyPrintedBefore(@TempDir Path folder) throws IOException {
        int count = Integer.getInteger("programs", 60);
        long first = Long.getLong("seed", 100);
        CompiledPrograms programs = new CompiledPrograms(folder);
        List<Build> builds = List.of(Build.values());
        for (long seed = first; seed < first + count; seed++) {
            programs.check(seed, FUNCTIONS, builds.get(Math.floorMod(seed, builds.size())));
        }
        int rewrites =
                programs.applied.values().stream().mapToInt(Integer::intValue).sum();
        System.out.printf(
                "%d functions; apply made %d rewrites %s; the plugin shortened %d functions%n",
                count * FUNCTIONS, rewrites, programs.applied, programs.functionsShortenedByPlugin);
        assertThat(rewrites).isGreaterThan(count);
        assertThat(programs.functionsShortenedByPlugin).isGreaterThan(count);
    }
}
