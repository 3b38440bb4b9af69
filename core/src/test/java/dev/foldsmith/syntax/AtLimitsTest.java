package dev.foldsmith.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Input that is exactly at a limit is read, also once it has been printed, and one more is refused. */
class AtLimitsTest {
    private record Case(String name, int limit, IntFunction<String> text) {
        @Override
        public String toString() {
            return name;
        }
    }

    private static String pair(String globals, String parameters, String body) {
        return globals
                + Stream.of("src", "tgt")
                        .map(name -> "\ndefine void @" + name + "(" + parameters + ") {\n" + body + "\nret void\n}")
                        .collect(Collectors.joining());
    }

    private static String value(String typed) {
        return pair("", "", "%r = freeze " + typed);
    }

    private static String global(String typed) {
        return pair("@g = constant " + typed, "", "%r = load i8, ptr @g");
    }

    private static String nested(int depth) {
        return "{ ".repeat(depth) + "i8" + " }".repeat(depth);
    }

    private static String nestedConstant(int depth) {
        return depth == 0 ? "i8 1" : nested(depth) + " { " + nestedConstant(depth - 1) + " }";
    }

    private static String namedTypes(int depth) {
        return IntStream.rangeClosed(1, depth)
                .mapToObj(i -> "%t" + i + " = type { " + (i == 1 ? "i8" : "%t" + (i - 1)) + " }\n")
                .collect(Collectors.joining());
    }

    private static String list(int count, String item) {
        return String.join(", ", Collections.nCopies(count, item));
    }

    static List<Case> cases() {
        return List.of(
                new Case("width", Limits.WIDTH, n -> value("i" + n + " 1")),
                new Case("lanes", Limits.LANES, n -> value("<" + n + " x i8> zeroinitializer")),
                new Case("scalars", 2 * Limits.LANES, n -> value("[" + n + " x i8] zeroinitializer")),
                new Case("nested type", Limits.NESTING, n -> value(nested(n) + " poison")),
                new Case("nested constant", Limits.NESTING, n -> value(nestedConstant(n))),
                new Case(
                        "named types",
                        Limits.NESTING,
                        n -> pair(namedTypes(n), "", "%r = freeze %t" + n + " zeroinitializer")),
                new Case("nested global", Limits.NESTING, n -> global(nestedConstant(n))),
                new Case("bytes", Limits.CONSTANT_BYTES, n -> global("[" + n + " x i8] [" + list(n, "i8 1") + "]")),
                new Case(
                        "string",
                        Limits.CONSTANT_BYTES,
                        n -> global("{ [" + n + " x i8] } { [" + n + " x i8] c\"" + "a".repeat(n) + "\" }")),
                new Case("instructions", Limits.INSTRUCTIONS, n -> pair("", "", "call void @f()\n".repeat(n - 1))),
                new Case("parameters", Limits.OPERANDS, n -> pair("", list(n, "i8"), "")),
                new Case("operands", Limits.OPERANDS, n -> pair("", "", "call void @f(" + list(n, "i8 0") + ")")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void theLimitIsTheLastThatIsRead(Case each) {
        String printed = Printer.print(PairParser.parse(each.text().apply(each.limit())));

        assertThat(Printer.print(PairParser.parse(printed))).isEqualTo(printed);
        assertThatThrownBy(() -> PairParser.parse(each.text().apply(each.limit() + 1)))
                .hasMessageContaining("past the limit of " + each.limit());
    }
}
