/**
 * Proposes rules with a language model: prompts, reading replies, budgets, and the cache that records and replays. It
 * knows a model only as a {@link dev.foldsmith.llm.Chat}, and trusts no reply: each is a draft for the usual checks.
 */
package dev.foldsmith.llm;
