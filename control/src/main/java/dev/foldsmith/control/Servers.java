package dev.foldsmith.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.foldsmith.cli.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/** The commands that run a real Kafka broker, from this module's own class path, and a real mongod. */
final class Servers {
    private Servers() {}

    /** Writes the broker's settings, and formats its storage the first time. */
    static ProcessBuilder broker(Path folder, int port, int controllerPort) throws IOException {
        Properties settings = new Properties();
        try (InputStream usual = requireNonNull(Servers.class.getResourceAsStream("broker.properties"))) {
            settings.load(usual);
        }
        settings.setProperty(
                "listeners", "PLAINTEXT://127.0.0.1:" + port + ",CONTROLLER://127.0.0.1:" + controllerPort);
        settings.setProperty("controller.quorum.voters", "1@127.0.0.1:" + controllerPort);
        settings.setProperty("log.dirs", "data");
        try (Writer out =
                Files.newBufferedWriter(Files.createDirectories(folder).resolve("broker.properties"))) {
            settings.store(out, null);
        }
        if (!Files.exists(folder.resolve("data/meta.properties"))) {
            String cluster = org.apache.kafka.common.Uuid.randomUuid().toString();
            Process format = kafka(
                            folder,
                            "kafka.tools.StorageTool",
                            "format",
                            "--cluster-id=" + cluster,
                            "--config=broker.properties")
                    .redirectErrorStream(true)
                    .start();
            String said = new String(format.getInputStream().readAllBytes(), UTF_8);
            if (format.onExit().join().exitValue() != 0) {
                throw new Failure("the broker's storage could not be formatted: " + said);
            }
        }
        return kafka(folder, "kafka.Kafka", "broker.properties");
    }

    private static ProcessBuilder kafka(Path folder, String... arguments) throws IOException {
        ProcessBuilder command = java(
                "-Xmx512m",
                ownTemporaryFolder(folder.resolve("tmp")),
                "-Djava.net.preferIPv4Stack=true",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-Dorg.slf4j.simpleLogger.showDateTime=true",
                "-cp",
                System.getProperty("java.class.path"));
        command.command().addAll(List.of(arguments));
        return command.directory(folder.toFile());
    }

    static ProcessBuilder database(Path folder, int port) throws IOException {
        return new ProcessBuilder(
                "mongod",
                "--dbpath=" + Files.createDirectories(folder),
                "--bind_ip=127.0.0.1",
                "--port=" + port,
                "--nounixsocket",
                "--wiredTigerCacheSizeGB=0.25",
                "--setParameter=diagnosticDataCollectionEnabled=false",
                "--quiet");
    }

    /** Kafka's codecs and Z3 unpack their libraries into a JVM's temporary folder, and a killed JVM leaves them there. */
    static String ownTemporaryFolder(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
        return "-Djava.io.tmpdir=" + Files.createDirectories(folder);
    }

    /** These JVMs only pass messages, so the optimizing compiler would cost more than it saves. */
    static ProcessBuilder java(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:+ExitOnOutOfMemoryError",
                "-Xms64m"));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }
}
