package dev.foldsmith.rule;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Rule files as release 0.1.0 wrote them. */
public final class Released {
    private Released() {}

    public static String file(String name) {
        try {
            return Files.readString(Path.of("src/test/resources/rules/0.1.0", name + ".rule"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
