package dev.foldsmith.asm.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.foldsmith.asm.apply.AssemblyRewriter;
import dev.foldsmith.asm.pattern.Peephole;
import dev.foldsmith.asm.pattern.PeepholeReader;
import dev.foldsmith.asm.table.Programs;
import dev.foldsmith.asm.table.X86;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.MachineRule;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The rules of the examples, on small functions and on a matrix multiplication. */
class RewritingTest {
    private static final Path EXAMPLES = Path.of("../examples/assembly");
    /** Multiplies two 16 by 16 matrices from its input, and prints the product. */
    private static final String DRIVER = """
            .text
            .globl _start
            _start: xorl %eax, %eax; xorl %edi, %edi; movl $a, %esi; movl $4096, %edx; syscall
            movl $c, %edi; movl $a, %esi; movl $a+2048, %edx; movl $16, %ecx; call matmul
            movl $1, %eax; movl $1, %edi; movl $c, %esi; movl $2048, %edx; syscall
            movl $60, %eax; xorl %edi, %edi; syscall
            .bss
            a: .zero 4096
            c: .zero 2048
            """;

    private static final List<Peephole> RULES = new ArrayList<>();

    @BeforeAll
    static void generalizeTheExamples() throws IOException {
        try (Stream<Path> patterns = Files.list(EXAMPLES.resolve("lccc"))) {
            for (Path file : Stream.concat(patterns.sorted(), Stream.of(EXAMPLES.resolve("shifted-operand.s")))
                    .toList()) {
                MachineRule rule = Cases.generalize(Files.readString(file)).machineRule();
                assertThat(rule).as("the rule of %s", file).isNotNull().matches(MachineRule::general);
                RULES.add(PeepholeReader.read(rule.file()));
            }
        }
    }

    @TestFactory
    Stream<DynamicTest> sites() throws IOException {
        return Cases.in("sites", (expected, text) -> check(expected, RULES, text));
    }

    /** Each case has a rule of its own before a line of dashes. */
    @TestFactory
    Stream<DynamicTest> sitesOfOtherRules() throws IOException {
        return Cases.in("rule-sites", (expected, text) -> {
            String[] parts = text.split("---\n", 2);
            Peephole rule = PeepholeReader.read("# " + MachineRule.HEADER + " 1\n" + parts[0]);
            check(expected, List.of(rule), parts[1]);
        });
    }

    private static void check(String expected, List<Peephole> rules, String text) {
        String verb = expected.substring(0, expected.indexOf(':'));
        if (verb.equals("refused")) {
            assertThatThrownBy(() -> AssemblyRewriter.apply(rules, text))
                    .isInstanceOfSatisfying(
                            Refusal.class,
                            refusal -> assertThat(refusal.reason())
                                    .contains(expected.substring(verb.length() + 1)
                                            .strip()));
        } else {
            String rewritten = AssemblyRewriter.apply(rules, text);
            assertThat(rewritten.equals(text) ? "stays" : "fires").as(rewritten).isEqualTo(verb);
        }
    }

    @Test
    void aWrongRuleRewritesNothing() {
        Peephole wrong = PeepholeReader.read("# foldsmith-asm-rule: 1\nsrc: movl %rAd, %rAd\ntgt:\n");
        String text = "f: movl %eax, %eax\nret\n";
        assertThat(AssemblyRewriter.apply(List.of(wrong), text)).isEqualTo(text);
    }

    @Test
    void otherTextStays() {
        assertThat(AssemblyRewriter.apply(
                        RULES, "f:\r\n\tmovq %xmm0, %rcx\r\n\tmovq %rcx, (%rdi) # x\r\n\tret\r\n.string \"a;#b\""))
                .isEqualTo("f:\r\n\tmovsd %xmm0, (%rdi) # x\r\n\tret\r\n.string \"a;#b\"");
    }

    @Test
    void theMatrixMultiplicationShrinksAndPrintsTheSame(@TempDir Path folder) throws Exception {
        String before = Files.readString(EXAMPLES.resolve("programs/matmul.s"));
        String after = AssemblyRewriter.apply(RULES, before);
        assertThat(List.of(innerLoop(before), innerLoop(after))).as(after).containsExactly(32L, 17L);

        ByteBuffer matrices = ByteBuffer.allocate(4096).order(java.nio.ByteOrder.LITTLE_ENDIAN);
        new SplittableRandom(1)
                .doubles(512)
                .forEach(value -> matrices.putLong(Double.doubleToLongBits(value) | (value < 0.02 ? 0x7FFL << 52 : 0)));
        Path input = Files.write(folder.resolve("in"), matrices.array());
        byte[] product = Programs.run(X86.SET, Programs.link(X86.SET, before + DRIVER, folder), input);
        assertThat(product).hasSize(2048).isNotEqualTo(new byte[2048]);
        assertThat(Programs.run(X86.SET, Programs.link(X86.SET, after + DRIVER, folder), input))
                .isEqualTo(product);
    }

    private static long innerLoop(String text) {
        return text.substring(text.indexOf(".Lelement:"), text.indexOf("jl .Lelement"))
                        .lines()
                        .count()
                - 1;
    }
}
