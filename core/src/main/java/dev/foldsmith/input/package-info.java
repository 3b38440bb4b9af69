/**
 * Reads instances as people bring them: IR under any naming, bitcode, Markdown, Alive2's printout and Souper's format.
 * The command line and the services share it.
 */
package dev.foldsmith.input;
