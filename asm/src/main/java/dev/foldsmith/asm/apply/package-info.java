/** Rewrites whole files, with liveness over their control flow. */
package dev.foldsmith.asm.apply;
