package dev.foldsmith.asm.isa;

import dev.foldsmith.semantics.FloatUnit;
import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The state from which sequences start. What they read of it becomes variables, which they share. */
public class InitialState {
    private final Terms terms;
    private final FloatUnit floats;
    private final Term[] words = new Term[Places.WORDS];
    private final Map<String, Term> named = new LinkedHashMap<>();
    private final Map<MemoryAccess.Span, Term> memory = new LinkedHashMap<>();
    private final Set<List<MemoryAccess.Span>> apart = new HashSet<>();
    private Term assumed;
    private boolean usedFloats;

    public InitialState(Terms terms, FloatUnit floats) {
        this.terms = terms;
        this.floats = floats;
        this.assumed = terms.truth(true);
        words[Register.ZERO.word()] = terms.constant(Long.SIZE, 0);
    }

    /** A state whose float arithmetic is left open. */
    public static InitialState symbolic() {
        Terms terms = new Terms();
        return new InitialState(terms, FloatUnit.forAnyRounding(terms));
    }

    public Terms terms() {
        return terms;
    }

    FloatUnit floats() {
        usedFloats = true;
        return floats;
    }

    public boolean usedFloats() {
        return usedFloats;
    }

    /** A word of 64 bits, or a flag. */
    public Term word(int index) {
        if (words[index] == null) {
            words[index] = terms.variable(index < Places.FIRST_FLAG ? Long.SIZE : 1);
        }
        return words[index];
    }

    /** Gives a word its value, before anything reads it. */
    public void fix(int index, Term value) {
        words[index] = value;
    }

    /** The words that have been asked for. */
    public IntStream usedWords() {
        return IntStream.range(0, words.length).filter(index -> words[index] != null && !words[index].isConstant());
    }

    /** A symbol's address, or a rule's constant. */
    public Term named(String name) {
        return named.computeIfAbsent(name, _ -> terms.variable(Long.SIZE));
    }

    public void fix(String name, Term value) {
        named.put(name, value);
    }

    public Map<String, Term> names() {
        return named;
    }

    /** The memory that has been read. */
    public Map<MemoryAccess.Span, Term> memory() {
        return memory;
    }

    /** What memory holds there. A byte that an earlier read has seen is the same. */
    public Term contents(MemoryAccess.Span span) {
        Term value = memory.get(span);
        if (value == null) {
            value = terms.variable(span.bytes() * Byte.SIZE);
            for (Map.Entry<MemoryAccess.Span, Term> earlier : memory.entrySet()) {
                value = overlaid(span, value, earlier.getKey(), earlier.getValue());
            }
            memory.put(span, value);
        }
        return value;
    }

    /** The value of a span, with the bytes that it shares with another taken from that one's value. */
    Term overlaid(MemoryAccess.Span span, Term value, MemoryAccess.Span other, Term otherValue) {
        if (other.plainlyContains(span)) {
            return otherValue.extract((int) (span.offset() - other.offset()) * Byte.SIZE, value.width());
        } else if (apart.contains(List.of(span, other)) || span.overlaps(other).isZeroConstant()) {
            return value;
        }
        Term distance = span.above(other);
        Term result = value;
        for (int shift = 1 - span.bytes(); shift < other.bytes(); shift++) {
            int from = Math.max(0, -shift) * Byte.SIZE;
            int to = Math.min(span.bytes(), other.bytes() - shift) * Byte.SIZE;
            result = distance.eq(distance.like(shift))
                    .ite(spliced(value, from, otherValue.extract(from + shift * Byte.SIZE, to - from)), result);
        }
        return result;
    }

    /** A value with some of its bits replaced. */
    static Term spliced(Term whole, int offset, Term part) {
        int top = offset + part.width();
        Term low = offset == 0 ? part : part.concat(whole.extract(0, offset));
        return top == whole.width()
                ? low
                : whole.extract(top, whole.width() - top).concat(low);
    }

    void assumeApart(MemoryAccess.Span one, MemoryAccess.Span other) {
        apart.add(List.of(one, other));
        apart.add(List.of(other, one));
        assume(one.overlaps(other).not());
    }

    public void assume(Term fact) {
        assumed = assumed.and(fact);
    }

    /** Only the states in which this holds are meant. */
    public Term assumed() {
        return assumed;
    }
}
