/**
 * The search proposer's strategies, one class for each stage. They prove what they propose, but only to choose among
 * their own candidates: the verifier decides.
 */
package dev.foldsmith.search;
