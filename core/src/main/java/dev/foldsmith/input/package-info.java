/**
 * Reads instances as people bring them: IR under any naming, bitcode, Markdown, Alive2's printout, Souper's format,
 * fragments, and source code.
 * The command line and the services share it.
 */
package dev.foldsmith.input;
