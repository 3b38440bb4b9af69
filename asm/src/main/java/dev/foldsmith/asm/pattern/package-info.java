/** Files of assembly, and the pairs and rules that they hold. */
package dev.foldsmith.asm.pattern;
