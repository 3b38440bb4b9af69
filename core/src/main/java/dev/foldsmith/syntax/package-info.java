/**
 * LLVM IR as text, read and printed. Rules add a small dialect: type variables ({@code iW}, {@code fP}), the constants
 * {@code width(iW)}, {@code smin(iW)} and {@code smax(iW)}, and symbolic constants wherever a literal may stand.
 */
package dev.foldsmith.syntax;
