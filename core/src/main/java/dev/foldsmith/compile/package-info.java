/** Compiles a report's C, C++ or Rust to IR, with compilers that see none of the user's files and environment. */
package dev.foldsmith.compile;
