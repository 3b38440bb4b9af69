/** What is known of a host's values, and which of them are the same. It uses {@code host} and {@code semantics}. */
package dev.foldsmith.analysis;
