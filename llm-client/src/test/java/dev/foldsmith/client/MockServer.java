package dev.foldsmith.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;

/** A server on the loopback interface that gives scripted answers, and repeats the last. */
final class MockServer implements AutoCloseable {
    record Call(String path, String authorization, JsonNode body) {}

    final List<Call> calls = new CopyOnWriteArrayList<>();
    private final HttpServer server;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

    MockServer(HttpHandler... script) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            calls.add(new Call(
                    exchange.getRequestURI().getPath(),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    Completions.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8))));
            script[Math.min(calls.size(), script.length) - 1].handle(exchange);
        });
        server.start();
    }

    /** Single quotes in the body stand for double ones. Headers come as name, value. */
    static HttpHandler answer(int status, String body, String... headers) {
        return (HttpExchange exchange) -> {
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            for (int i = 0; i < headers.length; i += 2) {
                exchange.getResponseHeaders().set(headers[i], headers[i + 1]);
            }
            byte[] bytes = body.replace('\'', '"').getBytes(UTF_8);
            exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
            try (exchange) {
                exchange.getResponseBody().write(bytes);
            }
        };
    }

    /** Server-sent events, each after a pause and a comment. A stream that doesn't end stays open. */
    static HttpHandler stream(Duration pause, boolean ends, List<String> events) {
        return exchange -> {
            exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
            for (String event : events) {
                LockSupport.parkNanos(pause.toNanos());
                exchange.getResponseBody()
                        .write((": alive\r\ndata: " + event.replace('\'', '"') + "\r\n\r\n").getBytes(UTF_8));
                exchange.getResponseBody().flush();
            }
            if (ends) {
                exchange.close();
            }
        };
    }

    URI url(String path) {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
