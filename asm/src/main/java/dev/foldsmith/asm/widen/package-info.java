/** From one pair to its rule: variables for registers and numbers, and the precondition. */
package dev.foldsmith.asm.widen;
