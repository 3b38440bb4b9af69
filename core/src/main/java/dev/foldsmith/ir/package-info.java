/**
 * The one model of LLVM IR that instances, candidates and rules share. Types may be variables and parameters may be
 * symbolic constants.
 */
package dev.foldsmith.ir;
