/** Compares rules by where they fire. */
package dev.foldsmith.compare;
