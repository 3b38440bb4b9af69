package dev.foldsmith.service.worker;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Clears folders away. Solver processes use this too, so it may need nothing but the JDK. */
final class Folders {
    private Folders() {}

    /** Deletes what can be deleted of a folder. */
    static void delete(Path folder) {
        File[] entries = Files.isSymbolicLink(folder) ? null : folder.toFile().listFiles();
        if (entries != null) {
            Stream.of(entries).map(File::toPath).forEach(Folders::delete);
        }
        folder.toFile().delete();
    }
}
