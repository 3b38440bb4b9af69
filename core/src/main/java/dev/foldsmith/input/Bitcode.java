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

    public static boolean isBitcode(byte[] bytes) {
        int magic = bytes.length < Integer.BYTES ? 0 : ByteBuffer.wrap(bytes).getInt();
        return magic == MAGIC || magic == WRAPPER_MAGIC;
    }

    public String disassemble(byte[] bytes) {
        Path program = tools.find(Tool.LLVM_DIS)
                .orElseThrow(() -> Refusal.cannot(0, "the input is bitcode, and llvm-dis was not found"));
        ChildProcess.Result result = ChildProcess.run(program, List.of("-o", "-", "-"), bytes, Duration.ofSeconds(10));
        if (!result.succeeded()) {
            throw Refusal.malformed(0, "the bitcode cannot be read: " + result.failure());
        }
        return result.output();
    }
}
