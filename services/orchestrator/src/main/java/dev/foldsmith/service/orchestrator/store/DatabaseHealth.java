package dev.foldsmith.service.orchestrator.store;

import com.mongodb.MongoException;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/** The orchestrator is ready while the database answers. */
@Readiness
@Singleton
final class DatabaseHealth implements HealthCheck {
    private final Database database;

    DatabaseHealth(Database database) {
        this.database = database;
    }

    @Override
    public HealthCheckResponse call() {
        HealthCheckResponseBuilder response = HealthCheckResponse.named("database");
        try {
            database.ping();
            return response.up().build();
        } catch (MongoException e) {
            return response.withData("reason", e.getClass().getSimpleName())
                    .down()
                    .build();
        }
    }
}
