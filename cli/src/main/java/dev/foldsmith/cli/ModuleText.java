package dev.foldsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.input.Bitcode;
import dev.foldsmith.ir.Refusal;
import java.io.IOException;
import java.nio.file.Path;

/** Reads a whole module, as text or as bitcode. */
final class ModuleText {
    private static final int MAX_BYTES = 512 << 20;

    private ModuleText() {}

    static String read(Path module, Foldsmith app) throws IOException {
        return of(bytes(module, app), app);
    }

    static byte[] bytes(Path module, Foldsmith app) throws IOException {
        return Sources.read(module, app.in(), MAX_BYTES);
    }

    static String of(byte[] bytes, Foldsmith app) {
        if (bytes.length > MAX_BYTES) {
            throw new Refusal(
                    Refusal.Kind.UNSUPPORTED, 0, "the size of a module is past the limit of " + MAX_BYTES + " bytes");
        }
        String text = Bitcode.isBitcode(bytes) ? new Bitcode(app.tools()).disassemble(bytes) : new String(bytes, UTF_8);
        if (text.indexOf('\0') >= 0) {
            throw Refusal.malformed(0, "the module is neither UTF-8 text nor bitcode");
        }
        return text;
    }
}
