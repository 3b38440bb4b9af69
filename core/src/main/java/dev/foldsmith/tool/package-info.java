/** Finds LLVM's programs and alive-tv, and runs them as bounded child processes. It depends on nothing else here. */
package dev.foldsmith.tool;
