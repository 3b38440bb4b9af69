package dev.foldsmith.ir;

/** A function's parameter, with what the caller promises about it. */
public record Parameter(Variable variable, Attributes attributes) {
    public static Parameter of(Variable variable) {
        return new Parameter(variable, Attributes.NONE);
    }
}
