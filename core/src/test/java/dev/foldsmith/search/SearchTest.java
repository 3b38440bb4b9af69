package dev.foldsmith.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.clock.Deadline;
import dev.foldsmith.rewrite.Rules;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Prover;
import org.junit.jupiter.api.Test;

class SearchTest {
    private final Search search = new Search(new Prover(Toolchain.discover()), Deadline.current());

    /** Without a condition it fails from i127 on. */
    private static Rule fewOnes(String precondition) {
        return Rules.rule(
                "instance-widths: W=i8|instance-constants: C1 = i8 0",
                "i1 (iW %x, iW immarg %C1)",
                precondition,
                "%a = and iW %x, %C1|%n = call iW @llvm.ctpop.iW(iW %a)|%r = icmp ult iW %n, 127|ret i1 %r",
                "ret i1 true");
    }

    @Test
    void aProofForEveryWidthIsNotGivenUpForOneStep() {
        Rule zero = fewOnes("%c = icmp eq iW %C1, 0|assume %c");
        Rule positive = fewOnes("%c = icmp sge iW %C1, 0|assume %c");
        Rule any = fewOnes("");
        assertThat(search.provesInPlaceOf(any, zero)).isFalse();
        assertThat(search.provesInPlaceOf(any, positive)).isTrue();
    }
}
