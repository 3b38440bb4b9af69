package dev.foldsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real launcher, called through a symlink from another folder, in a copy of the checkout. */
@Timeout(600)
class LauncherIT {
    private static final String BUILDING = "foldsmith: building";

    @TempDir
    Path folder;

    private record Started(Process process, Path out, Path err) {
        Call finish() throws IOException, InterruptedException {
            try {
                return new Call(process.waitFor(), Files.readString(out), Files.readString(err));
            } finally {
                process.destroyForcibly();
            }
        }
    }

    private Started start(String... command) throws IOException {
        Path out = Files.createTempFile(folder, "out", "");
        Path err = Files.createTempFile(folder, "err", "");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().remove("FOLDSMITH_STATE");
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return new Started(builder.start(), out, err);
    }

    private Path unpack(String archive) throws IOException, InterruptedException {
        Path home = Files.createDirectory(folder.resolve("a home"));
        assertThat(start("tar", "-xf", archive, "-C", home.toString(), "--strip-components=1")
                        .finish()
                        .status())
                .isZero();
        Files.createSymbolicLink(folder.resolve("link"), home.resolve("foldsmith"));
        Files.writeString(folder.resolve("fold.ll"), Pairs.TWO_XORS);
        return home;
    }

    private Started generalize() throws IOException {
        return start(
                folder.resolve("link").toString(),
                "generalize",
                "--verifier",
                "builtin",
                "--format",
                "json",
                "fold.ll");
    }

    @Test
    void aCheckoutIsBuiltOnceAndAgainOnlyAfterAChange() throws IOException, InterruptedException {
        String root = Path.of("..").toRealPath().toString();
        assertThat(start(
                                "tar",
                                "-cf",
                                "checkout.tar",
                                "--exclude=target",
                                "--exclude=.git",
                                "--exclude=.foldsmith",
                                "-C",
                                root,
                                ".")
                        .finish()
                        .err())
                .isEmpty();
        Path home = unpack("checkout.tar");

        List<String> messages = new ArrayList<>();
        for (Started concurrent : List.of(generalize(), generalize())) {
            Call call = concurrent.finish();
            assertThat(call.column("/status")).as(call.err()).containsExactly("generalized");
            messages.add(call.err());
        }
        assertThat(messages).filteredOn(message -> message.contains(BUILDING)).hasSize(1);
        assertThat(generalize().finish().err()).isEmpty();
        assertThat(home.resolve("llm-client/target")).doesNotExist();

        Files.writeString(
                home.resolve("core/src/main/java/dev/foldsmith/tool/Tool.java"), "broken", StandardOpenOption.APPEND);
        Call broken = generalize().finish();
        assertThat(broken.err()).contains(BUILDING, "Tool.java", "the build failed");
        assertThat(broken.out()).isEmpty();
        assertThat(broken.status()).isEqualTo(1);
    }
}
