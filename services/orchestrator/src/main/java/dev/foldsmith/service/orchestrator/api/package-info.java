/** The REST API. It reads the store, submits as the intake topic does, cancels jobs and retracts rules. */
package dev.foldsmith.service.orchestrator.api;
