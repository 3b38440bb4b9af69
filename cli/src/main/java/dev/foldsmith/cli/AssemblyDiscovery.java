package dev.foldsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.asm.pattern.Listing;
import dev.foldsmith.asm.pattern.PeepholePrinter;
import dev.foldsmith.asm.pattern.PeepholeReader;
import dev.foldsmith.asm.stoke.MachineSearch;
import dev.foldsmith.cost.CostOptions;
import dev.foldsmith.cost.Profitability;
import dev.foldsmith.input.Instance;
import dev.foldsmith.input.InstanceReader;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.workflow.Outcome;
import dev.foldsmith.workflow.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Seeks a cheaper target for the source in a file of assembly. Threads may share it. */
record AssemblyDiscovery(Foldsmith app, Profitability prices, CostOptions cost, long millis) {
    /** The status is as for IR. */
    record Report(String source, String status, String reason, MachineSearch.@Nullable Found found, long millis) {
        Optional<Instance> instance() {
            return Optional.ofNullable(found)
                    .map(each -> new Instance.OfAssembly(source, "", new PeepholePrinter(each.pair()).pair()));
        }

        String json() {
            return JsonLine.of(source, "", json -> {
                json.writeStringField("status", status);
                json.writeNumberField("millis", millis);
                JsonLine.writeUnlessEmpty(json, "reason", reason);
                if (found != null) {
                    json.writeStringField("pair", new PeepholePrinter(found.pair()).pair());
                    json.writeStringField("method", "stochastic");
                    OutcomeJson.cost(json, found.pricing());
                }
            });
        }

        /** A pair that the other commands read. */
        String text() {
            String title = (found == null ? "#" : found.pair().isa().comment()) + " "
                    + source.replaceAll("\\p{Cc}", "?") + ": ";
            return found == null
                    ? OutcomeText.printable(title + reason + "\n")
                    : title + Discovered.describe(found.pricing().before()) + " => "
                            + Discovered.describe(found.pricing().after()) + "\n"
                            + new PeepholePrinter(found.pair()).pair() + "\n";
        }
    }

    Report discover(Path file) {
        long start = System.nanoTime();
        try {
            byte[] bytes = Sources.read(file, app.in(), InstanceReader.MAX_BYTES);
            if (bytes.length > InstanceReader.MAX_BYTES) {
                throw Refusal.unsupported(0, "an input of more than " + InstanceReader.MAX_BYTES + " bytes");
            }
            PeepholeReader reader = new PeepholeReader(Listing.of(new String(bytes, UTF_8)));
            MachineSearch.Found found = MachineSearch.run(reader.source(), prices, cost, millis, reader.goal())
                    .orElse(null);
            return new Report(
                    file.toString(),
                    found == null ? "none" : "discovered",
                    found == null ? "no cheaper target was found" : "",
                    found,
                    (System.nanoTime() - start) / 1_000_000);
        } catch (Refusal refusal) {
            Outcome outcome = Outcome.refused(refusal, file.toString());
            return new Report(file.toString(), outcome.status().label(), outcome.reason(), null, 0);
        } catch (IOException e) {
            return new Report(file.toString(), Status.MALFORMED.label(), "cannot read " + Failure.describe(e), null, 0);
        }
    }
}
