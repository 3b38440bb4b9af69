/** The proposer service. The search runs its counterexample loop here, and sends on only its finalists. */
package dev.foldsmith.service.proposer;
