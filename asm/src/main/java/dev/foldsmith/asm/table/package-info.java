/** The tables of x86-64 and AArch64. */
package dev.foldsmith.asm.table;
