package dev.foldsmith.service.orchestrator;

import dev.foldsmith.input.Instance;
import dev.foldsmith.workflow.Options;
import java.util.List;

/**
 * A submission, read and checked.
 *
 * @param instances never empty
 */
public record Order(String id, List<Instance> instances, Options options, boolean reuse) {}
