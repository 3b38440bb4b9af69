/** Compares rules by where they fire. It uses {@code rewrite}. */
package dev.foldsmith.compare;
