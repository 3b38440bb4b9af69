/**
 * The orchestrator drives the workflow, and runs no solver. Every step bears repeating and every change to a job is
 * conditional on its version, so any number of orchestrators may run, and any may die at any point.
 */
package dev.foldsmith.service.orchestrator;
