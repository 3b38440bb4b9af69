/** Pairs of assembly as jobs of the workflow. */
package dev.foldsmith.asm.job;
