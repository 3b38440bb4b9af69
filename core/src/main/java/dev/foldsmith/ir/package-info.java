/**
 * The one model of LLVM IR that instances, candidates and rules share. Types may be variables and parameters may be
 * symbolic constants. It depends on nothing else in the project.
 */
package dev.foldsmith.ir;
