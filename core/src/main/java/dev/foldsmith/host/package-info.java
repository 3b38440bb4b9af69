/** The functions that rules are applied to, from a module's text or from memory, and edits of them. */
package dev.foldsmith.host;
