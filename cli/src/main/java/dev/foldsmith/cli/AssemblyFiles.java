package dev.foldsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.asm.apply.AssemblyRewriter;
import dev.foldsmith.asm.pattern.Peephole;
import dev.foldsmith.asm.pattern.PeepholeReader;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.MachineRule;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Applies rules for assembly to a file of it. */
final class AssemblyFiles {
    /** The whole file and its analyses are held in memory. */
    private static final int MAX_BYTES = 32 << 20;

    private AssemblyFiles() {}

    static boolean hasExtension(Path file) {
        return file.toString().matches("(?s).*\\.[sS]");
    }

    /** Whether the module is assembly: by its name or, as from a pipe, because all the rules are. */
    static boolean isMeant(Path module, Map<Path, byte[]> rules) {
        return hasExtension(module)
                || (!module.toString().matches("(?s).*\\.(ll|bc)")
                        && !rules.isEmpty()
                        && rules.values().stream().allMatch(file -> MachineRule.isRule(new String(file, UTF_8))));
    }

    static String rewritten(Path module, Map<Path, byte[]> files, Foldsmith app) throws IOException {
        List<Peephole> rules = new ArrayList<>();
        files.forEach((file, bytes) -> {
            String text = new String(bytes, UTF_8);
            try {
                rules.addAll(MachineRule.isRule(text) ? List.of(PeepholeReader.read(text)) : List.of());
            } catch (Refusal refusal) {
                throw new Failure(refusal.describe(file.toString()));
            }
        });
        byte[] bytes = Sources.read(module, app.in(), MAX_BYTES);
        if (rules.isEmpty() || bytes.length > MAX_BYTES) {
            throw new Failure(
                    rules.isEmpty()
                            ? "none of the rules is for assembly"
                            : module + ": the size of a file of assembly is past the limit of " + MAX_BYTES + " bytes");
        }
        try {
            return AssemblyRewriter.apply(
                    rules, UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException _) {
            throw new Failure(module + ": the file is not UTF-8 text");
        } catch (Refusal refusal) {
            throw new Failure(refusal.describe(module.toString()));
        }
    }
}
