package dev.foldsmith.service.verifier;

import dev.foldsmith.service.worker.ToolHealth;
import dev.foldsmith.tool.Tool;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** A verifier works without Alive2, unless its confirmation is mandatory. */
@Readiness
@Singleton
final class VerifierHealth implements HealthCheck {
    private final boolean required;

    VerifierHealth(@ConfigProperty(name = "foldsmith.require-alive2", defaultValue = "false") boolean required) {
        this.required = required;
    }

    @Override
    public HealthCheckResponse call() {
        return ToolHealth.of(required, Tool.ALIVE_TV);
    }
}
