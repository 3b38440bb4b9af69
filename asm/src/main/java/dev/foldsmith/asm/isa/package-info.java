/** What an instruction set is made of: the rows of its table, and how a row is read, printed and lifted to terms. */
package dev.foldsmith.asm.isa;
