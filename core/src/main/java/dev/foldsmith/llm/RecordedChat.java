package dev.foldsmith.llm;

import dev.foldsmith.rule.Digest;
import dev.foldsmith.workflow.Codec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Keeps each exchange as a JSON file in a folder, and answers from there where it can. */
public final class RecordedChat implements Chat {
    private final Path folder;
    private final Chat model;

    record Exchange(Question question, Reply reply) {}

    public RecordedChat(Path folder, Chat model) {
        this.folder = folder;
        this.model = model;
    }

    /** A chat that has the recording alone, and sends nothing anywhere. */
    public static Chat replaying(Path folder) {
        return new RecordedChat(folder, _ -> {
            throw new Unavailable("the recording has no reply to this prompt");
        });
    }

    @Override
    public Reply ask(Question question) {
        Path file =
                folder.resolve(Digest.of(Codec.mapper().valueToTree(question).toString()) + ".json");
        try {
            if (Files.exists(file)) {
                return Codec.mapper().readValue(file.toFile(), Exchange.class).reply();
            }
            Reply reply = model.ask(question);
            Path partial = Files.createTempFile(Files.createDirectories(folder), "exchange", ".part");
            Codec.mapper().writerWithDefaultPrettyPrinter().writeValue(partial.toFile(), new Exchange(question, reply));
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            return reply;
        } catch (IOException e) {
            throw new Unavailable(
                    "cannot use the recording " + file + ": " + e.getClass().getSimpleName());
        }
    }
}
