package dev.foldsmith.input;

import static dev.foldsmith.input.Fixtures.only;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Claim;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.verify.BuiltinVerifier;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SouperTest {
    /** Each replacement holds as it is written, and no longer with the first text changed to the second. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %x:i8 = var/%a = addnsw 1, %x/%c = slt %x, %a/cand %c 1                     | addnsw   | addnuw
            %x:i8 = var/%a = shlnw %x, 2/%b = ashrexact %a, 2/cand %b %x                | shlnw    | shl
            %x:i8 = var/%a = add %x, %x, %x/infer %a/%b = mul %x, 3/result %b           | 3        | 2
            %x:i8 = var/%p = ult %x, 9/pc %p 1:i1/%a = udiv %x, 9/cand %a 0             | 1:i1     | 0:i1
            %x:i8 = var (knownBits=xxxxx10x)/%a = and %x, 6/cand %a 4                   | 10x      | 1xx
            %x:i8 = var (range=[-3,4))/%a = add %x, 3/%c = ult %a, 7/cand %c 1          | 4)       | 5)
            %x:i8 = var (signBits=5)/%t:i4 = trunc %x/%s:i8 = sext %t/cand %s %x        | =5       | =4
            %x:i8 = var (powerOfTwo) (negative)/cand %x 128                             | negative | nonZero
            %x:i8 = var (nonNegative)/%a = lshr %x, 7/cand %a 0                         | nonNeg   | neg
            %x:i8 = var/%a = or %x, 240/infer %a (demandedBits=00001111)/result %x      | 00001    | 00011
            %x:i8 = var/%o:i9 = uadd.with.overflow %x, 1/%c:i1 = extractvalue %o, 1:i32/%e = eq %x, -1/cand %c %e | uadd | sadd
            %x:i8 = var/%c = ne %x, 0/%s:i8 = select %c, 1, 0/%m = umin %x, 1/cand %s %m | 1, 0    | 0, 1
            """)
    void keepsTheMeaning(String lines, String part, String changed) {
        assertThat(holds(lines)).isTrue();
        assertThat(holds(lines.replace(part, changed))).isFalse();
    }

    private static boolean holds(String lines) {
        Instance instance = Fixtures.read(lines.replace('/', '\n')).getFirst();
        assertThat(instance).as(Fixtures.answer(instance)).isInstanceOf(Instance.Read.class);
        return new BuiltinVerifier()
                .verify(Claim.of(((Instance.Read) instance).pair()), Effort.of(5000), false)
                .holds();
    }

    @Test
    void hydrasConstantsAreSymbolic() {
        assertThat(only("%x:i8 = var\n%symconst_2:i8 = var\n%a = and %symconst_2, %x\ncand %a %x"))
                .contains("i8 immarg %C2", "and i8 %x, %C2");
    }

    @Test
    void eachReplacementHasItsOwnNamesAndItsOwnAnswer() {
        List<Instance> instances =
                Fixtures.read("%0:i8 = var\ncand %0 %0\n\n%0 = block 2\ncand %0 %0\n%0:i8 = var\ninfer %0\n");
        assertThat(instances).extracting(Instance::suffix).containsExactly("_1", "_2", "_3");
        assertThat(Fixtures.answer(instances.get(0))).startsWith("define i8 @src");
        assertThat(Fixtures.answer(instances.get(1)))
                .isEqualTo("UNSUPPORTED in:4: Souper's instruction block is not supported");
        assertThat(Fixtures.answer(instances.get(2))).startsWith("MALFORMED in:7: there is no target");
    }
}
