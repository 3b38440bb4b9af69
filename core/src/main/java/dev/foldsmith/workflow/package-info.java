/**
 * The workflow: a pure function from a job's state and one event to a new state and requests. State and messages are
 * serializable, time enters only as the milliseconds that events report, and nothing here runs a solver or a tool.
 */
package dev.foldsmith.workflow;
