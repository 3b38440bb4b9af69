package dev.foldsmith.archive;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked where there are no sources, and with a Maven that only fails. */
@Timeout(600)
class ArchiveIT {
    @TempDir
    Path folder;

    private String run(String... command) throws IOException, InterruptedException {
        Path output = Files.createTempFile(folder, "output", "");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        Map<String, String> environment = builder.environment();
        environment.remove("FOLDSMITH_STATE");
        environment.putAll(Map.of(
                "JAVA_HOME",
                System.getProperty("java.home"),
                "PATH",
                folder + File.pathSeparator + System.getenv("PATH"),
                "FOLDSMITH_TOPICS_PARTITIONS",
                "1",
                "FOLDSMITH_WORKER_STANDBY",
                "false"));
        int status = builder.start().waitFor();
        assertThat(status).as(Files.readString(output)).isZero();
        return Files.readString(output);
    }

    @Test
    void theCommandLineTheClientsAndTheServicesRun() throws IOException, InterruptedException {
        Path home = Files.createDirectory(folder.resolve("a home"));
        run("tar", "-xf", System.getProperty("archive"), "-C", home.toString(), "--strip-components=1");
        String link = Files.createSymbolicLink(folder.resolve("link"), home.resolve("foldsmith"))
                .toString();
        assertThat(Files.writeString(folder.resolve("mvn"), "#!/bin/sh\necho 'Apache Maven 3.9.9'\nexit 1\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        String fold = home.resolve("examples/xor-and-xor.ll").toString();

        assertThat(run(link, "generalize", "--verifier", "builtin", fold)).contains("generalized");
        assertThat(run(link, "--version")).matches("foldsmith \\d.*\n");
        assertThat(run(link, "doctor")).contains("built in", "llc");
        try {
            run(link, "up", "--any-ports");
            assertThat(run(link, "submit", "--wait", "--verifier", "builtin", fold))
                    .contains("generalized");
            assertThat(run(link, "rules")).contains("revision 1");
        } finally {
            run(link, "down");
        }
    }
}
