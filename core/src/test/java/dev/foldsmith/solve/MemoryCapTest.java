package dev.foldsmith.solve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.term.Term;
import dev.foldsmith.term.Terms;
import org.junit.jupiter.api.Test;

class MemoryCapTest {
    @Test
    void z3GivesUpAtItsCap() {
        Terms terms = new Terms();
        Term x = terms.variable(12);
        Term y = terms.variable(12);
        Term goal = x.and(y).add(x.or(y)).eq(x.add(y)).not();
        assertThat(Z3.satisfy(goal, Effort.of(10_000))).isEqualTo(Answer.NONE);

        int usual = Z3.memoryMegabytes;
        try {
            Solver.capMemory(1);
            assertThat(Z3.satisfy(goal, Effort.of(10_000))).isEqualTo(Answer.UNDECIDED);
        } finally {
            Solver.capMemory(usual);
        }
    }
}
