/**
 * Finds a cheaper target for a source that comes without one: by synthesis from components, cheapest first, and by a
 * stochastic search. Both work on examples, and only what is then proved and priced comes out.
 */
package dev.foldsmith.discover;
