package dev.foldsmith.cli;

import dev.foldsmith.llm.Chat;
import dev.foldsmith.llm.Endpoint;
import dev.foldsmith.llm.ModelProposer;
import dev.foldsmith.llm.RecordedChat;
import dev.foldsmith.worker.Proposer;
import dev.foldsmith.worker.SearchProposer;
import dev.foldsmith.workflow.ModelOptions;
import dev.foldsmith.workflow.Options;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that name a model, and the proposer that they ask for. */
final class ModelFlags {
    /** The launcher builds the client where an endpoint is named, and gives its jar in this property. */
    static final String CLIENT_PROPERTY = "foldsmith.client";

    @Option(
            names = "--llm-url",
            paramLabel = "URL",
            description = "An OpenAI-compatible endpoint, such as http://localhost:8080/v1. Its key is read from "
                    + Endpoint.KEY_VARIABLE + ".")
    private @Nullable URI url;

    @Option(names = "--llm-model", paramLabel = "NAME", description = "The model, as the endpoint names it.")
    private String name = "";

    @Option(
            names = "--llm-cache",
            paramLabel = "DIR",
            description = "Record replies in DIR, and reuse those that are there. Without --llm-url, only replay.")
    private @Nullable Path cache;

    @Option(
            names = "--llm-calls",
            paramLabel = "N",
            description = "The most calls for each pair. Default: ${DEFAULT-VALUE}.")
    private int calls = ModelOptions.DEFAULT_CALLS;

    @Option(
            names = "--llm-tokens",
            paramLabel = "N",
            description = "The most tokens for each pair. Default: ${DEFAULT-VALUE}.")
    private long tokens = ModelOptions.DEFAULT_TOKENS;

    @Option(
            names = "--llm-reply-tokens",
            paramLabel = "N",
            description = "The most tokens for one reply. Default: ${DEFAULT-VALUE}.")
    private int replyTokens = ModelOptions.DEFAULT_REPLY_TOKENS;

    @Option(
            names = "--llm-timeout",
            paramLabel = "SECONDS",
            description = "How long the server may send nothing of its reply. Default: ${DEFAULT-VALUE}.")
    private int timeout = Endpoint.DEFAULT_TIMEOUT_SECONDS;

    @Option(
            names = "--llm-retries",
            paramLabel = "N",
            description = "How often a failed attempt is repeated. Default: ${DEFAULT-VALUE}.")
    private int retries = Endpoint.DEFAULT_RETRIES;

    @Option(
            names = "--llm-concurrency",
            paramLabel = "N",
            description = "The most calls at once. Default: ${DEFAULT-VALUE}.")
    private int concurrency = Endpoint.DEFAULT_CONCURRENCY;

    /** The job's options with the model, where one is named and may be asked. */
    Options addTo(Options options, CommandLine call) {
        boolean reachable = url != null || cache != null;
        if (reachable == name.isEmpty()) {
            throw new ParameterException(call, "--llm-model goes together with --llm-url or --llm-cache");
        } else if (!reachable && options.proposer() == Options.Proposing.LLM) {
            throw new ParameterException(call, "--proposer llm needs --llm-url and --llm-model");
        } else if (calls < 1 || tokens < 1 || replyTokens < 1) {
            throw new ParameterException(call, "--llm-calls, --llm-tokens and --llm-reply-tokens must be positive");
        }
        return !reachable || options.proposer() == Options.Proposing.SEARCH
                ? options
                : options.with(new ModelOptions(name, calls, tokens, replyTokens));
    }

    Proposer proposer(Options options, CommandLine call) throws IOException {
        if (options.model().isNamed() && url != null) {
            Chat chat = connect(endpoint(url, call));
            return new ModelProposer(cache == null ? chat : new RecordedChat(Files.createDirectories(cache), chat));
        } else if (options.model().isNamed() && cache != null) {
            return new ModelProposer(RecordedChat.replaying(cache.toRealPath()));
        }
        return new SearchProposer();
    }

    private Endpoint endpoint(URI base, CommandLine call) {
        try {
            String key = System.getenv().getOrDefault(Endpoint.KEY_VARIABLE, "");
            return new Endpoint(base, key, Duration.ofSeconds(timeout), retries, concurrency);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(call, e.getMessage());
        }
    }

    private static Chat connect(Endpoint endpoint) throws IOException {
        Path jar = Path.of(System.getProperty(CLIENT_PROPERTY, ""));
        if (!Files.isRegularFile(jar)) {
            throw new Failure("the client for --llm-url is not built: start Foldsmith through ./foldsmith");
        }
        ClassLoader client = new URLClassLoader(new URL[] {jar.toUri().toURL()}, ModelFlags.class.getClassLoader());
        return ServiceLoader.load(Endpoint.Connector.class, client)
                .findFirst()
                .orElseThrow()
                .connect(endpoint);
    }
}
