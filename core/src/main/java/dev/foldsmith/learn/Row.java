package dev.foldsmith.learn;

/** One choice of a sketch's symbols at some widths, with the values of its holes that make a right rule of it. */
final class Row {
    final SketchTester tester;
    final long[] values;
    final int[] solutions;
    final int triviality;
    /** Whether the row has the instance's own ties and its 0, 1 and -1, as most real cases do. */
    boolean typical;
    /** The row's share of all that a rule could cover. */
    double weight;

    /** Whether it is solvable, with no more idle instructions than the fold has anyway. */
    boolean proper;

    Row(SketchTester tester, long[] values, int[] solutions, int triviality) {
        this.tester = tester;
        this.values = values;
        this.solutions = solutions;
        this.triviality = triviality;
    }

    boolean isSolvable() {
        return solutions.length > 0 && triviality != SketchTester.IRRELEVANT;
    }
}
