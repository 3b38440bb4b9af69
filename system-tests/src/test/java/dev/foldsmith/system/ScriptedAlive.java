package dev.foldsmith.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Stands in for alive-tv, to do on demand what the real one does rarely. */
enum ScriptedAlive {
    TIMES_OUT("echo 'ERROR: Timeout'"),
    CONFIRMS("echo '=>'; echo 'Transformation seems to be correct!'"),
    REFUTES("echo \"Transformation doesn't verify!\"; echo 'ERROR: Value mismatch'"),
    /** Suspends its caller meanwhile, whose own time limit would otherwise end the call. */
    HANGS("kill -STOP $PPID; while [ -e \"$0.hang\" ]; do sleep 0.1; done; kill -CONT $PPID; echo 'ERROR: Timeout'"),
    KILLS_ITS_CALLER("kill -9 $PPID");

    private static final Path PROGRAM = Deployment.HOME.resolve("system-tests/target/scripted-alive-tv");

    private final String script;

    ScriptedAlive(String script) {
        this.script = script;
    }

    static Path install() throws IOException {
        Files.writeString(PROGRAM, "#!/bin/sh\ncat >/dev/null\n. \"$0.mode\"\n");
        TIMES_OUT.choose();
        return Files.setPosixFilePermissions(PROGRAM, PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    /** Choosing another behaviour also frees the calls that hang. */
    void choose() throws IOException {
        Path hang = Path.of(PROGRAM + ".hang");
        if (this == HANGS) {
            Files.writeString(hang, "");
        }
        Files.writeString(Path.of(PROGRAM + ".mode"), script + "\n");
        if (this != HANGS) {
            Files.deleteIfExists(hang);
        }
    }
}
