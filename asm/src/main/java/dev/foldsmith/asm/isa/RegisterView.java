package dev.foldsmith.asm.isa;

import java.util.function.IntFunction;

/**
 * The bits of a register that a name such as {@code %ah} or {@code w3} means.
 *
 * @param clears whether a write clears the rest of the register, which is otherwise kept
 * @param names each register's name by its number, which is empty where it has no such view
 */
public record RegisterView(boolean vector, int offset, int width, boolean clears, IntFunction<String> names) {
    /** The letter of a variable. */
    public static char letter(int number) {
        return (char) ('A' + number - Register.FIRST_VARIABLE);
    }

    public Places of(Register register) {
        return register.places(offset / Byte.SIZE, (offset + width) / Byte.SIZE);
    }
}
