package dev.foldsmith.discover;

import dev.foldsmith.ir.Detail;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Op;
import dev.foldsmith.ir.Type;
import dev.foldsmith.ir.Value;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Marks the values of a source that something else needs too, as LLVM's tests do: by {@code call void @use(i32 %v)}. Such
 * a value stays whatever the target is, so the target has it for free.
 */
public final class OtherUsers {
    private static final Pattern CALLEE = Pattern.compile("use([._].*|\\d*)");

    private OtherUsers() {}

    static Instruction of(Value value) {
        return Instruction.of(Op.CALL, Type.VOID, new Detail.Names(List.of("use." + value.type())), value);
    }

    private static boolean isOne(Instruction instruction) {
        return instruction.op() == Op.CALL
                && instruction.type().equals(Type.VOID)
                && instruction.operands().size() == 1
                && CALLEE.matcher(instruction.names().getFirst()).matches();
    }

    static List<Value> sharedIn(Function source) {
        return source.instructions(OtherUsers::isOne).stream()
                .map(call -> call.operand(0))
                .toList();
    }

    public static Function removedFrom(Function source) {
        return source.has(OtherUsers::isOne) ? source.keeping(each -> !isOne(each)) : source;
    }
}
