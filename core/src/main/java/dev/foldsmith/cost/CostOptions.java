package dev.foldsmith.cost;

/** What must be saved, and on which machine. An empty CPU stands for the target's default. */
public record CostOptions(Policy policy, String target, String cpu) {
    public static final CostOptions DEFAULT = new CostOptions(Policy.DEFAULT, "x86_64", "");

    /** These options for machine code, which brings its own target. */
    public CostOptions on(String architecture) {
        return new CostOptions(policy, architecture, cpu);
    }

    /** When a rewrite pays. */
    public enum Policy {
        /** Its uOps fall, or tie with no more IR instructions. */
        DEFAULT,
        /** Its uOps fall. */
        STRICT,
        /** It has no more IR instructions, which is how InstCombine judges. No machine is asked. */
        IR,
        /** Always. */
        OFF
    }
}
