package dev.foldsmith.learn;

/**
 * The thresholds that decide which rule is learned. Scores and prices are shares of a table's weight, so 0.01 is one
 * percent of the cases that a rule could cover. A size is 1 for each unary operator and 2 for each binary one.
 */
final class Tuning {
    // What length costs.

    /** The price of a unit of size in a finished rule, which breaks ties towards the shorter one. */
    static final double PER_SIZE = 0.01;
    /** Slightly more while holes are filled, since a long filling tends to need a long precondition too. */
    static final double PER_FILLING_SIZE = 0.012;
    /** A condition reads like a binary operator, and wins against one in a tie: two plain tests beat one trick. */
    static final double PER_CONDITION = 0.018;

    /** The factor of the price's square. A patchwork of many conditions fits the sample and not the fold. */
    static final double PATCHWORK = 4;
    /** So many conditions are a patchwork, where they also have as many operators. */
    static final int MANY_CONDITIONS = 3;

    /** Conditions that keep this share are the fold's own reasons and no patchwork, however many. */
    static final double NEARLY_ALL = 0.95;

    /** In the search for a plain rule, oddness and patchwork cost so many times more: each then outweighs a fifth of the table. */
    static final int STRICTNESS = 6;

    /** A plain rule replaces a contrived one where it keeps this share of its cases. Less, and it is another fold. */
    static final double PLAIN_SHARE = 0.25;

    /** The price of having no proof for every width, without which a rule stops at the widths that a solver reaches. */
    static final double FOR_LISTED_WIDTHS = 0.05;

    /** The bonus of a precondition that loses no row but idle ones, which is likely the fold's true reason. */
    static final double FOR_EXACTNESS = 0.06;

    /** The further bonus for losing no idle row either. It buys one plain condition, and no trick. */
    static final double FOR_IDLE_ROWS = 0.026;
    /** The size of an equation that fixes a constant. It moves into the pattern, where it is hardly read. */
    static final int FIXING_SIZE = -1;

    // The holes' expressions.

    /** Each choice that the beam keeps may cost a precondition and its proofs. */
    static final int BEAM_WIDTH = 3;
    /** A lesser choice is extended only where it leads the best extension by this, since extending only loses. */
    static final double BEAM_LEAD = 0.04;
    /** The largest size that is kept as a level. The next would have millions of expressions. */
    static final int KEPT_SIZE = 3;
    /** The largest size of a filling: three binary operators. */
    static final int MAX_SIZE = 6;
    /** The same where there is a rule to fall back on, which a longer one seldom beats. */
    static final int PLAIN_SIZE = 4;
    /** What the sizes above the kept ones must be able to gain, since they take most of the time. */
    static final double LARGE_GAIN = 0.03;
    /** The most expressions that are made of two levels, which bounds the time for a hole. */
    static final int MAX_COMBINATIONS = 1_500_000;
    /** Other values than the reported ones may suit the instance, but each takes a proof. */
    static final int MAX_INSTANCE_CHECKS = 40;
    /** The probes of all widths together: enough to refute nearly any wrong expression. */
    static final int PROBES = 21;
    /** Added to a row's rank by weight, so that a light row that allows few values can still become a probe. */
    static final int PROBE_RANK_OFFSET = 4;
    /** The probes are a small sample, so a candidate may miss this share more of them than the best so far. */
    static final double MISS_SLACK = 0.1;
    /** Even before there is a best candidate, one that misses more than this share explains too little. */
    static final double MAX_MISSES = 0.85;
    /** A candidate that misses more than this many of the first probes in a row is dropped. Nearly all are. */
    static final int OPENING_MISSES = 5;

    // The precondition.

    /** Beyond this many before the last one, nobody reads a precondition. */
    static final int MAX_CONDITIONS = 5;

    /** Conditions up to this size are few and likely, so all are pooled. */
    static final int ALWAYS_POOLED_SIZE = 1;
    /** How many larger ones are pooled. Each step of a cover reads the whole pool. */
    static final int POOL = 1500;
    /** Added to the share that a condition keeps, so that a narrow one that excludes much is still pooled. */
    static final double NARROW_PROMISE = 0.05;
    /** Keeps a step's relative loss finite where it would lose every good row. */
    static final double LEAST_KEPT = 0.01;
    /** How many of the plainest conditions each start a cover of their own. */
    static final int OPENINGS = 4;
    /** Such a cover is after a short precondition, so lost good rows count only this much against the price. */
    static final double OPENING_CAUTION = 0.25;
    /** Covering again is after the good rows that the first cover lost, so those count this much more. */
    static final double REPAIR_CAUTION = 2;
    /** Bounds that search, at about two tries for each condition and each pair of them. */
    static final int MAX_REPAIRS = 24;
    /** Sums of weights that differ by less are equal but for rounding. */
    static final double ROUNDING = 1e-9;

    // The loop of proofs and counterexamples.

    /** A precondition that is still wrong after so many is being patched, and not learned. */
    static final int MAX_COUNTEREXAMPLES = 10;
    /** The pool was chosen for the bad rows known then, so it is gathered again after this many counterexamples. */
    static final int POOL_LIFETIME = 3;
    /** A precondition that scores this share of what is possible needs no rarer conditions. */
    static final double GOOD_ENOUGH = 0.84;
    /** Fillings are scored on a sample, so the first may seem this far below the floor and still beat it. */
    static final double SAMPLING_SLACK = 0.05;
    /** Once there is a rule, other fillings must lead it by what their own precondition would cost. */
    static final double LIKELY_PRICE = 0.08;
    /** Literals of fewer bits may stay in a rule, since they mean the same at every tiny width. */
    static final int SMALL_LITERAL_BITS = 4;

    private Tuning() {}
}
