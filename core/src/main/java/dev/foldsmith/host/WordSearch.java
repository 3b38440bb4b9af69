package dev.foldsmith.host;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Looks for a few ASCII words at once, by the shift-and method: a state has one bit for each of their letters. */
final class WordSearch {
    private final long[] letters = new long[1 << Byte.SIZE];
    private final Map<String, Long> lastLetters = new HashMap<>();
    private long firstLetters;
    private long reached;

    WordSearch(Collection<String> words) {
        long bit = 1;
        for (String word : words) {
            firstLetters |= bit;
            for (int i = 0; i < word.length(); i++, bit <<= 1) {
                if (bit == 0) {
                    throw new IllegalArgumentException("the words have more than 64 letters");
                }
                letters[word.charAt(i)] |= bit;
                lastLetters.put(word, bit);
            }
        }
    }

    /** No word is found across two chunks. */
    void search(byte[] chunk) {
        long[] table = letters;
        long first = firstLetters;
        long state = 0;
        long any = 0;
        for (byte each : chunk) {
            state = ((state << 1) | first) & table[each & 0xFF];
            any |= state;
        }
        reached |= any;
    }

    boolean hasFound(String word) {
        return (reached & requireNonNull(lastLetters.get(word))) != 0;
    }
}
