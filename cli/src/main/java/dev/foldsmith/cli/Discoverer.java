package dev.foldsmith.cli;

import dev.foldsmith.cost.Profitability;
import dev.foldsmith.discover.Adviser;
import dev.foldsmith.discover.Discovery;
import dev.foldsmith.discover.Finding;
import dev.foldsmith.discover.Subject;
import dev.foldsmith.input.Instance;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.llm.ModelAdviser;
import dev.foldsmith.llm.ModelProposer;
import dev.foldsmith.rule.Evidence;
import dev.foldsmith.solve.Effort;
import dev.foldsmith.syntax.Printer;
import dev.foldsmith.tool.Toolchain;
import dev.foldsmith.verify.Prover;
import dev.foldsmith.verify.Verdict;
import dev.foldsmith.worker.Proposer;
import dev.foldsmith.workflow.Options;
import dev.foldsmith.workflow.Outcome;
import java.util.List;

/** Seeks one subject's target, and has Alive2 check it where that is installed. Threads may share it. */
final class Discoverer {

    private final Discovery discovery;
    private final Discovery.Plan plan;
    private final Options options;
    private final Proposer proposer;
    private final Prover prover;

    Discoverer(Toolchain tools, Prover prover, Discovery.Plan plan, Options options, Proposer proposer) {
        this.discovery = new Discovery(new Profitability(tools), prover.asking(Prover.Alive2.NOTHING));
        this.plan = plan;
        this.options = options;
        this.proposer = proposer;
        this.prover = prover;
    }

    Discovered discover(Subject subject) {
        try {
            return switch (subject.instance()) {
                case Instance.Read read ->
                    search(subject, read.pair().withTarget(read.pair().source()));
                case Instance.OfAssembly _ -> throw Refusal.unsupported(0, "comparing with a target in assembly");
                case Instance.Refused refused -> throw refused.refusal();
            };
        } catch (Refusal refusal) {
            Outcome outcome = Outcome.refused(refusal, subject.instance().source());
            return Discovered.nothing(subject, outcome.status().label(), outcome.reason(), 0, List.of());
        } catch (RuntimeException | StackOverflowError e) {
            return Discovered.nothing(subject, "unknown", "Foldsmith failed: " + e, 0, List.of());
        }
    }

    private Discovered search(Subject subject, Pair alone) {
        long start = System.nanoTime();
        ModelAdviser model = proposer instanceof ModelProposer asking ? asking.adviser(options.model()) : null;
        Finding finding = discovery.find(alone, plan, model == null ? Adviser.NONE : model);
        long millis = (System.nanoTime() - start) / 1_000_000;
        List<String> notes = model == null ? List.of() : model.notes();
        return switch (finding) {
            case Finding.Nothing nothing -> Discovered.nothing(subject, "none", nothing.reason(), millis, notes);
            case Finding.Found found -> confirm(subject, found, millis, notes);
        };
    }

    private Discovered confirm(Subject subject, Finding.Found found, long millis, List<String> notes) {
        String pair = Printer.print(found.pair());
        Verdict verdict = prover.confirm(pair, Effort.TARGET_CONFIRMATION).orElse(null);
        if (verdict != null && verdict.isRefuted()) {
            String bug = "Alive2 refutes a target that Foldsmith proved, which is a bug in Foldsmith: ";
            return Discovered.nothing(subject, "unknown", bug + verdict.describe() + "\n" + pair, millis, notes);
        }
        Evidence.Confirmation confirmation = verdict == null
                ? Evidence.Confirmation.UNCHECKED
                : verdict.holds() ? Evidence.Confirmation.CONFIRMED : Evidence.Confirmation.UNCONFIRMED;
        return new Discovered(subject, "discovered", "", found, confirmation, millis, notes);
    }
}
