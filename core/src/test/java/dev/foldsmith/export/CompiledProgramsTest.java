package dev.foldsmith.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.export.CompiledPrograms.Build;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompiledProgramsTest {
    private static final int FUNCTIONS = 40;

    @Test
    void rewrittenProgramsPrintWhatTheyPrintedBefore(@TempDir Path folder) throws IOException {
        CompiledPrograms programs = new CompiledPrograms(folder);
        long seed = 0;
        for (Build build : Build.values()) {
            programs.check(seed++, FUNCTIONS, build);
        }
        assertThat(programs.applied.keySet())
                .containsExactlyElementsOf(
                        Arrays.stream(Idiom.values()).filter(Idiom::isSound).toList());
        assertThat(programs.functionsShortenedByPlugin).isGreaterThan(FUNCTIONS);
    }
}
