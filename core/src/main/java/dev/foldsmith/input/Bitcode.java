package dev.foldsmith.input;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Turns bitcode into text. This is the one place where a user's bytes reach an outside tool, which only decodes them. */
public record Bitcode(Toolchain tools) {
    private static final int MAGIC = 0x4243C0DE;
    private static final int WRAPPER_MAGIC = 0xDEC0170B;
    private static final Duration INSTANCE_LIMIT = Duration.ofSeconds(10);

    /** Ample for the longest text that can be mapped. */
    private static final Duration MODULE_LIMIT = Duration.ofMinutes(10);

    public static boolean isBitcode(byte[] bytes) {
        int magic = bytes.length < Integer.BYTES ? 0 : ByteBuffer.wrap(bytes).getInt();
        return magic == MAGIC || magic == WRAPPER_MAGIC;
    }

    /** For an instance, which is held whole. */
    public String disassemble(byte[] bytes) {
        return run(bytes, "-", INSTANCE_LIMIT);
    }

    /** For a module of any size, whose text goes to a file. */
    public void disassemble(byte[] bytes, Path text) {
        run(bytes, text.toAbsolutePath().toString(), MODULE_LIMIT);
    }

    private String run(byte[] bytes, String output, Duration limit) {
        Path program = tools.find(Tool.LLVM_DIS)
                .orElseThrow(() -> Refusal.cannot(0, "the input is bitcode, and llvm-dis was not found"));
        ChildProcess.Result result = ChildProcess.run(program, List.of("-o", output, "-"), bytes, limit);
        if (!result.succeeded()) {
            throw Refusal.malformed(0, "the bitcode cannot be read: " + result.failure());
        }
        return result.output();
    }
}
