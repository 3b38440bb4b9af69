package dev.foldsmith.input;

import static dev.foldsmith.input.Fixtures.READER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Literal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PairingTest {
    /** Each function returns its position, counted from the first. */
    private static byte[] module(String names, int first) {
        StringBuilder text = new StringBuilder();
        int position = first;
        for (String name : names.split(" ", -1)) {
            text.append("define i8 @%s(i8 %%x) { ret i8 %d }\n".formatted(name, position++));
        }
        return text.toString().getBytes(UTF_8);
    }

    private static String describe(List<Instance> instances) {
        return instances.stream()
                .map(instance -> switch (instance) {
                    case Instance.OfAssembly pair -> pair.text();
                    case Instance.Read read ->
                        position(read.pair().source()) + ">"
                                + position(read.pair().target()) + read.suffix();
                    case Instance.Refused refused -> "refused" + refused.suffix();
                })
                .collect(joining(" "));
    }

    private static String position(Function function) {
        return ((Literal) function.result().orElseThrow()).value().toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            src tgt                              | 0>1
            tgt src                              | 1>0
            rhs lhs                              | 1>0
            dst src                              | 1>0
            after before                         | 1>0
            slow fast                            | 0>1
            same same                            | 0>1
            src src                              | 0>1
            tgt real                             | 1>0
            real src                             | 1>0
            tgt(int) src(int)                    | 1>0
            _Z3tgti _Z3srci                      | 1>0
            demo::tgt::h0123456789abcdef demo::src | 1>0
            _ZN4demo3tgt17h0123456789abcdefE real | 1>0
            fold_tgt fold_src                    | 1>0
            helper src other tgt                 | 1>3
            src1 src_b tgt_b tgt1                | 0>31 1>2_b
            src tgt src tgt                      | 0>1 2>3-2
            src_a tgt_a src_A tgt_A              | 0>1_a 2>3_A-2
            "src/../x" "tgt/../x" src tgt        | 0>1_.._x 2>3
            f g f g                              | 0>2_f 1>3_g
            src_a tgt_a src_b                    | 0>1_a refused_b
            src1 src2                            | refused
            src tgt1 tgt2                        | 0>11 0>22
            src1 src2 tgt                        | 0>21 1>22
            src src tgt                          | 1>2
            fast slow                            | 1>0
            src tgt tgt                          | 0>1 0>2-2
            a b c                                | refused
            src                                  | refused
            """)
    void pairsFunctionsByTheirNames(String names, String expected) {
        assertThat(describe(READER.read("in", module(names, 0)))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            f     | f     | 0>5
            f     | g     | 0>5
            tgt   | src   | 5>0
            f g   | g f   | 0>6_f 1>5_g
            f g   | f     | 0>5_f refused_g
            src h | tgt k | 0>5
            f g   | h k   | refused
            """)
    void pairsTheFunctionsOfTwoInputs(String before, String after, String expected) {
        assertThat(describe(READER.read("before", module(before, 0), "after", module(after, 5))))
                .isEqualTo(expected);
    }

    @Test
    void anAmbiguityListsWhatWasFound() {
        assertThat(Fixtures.only(READER.read("in", module("a b c", 0))))
                .contains("MALFORMED", "@a (line 1), @b (line 2), @c (line 3)", "@src and @tgt");
        assertThat(Fixtures.only(READER.read("in", module("src", 0)))).contains("there is no target function");
    }

    @Test
    void aRefusalNamesTheInputThatCausedIt() {
        byte[] broken = "\ndefine i8 @f(i8 %x) { ret i8 %y }".getBytes(UTF_8);
        byte[] bigEndian = "target datalayout = \"E\"\ndefine i8 @f(i8 %x) { ret i8 %x }".getBytes(UTF_8);
        assertThat(Fixtures.only(READER.read("before", module("f", 0), "after", broken)))
                .startsWith("MALFORMED after:2: %y");
        assertThat(Fixtures.only(READER.read("before", module("f", 0), "after", bigEndian)))
                .contains("different data layouts");
    }
}
