/**
 * Applies rules to modules as compilers print them, and compares rules by what they match. It uses {@code ir},
 * {@code syntax}, {@code rule}, {@code semantics}, {@code solve} and {@code verify}, and has no folds of its own.
 */
package dev.foldsmith.rewrite;
