/** Finds LLVM's programs and alive-tv, and runs them as bounded child processes. */
package dev.foldsmith.tool;
