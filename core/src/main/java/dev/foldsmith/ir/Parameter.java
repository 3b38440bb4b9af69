package dev.foldsmith.ir;

import java.util.List;

/** A function's parameter, with what the caller promises about it. */
public record Parameter(Variable variable, Attributes attributes) {
    public static Parameter of(Variable variable) {
        return new Parameter(variable, Attributes.NONE);
    }

    public static List<Parameter> withoutAttributes(List<Parameter> parameters) {
        return parameters.stream().map(each -> of(each.variable)).toList();
    }
}
