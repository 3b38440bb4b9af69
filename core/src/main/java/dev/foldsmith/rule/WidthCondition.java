package dev.foldsmith.rule;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.foldsmith.ir.Instruction;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.ir.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One conjunct of a width predicate, over sizes in bits: {@code W >= 2}, {@code W2 >= 2*W1}, {@code W1 == W2+8},
 * {@code W %= 8} (a multiple of) or {@code W ^= 2} (a power of).
 *
 * @param right a variable, or empty where the right side is the offset alone
 */
public record WidthCondition(String left, Operator operator, int factor, String right, int offset) {
    /** How the left side relates to the right. */
    public enum Operator {
        AT_LEAST(">="),
        AT_MOST("<="),
        EQUAL("=="),
        UNEQUAL("!="),
        MULTIPLE_OF("%="),
        POWER_OF("^=");

        @JsonValue
        private final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }
    }

    private static final Pattern SYNTAX =
            Pattern.compile("([WP]\\d?)\\s*(>=|<=|==|!=|%=|\\^=)\\s*(?:(?:(\\d{1,4})\\*)?([WP]\\d?))?([-+]?\\d{1,4})?");

    /** LLVM swaps an even number of bytes. */
    private static final int SWAPPED_BITS = 16;

    /** What an instruction asks of its width variables, in order to be well-typed. */
    public static Optional<WidthCondition> ofTyping(Instruction instruction) {
        Type result = instruction.type().scalar();
        return switch (instruction.op()) {
            case ZEXT, SEXT -> wider(result, instruction.operand(0).type().scalar());
            case TRUNC -> wider(instruction.operand(0).type().scalar(), result);
            case SCMP, UCMP -> wider(result, Type.BOOL);
            case BSWAP ->
                result instanceof Type.Var(String name, boolean _)
                        ? Optional.of(new WidthCondition(name, Operator.MULTIPLE_OF, 1, "", SWAPPED_BITS))
                        : Optional.empty();
            default -> Optional.empty();
        };
    }

    private static Optional<WidthCondition> wider(Type wide, Type narrow) {
        if (wide instanceof Type.Var(String name, boolean _)) {
            return Optional.of(
                    narrow instanceof Type.Var other
                            ? new WidthCondition(name, Operator.AT_LEAST, 1, other.name(), 1)
                            : atLeast(name, narrow.bits() + 1));
        }
        return narrow instanceof Type.Var(String name, boolean _)
                ? Optional.of(new WidthCondition(name, Operator.AT_MOST, 1, "", wide.bits() - 1))
                : Optional.empty();
    }

    public static WidthCondition parse(String text) {
        Matcher parts = SYNTAX.matcher(text.strip());
        if (!parts.matches()) {
            throw Refusal.malformed(0, "'" + text + "' is not a width condition such as W >= 2 or W2 >= 2*W1");
        }
        return new WidthCondition(
                parts.group(1),
                Arrays.stream(Operator.values())
                        .filter(each -> each.symbol.equals(parts.group(2)))
                        .findFirst()
                        .orElseThrow(),
                parts.group(3) == null ? 1 : Integer.parseInt(parts.group(3)),
                Objects.requireNonNullElse(parts.group(4), ""),
                parts.group(5) == null ? 0 : Integer.parseInt(parts.group(5)));
    }

    public static WidthCondition atLeast(String variable, int bits) {
        return new WidthCondition(variable, Operator.AT_LEAST, 1, "", bits);
    }

    WidthCondition with(Operator other) {
        return new WidthCondition(left, other, factor, right, offset);
    }

    /** Whether it is a number that the variable must reach. */
    public boolean isFloor() {
        return right.isEmpty() && operator == Operator.AT_LEAST;
    }

    /** Whether it is a number that the variable cannot pass. */
    public boolean isCeiling() {
        return right.isEmpty() && (operator == Operator.AT_MOST || operator == Operator.EQUAL);
    }

    /** The names of the variables that it reads. */
    public List<String> variables() {
        return right.isEmpty() ? List.of(left) : List.of(left, right);
    }

    public boolean holds(Widths widths) {
        int width = widths.bits(left);
        int bound = offset + (right.isEmpty() ? 0 : factor * widths.bits(right));
        return switch (operator) {
            case AT_LEAST -> width >= bound;
            case AT_MOST -> width <= bound;
            case EQUAL -> width == bound;
            case UNEQUAL -> width != bound;
            case MULTIPLE_OF -> bound > 0 && width % bound == 0;
            case POWER_OF -> Integer.bitCount(width) == 1;
        };
    }

    /** The condition as a reviewer would write it. */
    public String describe() {
        return switch (operator) {
            case MULTIPLE_OF -> right.isEmpty() ? left + " % " + offset + " == 0" : toString();
            case POWER_OF -> "isPowerOf2(" + left + ")";
            case AT_LEAST -> !right.isEmpty() && factor == 1 && offset == 1 ? left + " > " + right : toString();
            case AT_MOST, EQUAL, UNEQUAL -> toString();
        };
    }

    @Override
    public String toString() {
        String variable = (factor == 1 ? "" : factor + "*") + right + (offset == 0 ? "" : "%+d".formatted(offset));
        return left + " " + operator.symbol + " " + (right.isEmpty() ? String.valueOf(offset) : variable);
    }
}
