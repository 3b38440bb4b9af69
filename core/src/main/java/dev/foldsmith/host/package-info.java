/** The functions that rules are applied to, from a module's text or from memory, and edits of them. It uses {@code syntax} and {@code rule}. */
package dev.foldsmith.host;
