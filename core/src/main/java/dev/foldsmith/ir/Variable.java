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
}
