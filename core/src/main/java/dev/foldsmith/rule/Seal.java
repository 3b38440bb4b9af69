package dev.foldsmith.rule;

import dev.foldsmith.ir.Literal;
import dev.foldsmith.ir.Variable;
import dev.foldsmith.syntax.Token;
import java.util.List;

/**
 * Binds evidence to what it is about: the verifier's revision, and a digest of the rule and of the evidence itself. It
 * guards against edits and old files, and is no signature.
 *
 * <p>The digest is of the file's tokens, not of the parsed functions. So it covers what the parser ignores, and outlasts
 * changes to the printer, while comments and blanks don't count.
 */
final class Seal {
    private Seal() {}

    /** The seal of a rule whose file has these tokens. */
    static String of(Rule rule, List<Token> tokens) {
        Evidence evidence = rule.evidence();
        StringBuilder facts = new StringBuilder(String.join(
                "\n",
                String.valueOf(Evidence.REVISION),
                evidence.describeWidths()
                        + (evidence.coversEveryWidth() ? " every width " + evidence.everyWidth() : ""),
                evidence.prover(),
                evidence.confirmation().name(),
                String.valueOf(evidence.freeze()),
                rule.widthConditions().toString(),
                rule.instanceWidths().toString()));
        for (Variable constant : rule.constants()) {
            Literal value = rule.binding().get(constant.name());
            facts.append('\n').append(value == null ? "" : value.value());
        }
        tokens.forEach(
                token -> facts.append('\n').append(token.kind()).append(' ').append(token.text()));
        return Evidence.REVISION + " " + Digest.of(facts.toString());
    }
}
