/** What is known of a host's values, and which of them are the same. */
package dev.foldsmith.analysis;
