package dev.foldsmith.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.foldsmith.control.Service;
import dev.foldsmith.control.Stack;
import dev.foldsmith.workflow.Codec;
import io.restassured.RestAssured;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starts each service with just the command and environment of the compose file. Only hosts, ports and mounts differ. */
class ComposeCheck {
    private static final Map<String, String> SECRETS = Map.of(
            "MONGODB_PASSWORD",
            UUID.randomUUID().toString(),
            "FOLDSMITH_API_TOKEN",
            UUID.randomUUID().toString());

    @Test
    void theFileHasNoDefaultSecretAndPublishesOnlyOnLoopback(@TempDir Path folder) throws IOException {
        try (Programs programs = new Programs(folder)) {
            assertThat(config(programs, Map.of()).output()).contains("set it in .env");
            Map<String, String> withAlive = new HashMap<>(SECRETS);
            withAlive.put("ALIVE2_DIR", folder.toString());
            List<String> modelSettings = Pattern.compile("FOLDSMITH_LLM_\\w+")
                    .matcher(Files.readString(Deployment.HOME.resolve("docs/llm.md")))
                    .results()
                    .map(MatchResult::group)
                    .toList();
            modelSettings.forEach(name -> withAlive.put(name, "given"));
            JsonNode services = services(config(
                    programs, withAlive, "--profile=monitoring", "-f", Deployment.HOME + "/deploy/compose.alive2.yml"));

            assertThat(services.findValuesAsText("host_ip"))
                    .hasSameSizeAs(services.findValues("published"))
                    .containsOnly("127.0.0.1");
            assertThat(services.get("verifier").fieldNames())
                    .toIterable()
                    .as("what would stop --scale")
                    .doesNotContain("ports", "container_name");
            assertThat(modelSettings)
                    .allMatch(name -> services.findValuesAsText(name).equals(List.of("given")));
            String recipe = Files.readString(Deployment.HOME.resolve("deploy/Dockerfile"));
            assertThat(Codec.mapper().readTree(recipe.substring(recipe.indexOf("CMD [") + 4)))
                    .isEqualTo(services.at("/verifier/command"));
        }
    }

    @Test
    void theServicesStartAsTheFileSays(@TempDir Path folder) throws IOException {
        Stack stack = Deployment.emptyStack("compose");
        try (Programs programs = new Programs(stack.folder())) {
            stack.startServers();
            stack.daemons().stop(List.of(Stack.DATABASE));
            JsonNode services = services(config(programs, SECRETS));
            String database = startDatabase(programs, folder, services.at("/mongodb/environment"));
            Map<Service, Integer> ports = new EnumMap<>(Service.class);
            List<Path> logs = new ArrayList<>();
            for (Service service : Service.values()) {
                ports.put(service, Programs.freePort());
                Map<String, String> places = Map.of(
                        "kafka:19092",
                        stack.broker(),
                        "mongodb://mongodb:27017",
                        database,
                        "0.0.0.0",
                        "127.0.0.1",
                        "8080",
                        ports.get(service).toString(),
                        "/scratch/work",
                        stack.scratch(service.label()).toString(),
                        "java",
                        Programs.jdk("java"),
                        "-Djava.io.tmpdir=/scratch/tmp",
                        "-Djava.io.tmpdir=" + stack.folder(),
                        "/app/quarkus-run.jar",
                        Deployment.application(service) + "/quarkus-run.jar");
                UnaryOperator<String> here = word -> places.getOrDefault(word, word);
                JsonNode given = services.get(service.label());
                logs.add(programs.start(
                        service.label(),
                        given.get("environment")
                                .propertyStream()
                                .filter(each -> !each.getValue().isNull())
                                .collect(Collectors.toMap(
                                        Map.Entry::getKey,
                                        each -> here.apply(each.getValue().asText()))),
                        given.get("command")
                                .valueStream()
                                .map(JsonNode::asText)
                                .map(here)
                                .toList()));
            }
            for (int port : ports.values()) {
                Map<String, String> container = Map.of("QUARKUS_HTTP_PORT", String.valueOf(port));
                Deployment.eventually()
                        .pollInterval(Duration.ofMillis(500))
                        .until(() -> programs.run(container, Deployment.HOME + "/deploy/is-ready")
                                        .status()
                                == 0);
            }

            Supplier<RequestSpecification> api = () -> RestAssured.given()
                    .baseUri("http://127.0.0.1:" + ports.get(Service.ORCHESTRATOR))
                    .header("Authorization", "Bearer " + SECRETS.get("FOLDSMITH_API_TOKEN"));
            String job = api.get()
                    .contentType("text/plain")
                    .body(Instances.adds(3, 50))
                    .post("/api/jobs")
                    .header("Location");
            Deployment.eventually().until(() -> api.get().get(job).<Boolean>path("ended"));
            assertThat(api.get().get(job).<String>path("result.status")).isEqualTo("generalized");
            assertThat(logs)
                    .allSatisfy(log -> assertThat(log)
                            .content()
                            .doesNotContain(SECRETS.values())
                            .doesNotContain(" ERROR "));
        } finally {
            stack.down();
        }
    }

    /** With authentication, and with the user that the image would create. */
    private static String startDatabase(Programs programs, Path data, JsonNode environment) throws IOException {
        int port = Programs.freePort();
        programs.start(
                "mongod",
                Map.of(),
                List.of(
                        "mongod",
                        "--auth",
                        "--nounixsocket",
                        "--bind_ip=127.0.0.1",
                        "--port=" + port,
                        "--dbpath=" + data));
        String address = "mongodb://127.0.0.1:" + port;
        try (MongoClient client = MongoClients.create(address)) {
            client.getDatabase("admin")
                    .runCommand(new Document(
                                    "createUser",
                                    environment
                                            .get("MONGO_INITDB_ROOT_USERNAME")
                                            .asText())
                            .append(
                                    "pwd",
                                    environment
                                            .get("MONGO_INITDB_ROOT_PASSWORD")
                                            .asText())
                            .append("roles", List.of("root")));
        }
        return address;
    }

    private static Programs.Run config(Programs programs, Map<String, String> environment, String... more)
            throws IOException {
        List<String> command = new ArrayList<>(
                List.of("docker-compose", "--env-file=/dev/null", "-f", Deployment.HOME + "/docker-compose.yml"));
        command.addAll(List.of(more));
        command.addAll(List.of("config", "--format=json"));
        return programs.run(environment, command.toArray(String[]::new));
    }

    private static JsonNode services(Programs.Run config) throws IOException {
        return Codec.mapper().readTree(config.succeeded()).get("services");
    }
}
