package dev.foldsmith.input;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a function's name says of its part in a pair.
 *
 * @param suffix the rest of the name, which a source and its target share
 */
record Role(Side side, String suffix) {
    private static final List<String> SOURCES = List.of("src", "lhs", "source", "before");
    private static final List<String> TARGETS = List.of("tgt", "dst", "rhs", "target", "after");
    private static final Pattern LENGTH = Pattern.compile("\\d{1,3}");
    private static final Pattern RUST_HASH = Pattern.compile("h\\p{XDigit}{16}");

    enum Side {
        SOURCE,
        TARGET,
        NEITHER
    }

    static Role of(String symbol) {
        String name = identifier(symbol);
        String lower = name.toLowerCase(Locale.ROOT);
        for (Side side : List.of(Side.SOURCE, Side.TARGET)) {
            for (String word : side == Side.SOURCE ? SOURCES : TARGETS) {
                if (lower.startsWith(word)
                        && (word.length() == 3 || !startsWithLetter(name.substring(word.length())))) {
                    return new Role(side, name.substring(word.length()));
                } else if (lower.endsWith("_" + word) || lower.endsWith("." + word)) {
                    return new Role(side, "_" + name.substring(0, name.length() - word.length() - 1));
                }
            }
        }
        return new Role(Side.NEITHER, "_" + name);
    }

    private static boolean startsWithLetter(String text) {
        return !text.isEmpty() && Character.isLowerCase(text.charAt(0));
    }

    /** The name as the programmer wrote it, from a mangled or a demangled symbol of C++ or Rust. */
    static String identifier(String symbol) {
        String last = symbol;
        if (symbol.startsWith("_Z")) {
            Matcher length = LENGTH.matcher(symbol);
            int at = symbol.startsWith("_ZN") ? 3 : 2;
            while (at < symbol.length() && length.region(at, symbol.length()).lookingAt()) {
                at = Math.min(symbol.length(), length.end() + Integer.parseInt(length.group()));
                String part = symbol.substring(length.end(), at);
                last = RUST_HASH.matcher(part).matches() ? last : part;
                at = symbol.startsWith("_ZN") ? at : symbol.length();
            }
            return last;
        }
        for (String part : symbol.split("\\(", -1)[0].split("::", -1)) {
            last = RUST_HASH.matcher(part).matches() ? last : part;
        }
        return last;
    }
}
