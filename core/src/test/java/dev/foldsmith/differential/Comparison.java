package dev.foldsmith.differential;

import dev.foldsmith.differential.Oracle.Inputs;

/** A pair, with both verifiers' answers. */
record Comparison(Sample sample, Opinion ours, Answer theirs, Inputs inputs) {
    Outcome outcome() {
        return Outcome.of(ours, theirs, inputs);
    }

    /** Whether we claim more than alive-tv has been asked: that the pair holds for undef inputs too. */
    boolean needsUndef() {
        return ours.kind() == Opinion.Kind.VALID && theirs.kind() == Answer.Kind.PROVED && sample.readsUndef();
    }

    /** A file that either verifier can read. */
    String file() {
        return "; builtin: %s %s\n; alive-tv, %s: %s %s\n; %s: %s\n%s"
                .formatted(
                        ours.kind(),
                        ours.reason().replace('\n', ' '),
                        inputs,
                        theirs.kind(),
                        theirs.reason(),
                        sample.family(),
                        sample.origin(),
                        sample.text());
    }

    String row() {
        return String.join(
                "\t",
                String.valueOf(sample.number()),
                outcome().label(),
                sample.family(),
                sample.origin(),
                ours.kind().name(),
                ours.reason().replace('\n', ' '),
                inputs.name(),
                theirs.kind().name(),
                theirs.reason());
    }
}
