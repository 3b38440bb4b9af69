package dev.foldsmith.service.messaging;

import jakarta.inject.Singleton;
import org.apache.kafka.common.KafkaException;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/** A service is ready while the broker answers. */
@Readiness
@Singleton
final class BrokerHealth implements HealthCheck {
    private final Broker broker;

    BrokerHealth(Broker broker) {
        this.broker = broker;
    }

    @Override
    public HealthCheckResponse call() {
        HealthCheckResponseBuilder response = HealthCheckResponse.named("broker");
        try {
            return response.withData("nodes", broker.nodes()).up().build();
        } catch (KafkaException e) {
            return response.withData("reason", e.getClass().getSimpleName())
                    .down()
                    .build();
        }
    }
}
