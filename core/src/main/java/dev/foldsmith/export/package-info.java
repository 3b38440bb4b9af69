/**
 * Turns rules into what an LLVM contributor needs: a patch with its tests and description, a proof, a plugin and a
 * comment.
 */
package dev.foldsmith.export;
