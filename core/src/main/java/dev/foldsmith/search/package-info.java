/**
 * The search proposer's strategies, one class for each stage. They prove what they propose, but only to choose among
 * their own candidates: the verifier decides. It uses {@code learn}, {@code proof} and {@code rewrite}, and what they use.
 */
package dev.foldsmith.search;
