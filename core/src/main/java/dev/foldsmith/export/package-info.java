/**
 * Turns rules into what an LLVM contributor needs: a proof, C++ for InstCombine, a pass plugin, lit tests and a comment.
 * It uses {@code ir}, {@code syntax}, {@code rule}, {@code analysis}, {@code rewrite}, {@code proof}, {@code semantics},
 * {@code verify} and {@code tool}.
 */
package dev.foldsmith.export;
