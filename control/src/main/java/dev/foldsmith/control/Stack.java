package dev.foldsmith.control;

import dev.foldsmith.cli.Failure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** A broker, a database and the services as processes on loopback, with all their data in one folder. */
public final class Stack {
    public static final String BROKER = "kafka";
    public static final String DATABASE = "mongodb";

    private static final String CONTROLLER = "kafka-controller";
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Path folder;
    private final Function<Service, Path> applications;
    private final Daemons daemons;
    private final Ports ports;

    /** The function gives each service's folder with its {@code quarkus-run.jar}. */
    public Stack(Path folder, Function<Service, Path> applications) {
        this.folder = folder.toAbsolutePath();
        this.applications = applications;
        this.daemons = new Daemons(this.folder);
        this.ports = new Ports(this.folder);
    }

    public Daemons daemons() {
        return daemons;
    }

    /** Starts whatever doesn't run, and waits until all is ready. Where that fails, it stops what it started. */
    public void up(boolean usualPorts, Map<String, String> settings) throws IOException {
        Files.createDirectories(folder);
        List<String> before = daemons.names();
        List<String> services = Stream.of(Service.values()).map(Service::label).toList();
        if (before.isEmpty()) {
            for (String name : Stream.concat(Stream.of(BROKER, CONTROLLER, DATABASE), services.stream())
                    .toList()) {
                ports.assign(name, usualPorts);
            }
        }
        try {
            startServers();
            for (Service service : Service.values()) {
                start(service.label(), service, settings);
            }
            awaitReady(services);
        } catch (IOException | RuntimeException e) {
            daemons.stop(daemons.names().stream()
                    .filter(name -> !before.contains(name))
                    .toList());
            throw e;
        }
    }

    /** Stops the services first, so that they can hand back their work. */
    public List<String> down() throws IOException {
        List<String> all = daemons.names();
        daemons.stop(all.stream()
                .filter(name -> !name.equals(BROKER) && !name.equals(DATABASE))
                .toList());
        daemons.stop(List.of(BROKER, DATABASE));
        return all;
    }

    /** Starts the broker and the database, unless they run, and waits until they listen. */
    public void startServers() throws IOException {
        Files.createDirectories(folder);
        if (daemons.find(DATABASE).isEmpty()) {
            daemons.start(DATABASE, Servers.database(folder.resolve(DATABASE), freePort(DATABASE)));
        }
        if (daemons.find(BROKER).isEmpty()) {
            daemons.start(BROKER, Servers.broker(folder.resolve(BROKER), freePort(BROKER), freePort(CONTROLLER)));
        }
        for (String name : List.of(DATABASE, BROKER)) {
            int port = ports.of(name);
            await(name, () -> listens(port));
        }
    }

    /** Starts one replica of a service, unless it runs. The settings are environment variables. */
    public void start(String name, Service service, Map<String, String> settings) throws IOException {
        if (daemons.find(name).isPresent()) {
            return;
        }
        ProcessBuilder command = Servers.java(
                        "-Xmx384m",
                        Servers.ownTemporaryFolder(scratch(name).resolve("tmp")),
                        "-jar",
                        applications.apply(service).resolve("quarkus-run.jar").toString())
                .directory(folder.toFile());
        Map<String, String> environment = command.environment();
        environment.keySet().removeIf(key -> key.startsWith("KAFKA_") || key.startsWith("QUARKUS_MONGODB_"));
        environment.put("KAFKA_BOOTSTRAP_SERVERS", broker());
        environment.put("QUARKUS_MONGODB_CONNECTION_STRING", database());
        environment.put("QUARKUS_HTTP_HOST", "127.0.0.1");
        environment.put("QUARKUS_HTTP_PORT", String.valueOf(freePort(name)));
        environment.put("FOLDSMITH_WORKER_SCRATCH", scratch(name).toString());
        environment.putAll(settings);
        daemons.start(name, command);
    }

    public void awaitReady(List<String> names) throws IOException {
        try (HttpClient http =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
            for (String name : names) {
                HttpRequest probe = HttpRequest.newBuilder(address(name).resolve("/q/health/ready"))
                        .timeout(Duration.ofSeconds(20))
                        .build();
                await(
                        name,
                        () -> http.sendAsync(probe, HttpResponse.BodyHandlers.discarding())
                                .handle((response, _) -> response != null && response.statusCode() == 200)
                                .join());
            }
        }
    }

    public String broker() throws IOException {
        return "127.0.0.1:" + ports.of(BROKER);
    }

    public String database() throws IOException {
        return "mongodb://127.0.0.1:" + ports.of(DATABASE);
    }

    public URI address(String name) throws IOException {
        return URI.create("http://127.0.0.1:" + ports.of(name));
    }

    public Path folder() {
        return folder;
    }

    public Path scratch(String name) {
        return folder.resolve("scratch").resolve(name);
    }

    private int freePort(String name) throws IOException {
        int port = ports.of(name);
        if (!Ports.isFree(port)) {
            throw new Failure("another program has the port " + port + " of " + name + ": run 'down', and then 'up'");
        }
        return port;
    }

    private void await(String name, BooleanSupplier ready) throws IOException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (daemons.find(name).isPresent() && Instant.now().isBefore(deadline)) {
            if (ready.getAsBoolean()) {
                return;
            }
            Daemons.pause();
        }
        throw new Failure(name + " did not become ready: see " + daemons.log(name));
    }

    private static boolean listens(int port) {
        try (Socket _ = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return true;
        } catch (IOException _) {
            return false;
        }
    }
}
