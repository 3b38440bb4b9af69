package dev.foldsmith.verify;

import dev.foldsmith.ir.Literal;
import dev.foldsmith.syntax.OperandParser;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what alive-tv prints for one pair. It exits with 0 for a proof, a refutation and no answer alike. */
final class AliveReport {
    static final String PROVER = "alive2";

    private static final Pattern ERROR = Pattern.compile("(?m)^ERROR: (.+)");
    private static final Pattern INPUT = Pattern.compile("(?m)^(\\w*)[^%\\n]*%(.+?) = (.+)");
    private static final Pattern RESULT = Pattern.compile("(?m)^(Source|Target) value: (.+)");
    private static final Pattern NUMBER = Pattern.compile("#([xb])(\\p{XDigit}+) \\(([^)]*)\\)");

    private AliveReport() {}

    /** A proof is read as {@code VALID_NOUNDEF}: the report does not say whether inputs could be undef. */
    static Verdict read(String report) {
        List<String> lines = report.lines().toList();
        Matcher error = ERROR.matcher(report);
        String reason = error.find() ? lowered(error.group(1)) : "";
        if (reason.startsWith("could not translate")
                || reason.startsWith("unsupported")
                || reason.contains("doesn't type check")) {
            return new Verdict.Unsupported("alive-tv: " + reason, PROVER);
        } else if (lines.contains("Transformation doesn't verify!")) {
            return new Verdict.Refuted(new Counterexample(reason, inputs(report), results(report)), PROVER);
        } else if (reason.isEmpty()
                && lines.contains("=>")
                && lines.stream().anyMatch(line -> line.startsWith("Transformation seems to be correct!"))) {
            return new Verdict.Proved(false, PROVER);
        }
        return new Verdict.Unknown("alive-tv: " + (reason.isEmpty() ? "no verdict" : reason), PROVER);
    }

    private static List<Counterexample.Input> inputs(String report) {
        return report.lines()
                .dropWhile(line -> !line.equals("Example:"))
                .takeWhile(line -> !line.isBlank())
                .flatMap(line -> INPUT.matcher(line).results())
                .map(input -> new Counterexample.Input(
                        input.group(2), value(input.group(3)), literal(input.group(1), input.group(3))))
                .toList();
    }

    /** The line of a vector or an aggregate starts with a bracket, and so has no word for its type. */
    private static @Nullable Literal literal(String type, String printed) {
        Matcher number = NUMBER.matcher(printed);
        return type.matches("i\\d+|half|bfloat|float|double") && number.lookingAt()
                ? Literal.ofBits(OperandParser.type(type), bits(number))
                : null;
    }

    private static BigInteger bits(MatchResult number) {
        return new BigInteger(number.group(2), number.group(1).equals("x") ? 16 : 2);
    }

    private static Map<String, String> results(String report) {
        Map<String, String> results = new LinkedHashMap<>();
        RESULT.matcher(report)
                .results()
                .forEach(result -> results.put(lowered(result.group(1)), value(result.group(2))));
        return results;
    }

    private static String value(String printed) {
        return NUMBER.matcher(printed.strip()).replaceAll(AliveReport::number);
    }

    /** An integer is printed as {@code #xff (255, -1)}, and read as signed. A float keeps its bits beside its value. */
    private static String number(MatchResult number) {
        String decimal = number.group(3);
        BigInteger bits = bits(number);
        boolean integer = decimal.equals(bits.toString()) || decimal.startsWith(bits + ", ");
        return integer
                ? decimal.substring(decimal.indexOf(' ') + 1)
                : Matcher.quoteReplacement(decimal + " (0x" + bits.toString(16) + ")");
    }

    private static String lowered(String sentence) {
        return sentence.substring(0, 1).toLowerCase(Locale.ROOT) + sentence.substring(1);
    }
}
