/** The instantiator service. It runs no solver. */
package dev.foldsmith.service.instantiator;
