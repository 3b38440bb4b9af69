/**
 * Compiles a rule to a plan, and interprets that on a host. It uses {@code analysis}, {@code rule} and {@code verify},
 * and has no folds of its own.
 */
package dev.foldsmith.rewrite;
