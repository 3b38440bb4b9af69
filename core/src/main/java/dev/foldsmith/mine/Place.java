package dev.foldsmith.mine;

import java.nio.file.Path;

/**
 * Where a rule matches.
 *
 * @param line of the match's root, in the module's text
 * @param origin the file and line of the program's source, or empty without debug information
 */
public record Place(Path file, int line, String function, String origin) {
    @Override
    public String toString() {
        return "%s:%d in @%s%s".formatted(file, line, function, origin.isEmpty() ? "" : ", from " + origin);
    }
}
