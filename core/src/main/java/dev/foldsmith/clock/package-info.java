/** The deadline that all work on a request heeds. */
package dev.foldsmith.clock;
