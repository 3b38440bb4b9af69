/**
 * Turns rules into what an LLVM contributor needs: a proof, C++ for InstCombine, a pass plugin, lit tests and a
 * comment.
 */
package dev.foldsmith.export;
