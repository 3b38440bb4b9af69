package dev.foldsmith.ir;

import java.util.regex.Pattern;

/** A named input: any value, or a symbolic constant. */
public record Variable(String name, Type type, boolean constant) implements Value {
    private static final Pattern CONSTANT_NAME = Pattern.compile("[cC]\\d+|C");

    public static Variable value(String name, Type type) {
        return new Variable(name, type, false);
    }

    public static Variable symbol(String name, Type type) {
        return new Variable(name, type, true);
    }

    /** Whether a user means a symbolic constant by it, as the InstCombine guide's proofs do by C, C1, C2 and so on. */
    public boolean isNamedAsConstant() {
        return type.isNumber()
                && !type.equals(Type.BOOL)
                && CONSTANT_NAME.matcher(name).matches();
    }

    public Variable withType(Type other) {
        return new Variable(name, other, constant);
    }

    // A record's own methods run through method handles, which are slow until the optimizing compiler reaches them.
    @Override
    public boolean equals(Object other) {
        return other instanceof Variable variable
                && constant == variable.constant
                && name.equals(variable.name)
                && type.equals(variable.type);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * name.hashCode() + type.hashCode()) + Boolean.hashCode(constant);
    }
}
