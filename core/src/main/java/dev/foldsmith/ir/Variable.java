package dev.foldsmith.ir;

/** A named input: any value, or a symbolic constant. */
public record Variable(String name, Type type, boolean constant) implements Value {
    public static Variable value(String name, Type type) {
        return new Variable(name, type, false);
    }

    public static Variable symbol(String name, Type type) {
        return new Variable(name, type, true);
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
