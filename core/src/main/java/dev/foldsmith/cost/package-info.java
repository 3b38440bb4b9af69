/**
 * Decides whether a rule pays, by the uOps that llvm-mca counts in llc's code. It uses {@code ir}, {@code syntax},
 * {@code semantics}, {@code rule} and {@code tool}.
 */
package dev.foldsmith.cost;
