package dev.foldsmith.service.orchestrator.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.foldsmith.contracts.RuleEvent;
import dev.foldsmith.service.orchestrator.Results;
import dev.foldsmith.service.orchestrator.Standing;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** A rule's latest event and its standing. A rule that may not be used shows no evidence. */
public record RuleView(
        @JsonUnwrapped RuleEvent event,

        @Schema(enumeration = {"proved", "stale", "unconfirmed", "retracted"})
        String standing) {

    static RuleView of(RuleEvent event, Standing standing) {
        return new RuleView(
                standing == Standing.PROVED ? event : event.with(Results.unproved(event.rule())), standing.label());
    }
}
