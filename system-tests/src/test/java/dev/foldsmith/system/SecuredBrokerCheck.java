package dev.foldsmith.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.contracts.Topic;
import dev.foldsmith.control.Service;
import dev.foldsmith.control.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The services on a broker that takes only TLS with SASL. */
class SecuredBrokerCheck {
    private static final String USER = "user" + System.nanoTime();
    private static final String PASSWORD = UUID.randomUUID().toString();
    private static final String LOGIN =
            "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\""
                    .formatted(USER, PASSWORD);

    @Test
    void credentialsComeFromTheEnvironmentAndReachNoLog() throws IOException {
        Stack stack = Deployment.emptyStack("secured");
        Path folder = stack.folder().resolve(Stack.BROKER);
        try (Programs programs = new Programs(folder)) {
            stack.startServers();
            stack.daemons().stop(List.of(Stack.BROKER));
            startSecured(programs, folder);
            Map<String, Object> client = Map.of(
                    "bootstrap.servers",
                    stack.broker(),
                    "security.protocol",
                    "SASL_SSL",
                    "sasl.mechanism",
                    "PLAIN",
                    "sasl.jaas.config",
                    LOGIN + ";",
                    "ssl.truststore.location",
                    folder.resolve("keys.p12").toString(),
                    "ssl.truststore.password",
                    PASSWORD);
            Map<String, String> environment = new HashMap<>();
            client.forEach((key, value) ->
                    environment.put("KAFKA_" + key.toUpperCase(Locale.ROOT).replace('.', '_'), value.toString()));
            List<String> names = Stream.of(Service.values()).map(Service::label).toList();
            for (Service service : Service.values()) {
                stack.start(service.label(), service, environment);
            }
            stack.awaitReady(names);

            try (Topics topics = new Topics(client, Topic.DEFAULT_PREFIX)) {
                assertThat(topics.answer(Instances.adds(3, 50), Instances.FRESH)
                                .result()
                                .status())
                        .isEqualTo("generalized");
            }
            stack.daemons().stop(names);
            assertThat(names)
                    .allSatisfy(name ->
                            assertThat(stack.daemons().log(name)).content().doesNotContain(USER, PASSWORD));
        } finally {
            stack.down();
        }
    }

    private static void startSecured(Programs programs, Path folder) throws IOException {
        programs.run(
                        Programs.jdk("keytool"),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-keystore",
                        "keys.p12",
                        "-storepass",
                        PASSWORD,
                        "-dname",
                        "CN=broker",
                        "-ext",
                        "SAN=ip:127.0.0.1")
                .succeeded();
        Files.writeString(
                folder.resolve("broker.properties"), """
                listener.security.protocol.map=PLAINTEXT:SASL_SSL,CONTROLLER:PLAINTEXT
                inter.broker.listener.name=PLAINTEXT
                sasl.enabled.mechanisms=PLAIN
                sasl.mechanism.inter.broker.protocol=PLAIN
                listener.name.plaintext.plain.sasl.jaas.config=%s user_%s="%3$s";
                ssl.keystore.location=keys.p12
                ssl.keystore.password=%3$s
                ssl.truststore.location=keys.p12
                ssl.truststore.password=%3$s
                """.formatted(LOGIN, USER, PASSWORD), StandardOpenOption.APPEND);
        programs.start(
                "secured",
                Map.of(),
                List.of(
                        Programs.jdk("java"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        "kafka.Kafka",
                        "broker.properties"));
    }
}
