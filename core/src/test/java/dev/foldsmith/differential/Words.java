package dev.foldsmith.differential;

import java.util.List;
import java.util.random.RandomGenerator;

/** What may stand in one place of the text, and how often nothing does. */
record Words(List<String> options, int percentEmpty) {
    /** Reads {@code a | b}, or {@code 80% a | b} for a place that is mostly empty. */
    static Words parse(String text) {
        boolean optional = text.matches("\\d+%.*");
        int start = optional ? text.indexOf('%') + 1 : 0;
        return new Words(
                List.of(text.substring(start).strip().split("\\s*\\|\\s*", -1)),
                optional ? Integer.parseInt(text.substring(0, start - 1)) : 0);
    }

    static <T> T pick(List<T> options, RandomGenerator random) {
        return options.get(random.nextInt(options.size()));
    }

    String draw(RandomGenerator random) {
        return random.nextInt(100) < percentEmpty ? "" : pick(options, random);
    }

    /** For a mutation: an empty place is filled, and an optional word is as likely dropped as changed. */
    String drawInsteadOf(String word, RandomGenerator random) {
        return percentEmpty > 0 && !word.isEmpty() && random.nextBoolean() ? "" : pick(options, random);
    }
}
