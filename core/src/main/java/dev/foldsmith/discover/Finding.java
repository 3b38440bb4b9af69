package dev.foldsmith.discover;

import dev.foldsmith.cost.Pricing;
import dev.foldsmith.ir.Pair;

/** What the search for one source's target came to. */
public sealed interface Finding {
    /** A target that is proved, also for undef unless the plan is brisk, and that costs fewer uOps, or as many in fewer instructions. */
    record Found(Pair pair, Pricing pricing, Method method) implements Finding {}

    /** No such target was found, which does not show that there is none. */
    record Nothing(String reason) implements Finding {}
}
