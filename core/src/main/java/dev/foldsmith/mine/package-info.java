/**
 * Finds the folds that LLVM misses in a tree of optimized modules, in three parts with plain values between them. A
 * {@link dev.foldsmith.mine.Census} cuts and groups graphs, a {@link dev.foldsmith.mine.Miner} turns groups into folds, and a
 * {@link dev.foldsmith.mine.Survey} finds their sites and ranks them.
 */
package dev.foldsmith.mine;
