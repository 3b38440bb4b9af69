package dev.foldsmith.tool;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToolchainTest {
    @TempDir
    Path folder;

    private Path program(String name, int release) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\necho 'LLVM version " + release + ".1.0'\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }

    private Toolchain tools() {
        return Toolchain.discover(Map.of("PATH", folder.resolve("a") + ":" + folder.resolve("b")));
    }

    @Test
    void prefersItsOwnReleaseToAnEarlierOrNewerProgram() throws IOException {
        program("a/llc", 23);
        program("a/llc-24", 24);
        Path own = program("b/llc-22", 22);
        assertThat(tools().find(Tool.LLC)).contains(own);
    }

    @Test
    void asksAProgramWithoutSuffixForItsRelease() throws IOException {
        program("a/opt", 14);
        program("a/opt-21", 21);
        Path own = program("b/opt", 22);
        assertThat(tools().find(Tool.OPT)).contains(own);
    }

    @Test
    void takesTheNewestOtherRelease() throws IOException {
        program("a/llvm-mca", 20);
        Path newest = program("b/llvm-mca-21", 21);
        assertThat(tools().find(Tool.LLVM_MCA)).contains(newest);
    }

    @Test
    void neverTakesAReleaseThatIsTooOld() throws IOException {
        program("a/llc", 14);
        program("a/llc-19", 19);
        assertThat(tools().find(Tool.LLC)).isEmpty();
    }

    @Test
    void theVariableNamesAliveTvBeforeThePath() throws IOException {
        Path onPath = program("a/alive-tv", 22);
        Path named = program("elsewhere/tv", 22);
        assertThat(tools().find(Tool.ALIVE_TV)).contains(onPath);
        assertThat(tools().without(Tool.ALIVE_TV).find(Tool.ALIVE_TV)).isEmpty();
        assertThat(Toolchain.discover(Map.of("PATH", onPath.getParent().toString(), "ALIVE_TV", named.toString()))
                        .find(Tool.ALIVE_TV))
                .contains(named);
    }
}
