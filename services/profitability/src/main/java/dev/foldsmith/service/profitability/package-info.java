/** The profitability service, which runs llc and llvm-mca. */
package dev.foldsmith.service.profitability;
