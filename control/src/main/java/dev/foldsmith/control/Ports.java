package dev.foldsmith.control;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Random;
import java.util.stream.Stream;

/** The loopback port of each member of a stack. They are kept in a file, so that they stay the same across restarts. */
final class Ports {
    private static final Map<String, Integer> USUAL =
            Map.of(Stack.BROKER, 9092, Stack.DATABASE, 27017, "orchestrator", 8080);

    /** Below the range that the system takes for outgoing connections. */
    private static final int LOWEST = 20_000;

    private static final int HIGHEST = 32_000;

    private final Path file;

    Ports(Path folder) {
        file = folder.resolve("ports.properties");
    }

    int of(String name) throws IOException {
        String port = load().getProperty(name);
        return port == null ? assign(name, false) : Integer.parseInt(port);
    }

    /** Keeps a member's port where that is still free, and else finds it another. */
    int assign(String name, boolean preferUsual) throws IOException {
        Properties ports = load();
        Optional<Integer> kept =
                Optional.ofNullable((String) ports.remove(name)).map(Integer::valueOf);
        int port = Stream.concat(
                        Stream.concat(kept.stream(), Stream.ofNullable(preferUsual ? USUAL.get(name) : null)),
                        new Random().ints(1000, LOWEST, HIGHEST).boxed())
                .filter(each -> !ports.containsValue(each.toString()) && isFree(each))
                .findFirst()
                .orElseThrow(() -> new IOException("no port is free on loopback"));
        ports.setProperty(name, String.valueOf(port));
        try (Writer out = Files.newBufferedWriter(file)) {
            ports.store(out, null);
        }
        return port;
    }

    static boolean isFree(int port) {
        try (ServerSocket _ = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    private Properties load() throws IOException {
        Properties ports = new Properties();
        if (Files.exists(file)) {
            try (Reader in = Files.newBufferedReader(file)) {
                ports.load(in);
            }
        }
        return ports;
    }
}
