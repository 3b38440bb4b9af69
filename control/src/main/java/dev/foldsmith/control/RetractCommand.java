package dev.foldsmith.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.cli.Failure;
import dev.foldsmith.cli.Foldsmith;
import dev.foldsmith.cli.Format;
import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.Retraction;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.contracts.UnreadableEvent;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "retract",
        description =
                "Retracts a stored rule for good. The API's token, if it has one, is read from FOLDSMITH_API_TOKEN.",
        footer = {"  foldsmith retract 61cd8d685944c4d1793b --reason 'slower on our cores'"})
final class RetractCommand implements Callable<Integer> {
    /** Longer than the orchestrator waits for its database, so that its own answer arrives. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @ParentCommand
    private Foldsmith app;

    @Parameters(paramLabel = "ID", description = "The rule's id, as 'rules' prints it.")
    private String id = "";

    @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "Why. It is published.")
    private String reason = "";

    @Option(names = "--api", paramLabel = "URL", description = "The orchestrator. Default: the one that 'up' started.")
    private @Nullable URI api;

    @Mixin
    private Format format = new Format();

    /** What is read of an error's body. */
    record Problem(@Nullable String detail) {}

    @Override
    public Integer call() throws IOException, InterruptedException {
        HttpResponse<String> response = send(request());
        RuleEvent event = read(response);
        app.print(format.isJson() ? Events.write(event) + "\n" : EventText.of(event));
        return 0;
    }

    private HttpRequest request() throws IOException {
        String path = "/api/rules/" + URLEncoder.encode(id.strip(), UTF_8) + "/retraction";
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(address().replaceFirst("/+$", "") + path))
                .timeout(PATIENCE)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(Events.write(new Retraction(reason))));
        String token = System.getenv().getOrDefault("FOLDSMITH_API_TOKEN", "").strip();
        if (!token.matches("[ -~]*")) {
            throw new Failure("FOLDSMITH_API_TOKEN has a character that a header cannot carry");
        }
        return (token.isEmpty() ? request : request.header("Authorization", "Bearer " + token)).build();
    }

    private String address() throws IOException {
        if (api != null) {
            if (api.getHost() == null || !api.toString().matches("(?i)https?://[^?#@]+")) {
                throw new Failure("--api takes an address such as http://127.0.0.1:8080");
            }
            return api.toString();
        }
        Stack stack = Control.localStack();
        if (stack.daemons().find(Service.ORCHESTRATOR.label()).isEmpty()) {
            throw new Failure("the services are not running: start them with 'foldsmith up', or give --api");
        }
        return stack.address(Service.ORCHESTRATOR.label()).toString();
    }

    private static HttpResponse<String> send(HttpRequest request) throws InterruptedException {
        try (HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            return http.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new Failure("no answer from " + request.uri().getAuthority() + ": " + e);
        }
    }

    private static RuleEvent read(HttpResponse<String> response) {
        String detail = null;
        try {
            RuleEvent event = Events.read(response.body(), RuleEvent.class);
            if (response.statusCode() == 200 && event.rule() != null && event.retraction() != null) {
                return event;
            }
            detail = Events.read(response.body(), Problem.class).detail();
        } catch (UnreadableEvent _) {
            // Something other than the orchestrator answered, of which the status is all there is to say.
        }
        throw new Failure(EventText.lines("the rule was not retracted: "
                        + (detail == null ? "the server answered " + response.statusCode() : detail))
                .strip());
    }
}
