/**
 * Decides whether a target refines its source: one prover, before the built-in verifier and Alive2. It uses {@code ir},
 * {@code syntax}, {@code term}, {@code solve}, {@code semantics} and {@code tool}.
 */
package dev.foldsmith.verify;
