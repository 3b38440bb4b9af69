package dev.foldsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.foldsmith.input.Bitcode;
import dev.foldsmith.ir.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Reads a module, as text or as bitcode. */
final class ModuleText {
    private static final int MAX_BYTES = 512 << 20;

    /** A longer text is mapped from a file, and takes no room on the heap. */
    private static final int HELD_BYTES = 1 << 20;

    private ModuleText() {}

    /** The module's text. A long one from a pipe goes through a temporary file, since it is read twice. */
    static ByteBuffer open(Path module, Foldsmith app) throws IOException {
        if (Sources.isStandardInput(module)) {
            return open(app.in(), app);
        } else if (Files.isRegularFile(module) && Files.size(module) > HELD_BYTES) {
            try (FileChannel file = FileChannel.open(module)) {
                return mapped(file, app);
            }
        }
        try (InputStream in = Files.newInputStream(module)) {
            return open(in, app);
        }
    }

    private static ByteBuffer open(InputStream in, Foldsmith app) throws IOException {
        byte[] head = in.readNBytes(HELD_BYTES);
        if (head.length < HELD_BYTES) {
            return asText(ByteBuffer.wrap(head), app);
        }
        try (FileChannel file =
                FileChannel.open(Files.createTempFile("foldsmith", ".ll"), READ, WRITE, DELETE_ON_CLOSE)) {
            Channels.newOutputStream(file).write(head);
            file.transferFrom(Channels.newChannel(in), head.length, Integer.MAX_VALUE);
            return mapped(file, app);
        }
    }

    private static ByteBuffer mapped(FileChannel file, Foldsmith app) throws IOException {
        requireWithin(file.size(), Integer.MAX_VALUE);
        return asText(file.map(FileChannel.MapMode.READ_ONLY, 0, file.size()), app);
    }

    private static ByteBuffer asText(ByteBuffer module, Foldsmith app) throws IOException {
        if (!Bitcode.isBitcode(head(module, Integer.BYTES))) {
            return module;
        }
        requireWithin(module.limit(), MAX_BYTES);
        Path text = Files.createTempFile("foldsmith", ".ll");
        try {
            new Bitcode(app.tools()).disassemble(head(module, MAX_BYTES), text);
            return open(text, app);
        } finally {
            Files.deleteIfExists(text);
        }
    }

    private static byte[] head(ByteBuffer module, int most) {
        byte[] bytes = new byte[Math.min(module.limit(), most)];
        module.get(0, bytes);
        return bytes;
    }

    private static void requireWithin(long size, int limit) {
        if (size > limit) {
            throw new Refusal(
                    Refusal.Kind.UNSUPPORTED, 0, "the size of a module is past the limit of " + limit + " bytes");
        }
    }

    static byte[] bytes(Path module, Foldsmith app) throws IOException {
        return Sources.read(module, app.in(), MAX_BYTES);
    }

    static String of(byte[] bytes, Foldsmith app) {
        requireWithin(bytes.length, MAX_BYTES);
        String text = Bitcode.isBitcode(bytes) ? new Bitcode(app.tools()).disassemble(bytes) : new String(bytes, UTF_8);
        if (text.indexOf('\0') >= 0) {
            throw Refusal.malformed(0, "the module is neither UTF-8 text nor bitcode");
        }
        return text;
    }

    /** A folder's modules at any depth, in order of their paths, or else the path itself. */
    static List<Path> under(Path path, CommandLine call) throws IOException {
        if (!Files.isDirectory(Sources.existing(path, call))) {
            return List.of(path);
        }
        try (Stream<Path> tree = Files.walk(path.resolve("."))) {
            return tree.filter(file -> file.toString().matches("(?s).*\\.(ll|bc)") && Files.isRegularFile(file))
                    .map(Path::normalize)
                    .sorted()
                    .toList();
        }
    }
}
