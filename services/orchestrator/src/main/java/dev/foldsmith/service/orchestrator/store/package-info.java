/** The collections in MongoDB, one class for each. Every write that matters waits for a majority. */
package dev.foldsmith.service.orchestrator.store;
