package dev.foldsmith.rewrite;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.BuiltinVerifier;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.verify.Verifier;
import java.util.regex.Pattern;

/** Rules as {@code .rule} text, from a short form in which {@code |} ends a line. */
public final class Rules {
    public static final Verifier VERIFIER = new BuiltinVerifier();

    /** Far more than any proof in a test needs, so that a busy machine fails none. */
    private static final Effort AMPLE = Effort.of(60_000);

    private Rules() {}

    /** A rule over one width, proved from i8 to i64. The signature is {@code type (parameters)}. */
    public static Rule rule(String signature, String precondition, String source, String target) {
        return rule("instance-widths: W=i8|proved: W=i8..i64", signature, precondition, source, target);
    }

    /** The rule is checked at its instance's widths, so that no test rests on a wrong one. */
    public static Rule rule(String fields, String signature, String precondition, String source, String target) {
        return checked(unchecked(fields, signature, precondition, source, target));
    }

    /** A rule file, checked likewise. */
    public static Rule rule(IrFile file) {
        return checked(unchecked(file));
    }

    /** One of the rule files that the tests of {@code apply} share. */
    public static Rule named(String name) {
        return rule(IrFile.readRule("rewrite/rules/" + name));
    }

    private static Rule checked(Rule rule) {
        assertProved(rule.atInstance(), rule.text());
        return rule;
    }

    /** Fails on any verdict but a proof, and so also on a time-out. */
    public static void assertProved(Claim claim, String name) {
        Verdict verdict = VERIFIER.verify(claim, AMPLE, false);
        assertThat(verdict.holds())
                .as("%s: %s, %s", name, verdict.kind(), verdict.describe())
                .isTrue();
    }

    public static Rule unchecked(String fields, String signature, String precondition, String source, String target) {
        String parameters = signature.substring(signature.lastIndexOf(" (") + 1);
        return trusted("; foldsmith-rule: 1\n; " + fields.replace("|", "\n; ") + "\n"
                + (precondition.isEmpty() ? "" : function("pre", "i1 " + parameters, precondition + "|ret i1 true"))
                + function("src", signature, source)
                + function("tgt", signature, target));
    }

    public static Rule unchecked(IrFile file) {
        return trusted(file.text());
    }

    private static Rule trusted(String text) {
        Rule rule = Rule.parse(text);
        return rule.with(rule.evidence().claimed());
    }

    /** A definition. A line {@code assume %c} stands for the call. */
    public static String function(String name, String signature, String body) {
        int split = signature.lastIndexOf(" (");
        return Pattern.compile("\\|")
                .splitAsStream(body.replaceAll("assume (%\\w+)", "call void @llvm.assume(i1 $1)"))
                .map(line -> (line.endsWith(":") ? "" : "  ") + line + "\n")
                .collect(joining(
                        "",
                        "define " + signature.substring(0, split) + " @" + name + signature.substring(split + 1)
                                + " {\n",
                        "}\n"));
    }
}
