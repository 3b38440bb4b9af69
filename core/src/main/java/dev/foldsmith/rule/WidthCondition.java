package dev.foldsmith.rule;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One conjunct of a width predicate, over sizes in bits: {@code W >= 2}, {@code W2 >= 2*W1}, {@code W1 == W2+8},
 * {@code W %= 8} (a multiple of) or {@code W ^= 2} (a power of).
 *
 * @param right a variable, or empty where the right side is the offset alone
 */
public record WidthCondition(String left, String operator, int factor, String right, int offset) {
    private static final Pattern SYNTAX =
            Pattern.compile("([WP]\\d?)\\s*(>=|<=|==|!=|%=|\\^=)\\s*(?:(?:(\\d{1,4})\\*)?([WP]\\d?))?([-+]?\\d{1,4})?");

    public static WidthCondition parse(String text) {
        Matcher parts = SYNTAX.matcher(text.strip());
        if (!parts.matches()) {
            throw Refusal.malformed(0, "'" + text + "' is not a width condition such as W >= 2 or W2 >= 2*W1");
        }
        return new WidthCondition(
                parts.group(1),
                parts.group(2),
                parts.group(3) == null ? 1 : Integer.parseInt(parts.group(3)),
                Objects.requireNonNullElse(parts.group(4), ""),
                parts.group(5) == null ? 0 : Integer.parseInt(parts.group(5)));
    }

    public boolean holds(Widths widths) {
        int width = widths.resolve(new Type.Var(left)).bits();
        int bound = offset
                + (right.isEmpty()
                        ? 0
                        : factor * widths.resolve(new Type.Var(right)).bits());
        return switch (operator) {
            case ">=" -> width >= bound;
            case "<=" -> width <= bound;
            case "==" -> width == bound;
            case "!=" -> width != bound;
            case "%=" -> bound > 0 && width % bound == 0;
            default -> Integer.bitCount(width) == 1;
        };
    }

    /** The condition as a reviewer would write it. */
    public String describe() {
        return operator.equals("%=")
                ? left + " % " + offset + " == 0"
                : operator.equals("^=") ? "isPowerOf2(" + left + ")" : toString();
    }

    @Override
    public String toString() {
        String variable = (factor == 1 ? "" : factor + "*") + right + (offset == 0 ? "" : "%+d".formatted(offset));
        return left + " " + operator + " " + (right.isEmpty() ? String.valueOf(offset) : variable);
    }
}
