/** Decides whether a rule pays, by the uOps that llvm-mca counts in llc's code. */
package dev.foldsmith.cost;
