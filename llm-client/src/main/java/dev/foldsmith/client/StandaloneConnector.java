package dev.foldsmith.client;

import dev.foldsmith.llm.Chat;
import dev.foldsmith.llm.Endpoint;
import io.quarkus.runtime.Quarkus;
import java.util.function.Supplier;

/** Starts this module's Quarkus application, which holds the client alone, inside a program that is not on Quarkus. */
public final class StandaloneConnector implements Endpoint.Connector {
    @Override
    public Chat connect(Endpoint endpoint) {
        // Standard output belongs to the program's results.
        System.setProperty("quarkus.log.console.enabled", "false");
        Chat chat = insideApplication(() -> {
            Quarkus.manualInitialize();
            Quarkus.manualStart();
            return new RestChat(endpoint);
        });
        return question -> insideApplication(() -> chat.ask(question));
    }

    private static <T> T insideApplication(Supplier<T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        thread.setContextClassLoader(StandaloneConnector.class.getClassLoader());
        try {
            return work.get();
        } finally {
            thread.setContextClassLoader(callers);
        }
    }
}
