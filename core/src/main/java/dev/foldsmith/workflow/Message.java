package dev.foldsmith.workflow;

import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** What passes between the workflow and its workers. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface Message permits Request, Event {
    Ticket ticket();
}
