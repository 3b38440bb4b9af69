package dev.foldsmith.mine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import dev.foldsmith.host.HostFunction;
import dev.foldsmith.host.HostModule;
import dev.foldsmith.ir.Refusal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The modules that are mined. Each is read anew for each pass, so that none is held in memory. */
public final class Tree {
    private final List<Member> members;
    private final Reader reader;
    private final Consumer<String> problems;

    /** A module, and the project that it counts for. */
    public record Member(Path file, String project) {}

    /** Gives a module's text, also where the file is bitcode. */
    @FunctionalInterface
    public interface Reader {
        ByteBuffer text(Path file) throws IOException;
    }

    /** A module that cannot be read is named to {@code problems} once, and skipped from then on. */
    public Tree(List<Member> members, Reader reader, Consumer<String> problems) {
        this.members = new ArrayList<>(members);
        this.reader = reader;
        this.problems = problems;
    }

    /** How many modules have not been skipped. */
    public int size() {
        return members.size();
    }

    /** Visits each module's functions, several at once, and then says that the module is done. */
    void visit(BiConsumer<Member, HostFunction> visitor, Consumer<Member> done) {
        for (Member member : List.copyOf(members)) {
            try {
                AtomicBoolean any = new AtomicBoolean();
                ByteBuffer text = reader.text(member.file());
                HostModule module = new HostModule(text);
                if (module.isCutOff()) {
                    throw Refusal.malformed(
                            0, "it is cut off: no line starts with the closing brace of its last function");
                }
                module.forEach(function -> {
                    any.set(true);
                    visitor.accept(member, function);
                });
                if (!any.get()
                        && lines(text).noneMatch(line -> line.matches("(target |source_filename|declare |@).*"))) {
                    throw Refusal.malformed(0, "it has no function that can be read");
                }
            } catch (Refusal refusal) {
                skip(member, refusal.describe(member.file().toString()));
            } catch (IOException e) {
                skip(member, member.file() + ": cannot be read: " + e.getMessage());
            } catch (RuntimeException | StackOverflowError fault) {
                skip(member, member.file() + ": Foldsmith failed on it with " + fault);
            }
            done.accept(member);
        }
    }

    private void skip(Member member, String problem) {
        members.remove(member);
        problems.accept(problem);
    }

    /** The lines of a module that was read before. There are none where it has gone since. */
    Stream<String> lines(Path file) {
        try {
            return lines(reader.text(file));
        } catch (IOException | Refusal _) {
            return Stream.empty();
        }
    }

    private static Stream<String> lines(ByteBuffer text) {
        return new BufferedReader(new InputStreamReader(new ByteBufferBackedInputStream(text.duplicate()), UTF_8))
                .lines();
    }
}
