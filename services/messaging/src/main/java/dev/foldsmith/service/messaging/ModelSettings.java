package dev.foldsmith.service.messaging;

import dev.foldsmith.llm.Endpoint;
import dev.foldsmith.workflow.ModelOptions;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;

/** The model. The orchestrator reads its name and budgets, and puts them in each job. Only proposers read the rest. */
@ConfigMapping(prefix = "foldsmith.llm")
public interface ModelSettings {
    /** As the endpoint names it. Without one, no job asks a model. */
    Optional<String> model();

    /** The most calls for each instance. */
    @WithDefault("" + ModelOptions.DEFAULT_CALLS)
    int calls();

    /** The most tokens for each instance. */
    @WithDefault("" + ModelOptions.DEFAULT_TOKENS)
    long tokens();

    /** The most tokens for one reply. */
    @WithDefault("" + ModelOptions.DEFAULT_REPLY_TOKENS)
    int replyTokens();

    /** The base of an OpenAI-compatible endpoint. Without one, nothing is sent anywhere. */
    Optional<URI> url();

    Optional<String> key();

    /** The seconds for which a server may send nothing of its reply. */
    @WithDefault("" + Endpoint.DEFAULT_TIMEOUT_SECONDS)
    int timeout();

    /** How often a failed attempt is repeated. */
    @WithDefault("" + Endpoint.DEFAULT_RETRIES)
    int retries();

    /** The most calls at once, for each proposer. */
    @WithDefault("" + Endpoint.DEFAULT_CONCURRENCY)
    int concurrency();

    /** A folder in which replies are recorded, and from which they are reused. */
    Optional<Path> cache();
}
