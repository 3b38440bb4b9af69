package dev.foldsmith.solve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CaseSplitTest {
    private static final Effort EFFORT = Effort.MODEST;

    private final Terms terms = new Terms();
    private final Term x = terms.variable(64);
    private final Term divisor = terms.variable(64);
    private final Term isPowerOfTwo = divisor.count(Term.Kind.CTPOP).eq(divisor.like(1));
    private final Term masked = x.and(divisor.add(-1));

    @Test
    void provesARemainderByAnyPowerOfTwo() {
        Term differs = x.apply(Term.Kind.UREM, divisor).ne(masked);

        assertThat(Solutions.satisfy(isPowerOfTwo.and(differs), 1_000_000)).isEqualTo(Answer.UNDECIDED);
        assertThat(CaseSplit.satisfy(isPowerOfTwo.and(differs), EFFORT)).isEqualTo(Answer.NONE);
    }

    @ParameterizedTest
    @ValueSource(longs = {3, -7, 6})
    void findsTheOneOtherFactorThatAConditionAdmits(long other) {
        Term admitted = isPowerOfTwo.or(divisor.eq(divisor.like(other)));
        Term goal = admitted.and(x.mul(divisor).ne(x.shl(divisor.count(Term.Kind.CTTZ))));

        Answer.Found found = (Answer.Found) CaseSplit.satisfy(goal, EFFORT);

        assertThat(found.constant(divisor)).isSameAs(divisor.like(other));
        assertThat(found.evaluate(goal)).isOne();
    }

    @Test
    void aConditionThatAnotherVariableCanLiftBoundsNothing() {
        Term goal = isPowerOfTwo
                .or(x.eq(x.like(5)))
                .and(x.apply(Term.Kind.UREM, divisor).ne(masked));

        assertThat(CaseSplit.satisfy(goal, EFFORT)).isEqualTo(Answer.UNDECIDED);
    }

    /** The goals are small enough to try every input. */
    @Test
    void agreesWithExhaustionOnRandomGoals() {
        Random random = new Random(1);
        List<Term.Kind> kinds =
                List.of(Term.Kind.SHL, Term.Kind.ASHR, Term.Kind.MUL, Term.Kind.SREM, Term.Kind.UDIV, Term.Kind.XOR);
        Set<Class<?>> answers = new HashSet<>();
        for (int round = 0; round < 300; round++) {
            Terms small = new Terms();
            List<Term> words =
                    new ArrayList<>(List.of(small.variable(4), small.variable(4), small.constant(4, random.nextInt())));
            Term goal = small.flag();
            for (int step = 0; step < 6; step++) {
                Term a = words.get(random.nextInt(words.size()));
                Term b = words.get(random.nextInt(words.size()));
                words.add(a.apply(kinds.get(random.nextInt(kinds.size())), b));
                Term test = random.nextBoolean() ? words.getLast().ult(b) : a.ne(words.getLast());
                goal = random.nextInt(4) == 0 ? goal.or(test) : goal.and(test);
            }
            Answer answer = CaseSplit.satisfy(goal, EFFORT);
            answers.add(answer.getClass());
            if (answer instanceof Answer.Found found) {
                assertThat(found.evaluate(goal)).isOne();
            } else if (answer instanceof Answer.None) {
                assertThat(new Testing(goal).exhaust(Long.MAX_VALUE)).isEqualTo(Answer.NONE);
            }
        }
        assertThat(answers).contains(Answer.Found.class, Answer.None.class);
    }
}
