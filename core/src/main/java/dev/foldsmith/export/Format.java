package dev.foldsmith.export;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What rules can be exported as. */
public enum Format {
    /** A {@code @src}/{@code @tgt} pair that alive-tv checks. */
    ALIVE2,
    /** A function in InstCombine's idiom. */
    CPP,
    /** A FileCheck test for the plugin. */
    LIT,
    /** The source of a pass plugin. */
    PLUGIN,
    /** A comment for the issue that reported the fold. */
    MARKDOWN,
    /** A diff for LLVM's sources. */
    PATCH,
    /** The text of that patch's pull request. */
    DESCRIPTION;

    public String keyword() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether only a rule that C++ can express has this form. */
    public boolean needsCpp() {
        return this != ALIVE2 && this != MARKDOWN;
    }

    public static Optional<Format> named(String keyword) {
        return Arrays.stream(values())
                .filter(format -> format.keyword().equals(keyword))
                .findFirst();
    }
}
