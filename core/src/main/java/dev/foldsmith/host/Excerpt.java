package dev.foldsmith.host;

import dev.foldsmith.syntax.Lexer;
import dev.foldsmith.syntax.Token;
import java.util.Map;
import java.util.SequencedMap;

/** The characters from {@code start} to {@code end} of a text. Its tokens are made anew whenever they are needed. */
record Excerpt(String source, int start, int end) {
    static final Excerpt NONE = of("");

    static Excerpt of(String text) {
        return new Excerpt(text, 0, text.length());
    }

    Lexer lexer() {
        return new Lexer(source, start, end, 0);
    }

    /** The text, with some of its tokens replaced. They are given in their order. */
    String with(SequencedMap<Token, String> replacements) {
        StringBuilder changed = new StringBuilder();
        int at = start;
        for (Map.Entry<Token, String> replacement : replacements.entrySet()) {
            changed.append(source, at, replacement.getKey().start()).append(replacement.getValue());
            at = replacement.getKey().end();
        }
        return changed.append(source, at, end).toString();
    }
}
