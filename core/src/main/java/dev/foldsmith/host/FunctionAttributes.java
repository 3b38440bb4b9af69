package dev.foldsmith.host;

import dev.foldsmith.ir.Annotation;
import dev.foldsmith.ir.MemoryEffects;
import dev.foldsmith.ir.Value;
import dev.foldsmith.syntax.AttributeParser;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a function's attributes mean to a rewrite.
 *
 * @param words each written as {@code key} or {@code key=value}
 */
record FunctionAttributes(Set<String> words, List<MemoryEffects> effects, boolean defaultFloats) {
    static FunctionAttributes of(List<Annotation> attributes) {
        return new FunctionAttributes(
                attributes.stream().map(Annotation::unquoted).collect(Collectors.toSet()),
                attributes.stream()
                        .flatMap(each -> MemoryEffects.of(each).stream())
                        .toList(),
                attributes.stream().noneMatch(AttributeParser::changesFloats));
    }

    boolean allowReading(Value pointer) {
        return words.stream().noneMatch(each -> each.endsWith("memonly"))
                && effects.stream().allMatch(each -> each.allowReading(pointer));
    }
}
