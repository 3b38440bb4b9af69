/** The syntax-checker service. It runs no solver. */
package dev.foldsmith.service.syntax;
