/**
 * Decides whether a target refines its source: the built-in verifier, and the adapter for Alive2. It uses {@code ir},
 * {@code syntax}, {@code term}, {@code solve}, {@code semantics} and {@code tool}.
 */
package dev.foldsmith.verify;
