/** Finds LLVM's programs, the compilers and alive-tv, and runs them as bounded or sandboxed child processes. */
package dev.foldsmith.tool;
