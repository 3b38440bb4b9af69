/** Whether a target may replace a source, decided by the solvers of the core. */
package dev.foldsmith.asm.check;
