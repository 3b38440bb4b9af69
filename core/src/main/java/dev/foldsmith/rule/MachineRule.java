package dev.foldsmith.rule;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A proved rule about machine code, as the workflow and the services carry it. Only the module asm reads its file.
 *
 * @param text the rule on one line
 * @param file its last line binds the proof to the others, and to the verifier's revision
 * @param source the instance's instructions, which are priced
 * @param general whether it covers more than its instance
 */
public record MachineRule(
        String architecture, String text, String file, List<String> source, List<String> target, boolean general) {
    /** What follows the comment sign in the first line of its file. */
    public static final String HEADER = "foldsmith-asm-rule:";

    private static final Pattern IS_RULE = Pattern.compile("\\A[\\s\\uFEFF]*+(?:#|//)\\h*+" + HEADER);
    private static final Pattern SOURCE_LABEL = Pattern.compile("(?m)^[\\h\\uFEFF]*+src:");
    private static final Pattern TARGET_LABEL = Pattern.compile("(?m)^\\h*+tgt:");
    /** A function or an assignment of IR, or a fence of Markdown. */
    private static final Pattern OTHER_FORMAT = Pattern.compile("(?m)^\\h*+(?:define\\b|%[\\w.]++\\h*+=|```)");

    public static boolean isRule(String text) {
        return IS_RULE.matcher(text).find();
    }

    /** Whether a text is a pair or a rule in assembly. */
    public static boolean isPair(String text) {
        return hasSource(text) && TARGET_LABEL.matcher(text).find();
    }

    public static boolean hasSource(String text) {
        return SOURCE_LABEL.matcher(text).find() && !OTHER_FORMAT.matcher(text).find();
    }

    /** The file of a body that has just been proved. */
    public static String sealed(String body, String comment) {
        return body + comment + seal(body);
    }

    private static String seal(String body) {
        return " proved: " + Evidence.REVISION + " " + Digest.of(body) + "\n";
    }

    /** The file without its claim of a proof. */
    public static String body(String file) {
        return file.replaceFirst("(?m)^(?:#|//) proved: .*\\n\\z", "");
    }

    /** Whether this revision of the verifier proved the file as it is. */
    public static boolean isProved(String file) {
        return file.endsWith(seal(body(file)));
    }

    public String id() {
        return Digest.of(body(file));
    }
}
