package dev.foldsmith.rewrite;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.IrFile;
import dev.foldsmith.ir.Claim;
import dev.foldsmith.ir.Function;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Rule;
import dev.foldsmith.syntax.Declarations;
import dev.foldsmith.syntax.FunctionParser;
import dev.foldsmith.syntax.PairParser;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.ChildProcess;
import dev.foldsmith.tool.Tool;
import dev.foldsmith.tool.Toolchain;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Applies a rule to one function, and has LLVM and the verifier check whatever comes out. */
record Applying(Rule rule, String before, Rewritten result) {
    private static final Toolchain TOOLS = Toolchain.discover();
    private static final String CALLEES = "declare void @use(i8)\ndeclare void @other()\n";

    static Applying to(Rule rule, String signature, String body) {
        return module(rule, Rules.function("f", signature, body) + CALLEES);
    }

    static Applying module(Rule rule, String module) {
        return new Applying(rule, module, Rewritten.by(new Rewriter(List.of(rule), Rules.VERIFIER), module));
    }

    void doesNotFire() {
        assertThat(result.module()).isEqualTo(before);
        assertThat(result.rewrites()).isEmpty();
        assertValid();
    }

    /** The function's body afterwards, in the short form, with every new name written as {@code %_}. */
    void gives(String body) {
        assertThat(shortBody(result.module())).isEqualTo(body);
        fires();
    }

    /** The names of new values may differ. */
    void gives(IrFile.Definition after) {
        gives(shortBody(after.module()));
    }

    private static String shortBody(String module) {
        return module.substring(module.indexOf("{\n") + 2, module.indexOf("\n}"))
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .collect(joining("|"))
                .replaceAll("fs\\d+", "_")
                .replaceAll("call void @llvm.assume\\(i1 (%\\w+)\\)", "assume $1");
    }

    void fires() {
        assertThat(result.rewrites()).isNotEmpty();
        assertValid();
        parsed(before).ifPresent(source -> {
            Pair pair = PairParser.pair(
                    source, parsed(result.module()).orElseThrow(), rule.pair().layout(), 0);
            Rules.assertProved(Claim.of(pair), result.module());
        });
    }

    /** Where the function can be held in memory, the rule does the same to it there as to its printed text. */
    void agreesInMemory() {
        Layout layout = rule.pair().layout();
        parsed(before).ifPresent(source -> {
            Rewritten printed = module(
                            rule, new Printer(layout).add("f", source).toString())
                    .result();
            Optional<Function> expected =
                    parsed(printed.module()).filter(_ -> !printed.rewrites().isEmpty());
            assertThat(Coverage.rewrite(rule, new Pair(source, source, layout), Rules.VERIFIER)
                            .map(Applying::lines))
                    .isEqualTo(expected.map(Applying::lines));
        });
    }

    /** Without names, and in no order of blocks. */
    private static List<String> lines(Function function) {
        String text = new Printer(Layout.DEFAULT).add("f", function).toString();
        return text.replaceAll("(%v|%?bb|%arg)\\d+", "_").lines().sorted().toList();
    }

    private void assertValid() {
        ChildProcess.Result checked = ChildProcess.run(
                TOOLS.find(Tool.OPT).orElseThrow(), List.of("-disable-output"), result.module(), Duration.ofMinutes(1));
        assertThat(checked.errors()).as(result.module()).isEmpty();
    }

    /** Empty for a function with a loop or an opaque instruction. */
    private static Optional<Function> parsed(String text) {
        try {
            Declarations module = Declarations.of(text);
            return Optional.of(FunctionParser.parse(module.definitions().getFirst(), module));
        } catch (Refusal _) {
            return Optional.empty();
        }
    }
}
