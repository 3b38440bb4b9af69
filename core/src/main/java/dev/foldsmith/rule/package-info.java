/**
 * Rules: IR with width variables, symbolic constants, a precondition and a record of what is proved. The rule file, the
 * infix text and the Alive2 proof are printed from that.
 */
package dev.foldsmith.rule;
