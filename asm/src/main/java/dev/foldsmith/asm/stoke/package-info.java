/** A stochastic search for cheaper machine code. */
package dev.foldsmith.asm.stoke;
