/** A {@link dev.foldsmith.llm.Chat} over OpenAI's chat protocol, as its many servers speak it, on the Quarkus REST client. */
package dev.foldsmith.client;
