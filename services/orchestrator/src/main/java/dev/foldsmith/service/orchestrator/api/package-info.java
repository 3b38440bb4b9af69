/** The REST API. It reads the store, and submits as the intake topic does. */
package dev.foldsmith.service.orchestrator.api;
