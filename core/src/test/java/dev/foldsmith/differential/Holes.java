package dev.foldsmith.differential;

import dev.foldsmith.differential.Part.Choice;
import dev.foldsmith.differential.Part.Fixed;
import dev.foldsmith.differential.Part.Operand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills the holes of a template.
 *
 * <ul>
 *   <li><code>${name}</code> is a word from that list, and {@code $(a|b)} one of those given.
 *   <li><code>?{type}</code> is an operand of that type.
 *   <li>{@code $x} is what {@code x} was bound to. A name in capitals is plain text, such as a type, and is never mutated.
 * </ul>
 */
final class Holes {
    private static final Pattern CAPITALS = Pattern.compile("\\$([A-Z]+)");
    private static final Pattern HOLE = Pattern.compile(
            "\\$\\{(?<list>[^}]*)}|\\$\\((?<words>[^)]*)\\)|\\?\\{(?<type>[^}]*)}|\\$(?<bound>[a-z])|%\\w+");

    private final Grammar grammar;
    private final RandomGenerator random;
    private final Map<String, List<Part>> bound = new HashMap<>();

    /** {@code $SIZE} is the integer type that is as wide as a pointer. */
    Holes(Grammar grammar, Machine machine, RandomGenerator random) {
        this.grammar = grammar;
        this.random = random;
        bind("SIZE", List.of(new Fixed(machine.sizeType())));
    }

    void bind(String name, List<Part> parts) {
        bound.put(name, parts);
    }

    /** The template with its names in capitals replaced. */
    String typed(String template) {
        return CAPITALS.matcher(template)
                .replaceAll(name -> Matcher.quoteReplacement(
                        Line.of(bound.get(name.group(1))).text()));
    }

    /** Fills a template that has no operands. */
    List<Part> fill(String template) {
        return fill(template, Map.of(), type -> {
            throw new IllegalArgumentException("an operand of type " + type + " in " + template);
        });
    }

    List<Part> fill(String template, Map<String, Operand> named, Function<String, Operand> ofType) {
        String text = typed(template);
        List<Part> parts = new ArrayList<>();
        Matcher hole = HOLE.matcher(text);
        int end = 0;
        while (hole.find()) {
            parts.add(new Fixed(text.substring(end, hole.start())));
            end = hole.end();
            if (hole.group("list") != null) {
                parts.add(choose(grammar.words(hole.group("list"))));
            } else if (hole.group("words") != null) {
                parts.add(choose(Words.parse(hole.group("words"))));
            } else if (hole.group("type") != null) {
                parts.add(ofType.apply(hole.group("type")));
            } else if (hole.group("bound") != null) {
                parts.addAll(bound.get(hole.group("bound")));
            } else {
                parts.add(named.containsKey(hole.group()) ? named.get(hole.group()) : new Fixed(hole.group()));
            }
        }
        parts.add(new Fixed(text.substring(end)));
        parts.removeIf(new Fixed("")::equals);
        return parts;
    }

    private Part choose(Words words) {
        String word = words.draw(random);
        return words.options().size() == 1 && words.percentEmpty() == 0 ? new Fixed(word) : new Choice(words, word);
    }
}
