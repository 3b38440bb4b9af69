package dev.foldsmith.contracts;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;

@JsonClassDescription("Instances to generalize. A record whose value does not start with '{' is taken as plain IR.")
public record Submission(
        @Nullable Integer version,

        @JsonPropertyDescription("Comes back in each outcome. Without it, the record's key or else its position does.")
        @Nullable
        String id,

        @JsonPropertyDescription("Where the instance is from, such as a file name.") @Nullable
        String source,

        @JsonPropertyDescription("LLVM IR with one or more @src/@tgt pairs.")
        String instance,

        @Nullable Choices options,

        @JsonPropertyDescription(
                "Submissions that name the same batch get one share of the workers, and are listed and cancelled together.")
        @Nullable
        String batch,

        @JsonPropertyDescription("low, normal or high. Each gets four times the share of the one before.") @Nullable
        String priority,

        @JsonPropertyDescription(
                "Further pairs of the same fold, each as IR, which the rule should cover too. No stored rule then answers.")
        @Nullable
        List<String> others) {

    /** The largest submission, as JSON or as plain IR. */
    public static final int MAX_BYTES = 1 << 20;

    /** A submission in no batch, of normal priority. */
    public Submission(
            @Nullable Integer version,
            @Nullable String id,
            @Nullable String source,
            String instance,
            @Nullable Choices options) {
        this(version, id, source, instance, options, null, null, null);
    }

    @JsonClassDescription("As the options of the command line. What is absent has its default.")
    public record Choices(
            @JsonPropertyDescription("Worker time, up to an hour.") @Nullable
            Double budgetSeconds,

            @JsonPropertyDescription("auto, builtin or alive2") @Nullable
            String verifier,

            @JsonPropertyDescription("auto, search or llm") @Nullable
            String proposer,

            @JsonPropertyDescription("default, strict, ir or off") @Nullable
            String profit,

            @Nullable String target,
            @Nullable String cpu,
            @Nullable Boolean allWidths,

            @JsonPropertyDescription("Whether a stored rule may answer.") @Nullable
            Boolean reuse,

            @JsonPropertyDescription("Whether the instance is sources or a module, whose targets are to be found.")
            @Nullable
            Boolean discover,

            @JsonPropertyDescription("Whether the pairs are instances of one fold, which get one rule and one outcome.")
            @Nullable
            Boolean together,

            @JsonPropertyDescription("Whether the rule's relatives are sought.") @Nullable
            Boolean family) {
        public static final Choices NONE = new Choices(null, null, null, null, null, null, null, null);

        /** The choices for instances that have their targets. */
        public Choices(
                @Nullable Double budgetSeconds,
                @Nullable String verifier,
                @Nullable String proposer,
                @Nullable String profit,
                @Nullable String target,
                @Nullable String cpu,
                @Nullable Boolean allWidths,
                @Nullable Boolean reuse) {
            this(budgetSeconds, verifier, proposer, profit, target, cpu, allWidths, reuse, null, null, null);
        }

        /** These choices, for pairs that are instances of one fold. */
        public Choices ofOneFold() {
            return new Choices(
                    budgetSeconds, verifier, proposer, profit, target, cpu, allWidths, reuse, discover, true, family);
        }

        public Choices withFamily(boolean sought) {
            return new Choices(
                    budgetSeconds,
                    verifier,
                    proposer,
                    profit,
                    target,
                    cpu,
                    allWidths,
                    reuse,
                    discover,
                    together,
                    sought);
        }

        /** These choices for a source whose target is to be found. */
        public Choices discovering() {
            return new Choices(
                    budgetSeconds, verifier, proposer, profit, target, cpu, allWidths, reuse, true, together, family);
        }
    }
}
