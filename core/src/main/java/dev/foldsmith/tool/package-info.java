/** Finds LLVM's programs and alive-tv, and runs them as bounded child processes. It uses {@code clock} alone. */
package dev.foldsmith.tool;
