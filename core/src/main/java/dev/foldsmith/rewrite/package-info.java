/** Compiles a rule to a plan, and interprets that on a host. */
package dev.foldsmith.rewrite;
