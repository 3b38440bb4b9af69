package dev.foldsmith.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.ir.Attributes;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.worker.Examples;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProofTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            i1 (ptr nonnull %p)            ; %r = icmp ne ptr %p, null|ret i1 %r                  ; ret i1 true
            i1 (ptr dereferenceable(4) %p) ; %r = icmp ne ptr %p, null|ret i1 %r                  ; ret i1 true
            i8 (ptr align 2 %p)            ; %i = ptrtoint ptr %p to i8|%r = and i8 %i, 1|ret i8 %r ; ret i8 0
            i8 (i8 noundef %x)             ; %r = freeze i8 %x|ret i8 %r                          ; ret i8 %x
            i1 (half nofpclass(nan) %x)    ; %r = fcmp oeq half %x, %x|ret i1 %r                  ; ret i1 true
            nonnull ptr (i1 %c, ptr %p)    ; %r = select i1 %c, ptr null, ptr %p|ret ptr %r       ; ret ptr %p
            """)
    void bothFunctionsKeepTheAttributesThatTheRuleNeeds(String signature, String source, String target) {
        Pair proof = PairParser.parse(
                Examples.run(Examples.pair(signature, source, target)).proof());
        assertThat(
                        signature.startsWith("nonnull")
                                ? proof.source().returnAttributes()
                                : proof.source().parameters().getFirst().attributes())
                .isNotEqualTo(Attributes.NONE);
        assertThat(proof.target().parameters()).isEqualTo(proof.source().parameters());
        assertThat(proof.target().returnAttributes()).isEqualTo(proof.source().returnAttributes());
    }
}
