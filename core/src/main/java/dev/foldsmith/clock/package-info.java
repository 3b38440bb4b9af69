/** The deadline that all work on a request heeds. It depends on nothing else here. */
package dev.foldsmith.clock;
