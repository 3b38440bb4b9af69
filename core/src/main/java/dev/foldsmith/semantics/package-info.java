/**
 * Each instruction's meaning, written once, as a lowering to terms: a value's bits, when it is poison, and when
 * behaviour is undefined. Evaluation, constant folding and every solver start from here.
 */
package dev.foldsmith.semantics;
