package dev.foldsmith.service.worker;

import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.nio.file.Files;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;

/** Says which outside tools a worker found. It is not ready while one that it must have is missing. */
public final class ToolHealth {
    private static final Toolchain TOOLS = Toolchain.discover();

    private ToolHealth() {}

    public static HealthCheckResponse of(boolean required, Tool... tools) {
        HealthCheckResponseBuilder response = HealthCheckResponse.named("tools").up();
        for (Tool tool : tools) {
            boolean found = TOOLS.find(tool).filter(Files::isExecutable).isPresent();
            response.withData(tool.command(), found ? "found" : "missing");
            if (required && !found) {
                response.down();
            }
        }
        return response.build();
    }
}
