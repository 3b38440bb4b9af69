package dev.foldsmith.service.profitability;

import dev.foldsmith.service.worker.ToolHealth;
import dev.foldsmith.tool.Tool;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Without LLVM, costs are instruction counts. A deployment that ships LLVM says so, and is not ready without it. */
@Readiness
@Singleton
final class ProfitabilityHealth implements HealthCheck {
    private final boolean required;

    ProfitabilityHealth(@ConfigProperty(name = "foldsmith.require-llvm", defaultValue = "false") boolean required) {
        this.required = required;
    }

    @Override
    public HealthCheckResponse call() {
        return ToolHealth.of(required, Tool.LLC, Tool.LLVM_MCA);
    }
}
