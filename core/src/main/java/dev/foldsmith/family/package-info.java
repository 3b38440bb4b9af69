/**
 * Finds a rule's relatives: the same fold with other predicates and operations. It only proposes them, and each is proved
 * and priced afterwards like any other candidate.
 */
package dev.foldsmith.family;
