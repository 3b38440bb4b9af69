package dev.foldsmith.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.control.Service;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives all system tests one deployment, and fails a test after which a service has logged an error. */
final class SharedDeployment implements ParameterResolver, AfterEachCallback {
    /** Short waits for lost members and lost work, and few jobs at once, so that some have to wait. */
    static final Map<String, String> IMPATIENT = Map.of(
            "FOLDSMITH_TOPICS_PARTITIONS",
            "4",
            "FOLDSMITH_SESSION_MILLIS",
            "4000",
            "FOLDSMITH_ORCHESTRATOR_SWEEP_EVERY",
            "500ms",
            "FOLDSMITH_ORCHESTRATOR_RECHECK_PAUSE",
            "100ms",
            "FOLDSMITH_ORCHESTRATOR_MAX_JOBS",
            "8",
            "FOLDSMITH_WORKER_THREADS",
            "1",
            "FOLDSMITH_WORKER_SLOW_AFTER",
            "700ms",
            "FOLDSMITH_WORKER_STANDBY",
            "false",
            "FOLDSMITH_WORKER_DRAIN",
            "1s");

    private static final Set<String> REPORTED = new HashSet<>();

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Deployment.class;
    }

    @Override
    public Deployment resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return deployment(context);
    }

    private static Deployment deployment(ExtensionContext context) {
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(Deployment.class, _ -> create(), Deployment.class);
    }

    private static Deployment create() {
        try {
            Map<String, String> settings = new HashMap<>(IMPATIENT);
            settings.put("ALIVE_TV", ScriptedAlive.install().toString());
            return new Deployment("shared", settings);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        ScriptedAlive.TIMES_OUT.choose();
        Deployment deployment = deployment(context);
        deployment.repair();
        for (Service service : Service.values()) {
            // Kafka's own clients log errors while a test keeps the broker down.
            assertThat(deployment
                            .log(service.label())
                            .lines()
                            .filter(line -> line.contains(" ERROR ")
                                    && !line.matches(".* job= (kafka|\\w+Coordinator|Sender): .*"))
                            .filter(REPORTED::add))
                    .as("errors in the log of " + service.label())
                    .isEmpty();
        }
    }
}
