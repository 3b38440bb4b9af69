package dev.foldsmith.service.orchestrator;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** The orchestrator's limits and defaults. */
@ConfigMapping(prefix = "foldsmith.orchestrator")
public interface OrchestratorSettings {
    /** The most jobs in flight, over all orchestrators. The others are queued. */
    @WithDefault("64")
    int maxJobs();

    /** Whether a stored rule may answer a submission that doesn't say. */
    @WithDefault("true")
    boolean reuse();

    /** The pause between two sweeps for lost work. */
    @WithDefault("30s")
    Duration sweepEvery();

    /** How often a lost round is asked for again, before its missing items end on a fault. */
    @WithDefault("3")
    int resends();

    /** How many stale rules are proved again at once, over all orchestrators. They take none of the jobs' places. */
    @WithDefault("4")
    int rechecks();

    /**
     * The least time between two runs for one stale rule. The rule keeps its place meanwhile, so that broken workers
     * cost only a few rules.
     */
    @WithDefault("5m")
    Duration recheckPause();
}
