package dev.foldsmith.export;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Instruction;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A test function, and what the fold makes of it.
 *
 * @param name what follows the fold's name, or nothing for the plain case
 * @param after the rewrite, given the function with the flags that InstCombine infers; empty where the fold must not fire
 * @param root the instruction that the fold replaces
 * @param weighted whether the root carries branch weights
 */
record TestCase(
        String name,
        String remark,
        Function before,
        Optional<UnaryOperator<Function>> after,
        Optional<Instruction> root,
        boolean weighted) {
    static TestCase negative(String name, String remark, Function function) {
        return new TestCase(name, remark, function, Optional.empty(), Optional.empty(), false);
    }

    TestCase named(String other, String otherRemark) {
        return new TestCase(other, otherRemark, before, after, root, weighted);
    }
}
