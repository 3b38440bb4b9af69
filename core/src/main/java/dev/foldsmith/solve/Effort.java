package dev.foldsmith.solve;

/**
 * How hard a solver may try. Every effort that Foldsmith spends is named here.
 *
 * @param work about the milliseconds that a query may take on an idle machine. It is counted in solver steps, so that
 *     the answer does not depend on load.
 * @param limitMillis the wall-clock time after which a query of Z3 or alive-tv stops in any case
 */
public record Effort(long work, long limitMillis) {
    /** Evaluation and decision diagrams alone, for the many questions whose askers can do without an answer. */
    public static final Effort WITHOUT_Z3 = of(0);

    /** For one of many small questions of a search, such as a mask's pick or a rare input. */
    public static final Effort GLANCE = of(20);

    /** A candidate's proof for every width. A search asks for many, and those that fail take all their work. */
    public static final Effort CANDIDATE_AT_EVERY_WIDTH = new Effort(12, 10_000);

    /** One proof for every width. It is enough for nearly all rules that more would prove, and only its steps should end it. */
    public static final Effort EVERY_WIDTH = new Effort(20, 10_000);

    /** A candidate's proof where narrower widths remain. Most proofs that succeed at all are this quick. */
    public static final Effort BEFORE_REDUCING = of(40);

    /** Whether one rule's conditions imply another's, which is asked for each way that they match. */
    public static final Effort IMPLICATION = of(150);

    /** For what is asked once and is easy as a rule: a witness, vacuity, a proof at a narrow width. */
    public static final Effort MODEST = of(200);

    /** A second try at the instance's widths, after a counterexample that reducing may have caused. */
    public static final Effort WITHOUT_REDUCING = of(400);

    /** A target that discovery found. Several must fit into its ten seconds. */
    public static final Effort FINALIST = of(600);

    /** A candidate's last chance, at its narrowest widths. From here up, alive-tv is asked where Z3 gives up. */
    public static final Effort LAST_RESORT = of(1000);

    /** A rule at a width that compilers meet. */
    public static final Effort USUAL_WIDTH = of(1500);

    /** One concrete rewrite: a match at an unproved width, or a model's target. */
    public static final Effort REWRITE = of(2000);

    /** An instance, a width that a rule used to claim, or a usual one that is in reach. Without it the user gets nothing. */
    public static final Effort INSTANCE = of(10_000);

    /** Alive2 on a rule's proof. The work bounds its queries with undef, which seldom end if they are slow. */
    public static final Effort RULE_CONFIRMATION = new Effort(200, 10_000);

    /** Alive2 on one of a family's many members. It only asks about undef where that is over at once. */
    public static final Effort MEMBER_CONFIRMATION = new Effort(20, 2000);

    /** Alive2 on a discovered target, which is at the source's full widths. */
    public static final Effort TARGET_CONFIRMATION = new Effort(1000, 30_000);

    /** The limit leaves room for a machine that is ten times slower. */
    public static Effort of(long work) {
        return new Effort(work, 1000 + 10 * work);
    }

    /** For a side question, which is worth only a part of the work. */
    public Effort dividedBy(int parts) {
        return new Effort(work / parts, limitMillis);
    }
}
