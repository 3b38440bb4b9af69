/**
 * A small graph of bit-vector terms, to which every instruction is lowered, and two ways to evaluate it: exactly, and
 * in columns of {@code long}s. Truth values are terms of one bit.
 */
package dev.foldsmith.term;
