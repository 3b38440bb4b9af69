package dev.foldsmith.cli;

import dev.foldsmith.input.Instance;
import dev.foldsmith.input.InstanceReader;
import dev.foldsmith.ir.Layout;
import dev.foldsmith.ir.Pair;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rewrite.ExpressionGraphs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A source whose target is sought. Its instance's own target is never shown to the search.
 *
 * @param occurrences how often a module has this graph, or 0 where the input named the source itself
 */
record Subject(Instance instance, int occurrences) {
    /** The sources that a file names, or else the most frequent graphs of its module. */
    static List<Subject> in(Path file, int graphs, Foldsmith app) {
        String name = file.toString();
        try {
            byte[] bytes = ModuleText.bytes(file, app);
            List<Instance> named = new InstanceReader(app.tools()).sources(name, bytes);
            boolean whole = named.isEmpty() || (named.size() == 1 && !isIntegerCode(named.getFirst()));
            List<ExpressionGraphs.Cut> cuts = whole ? ExpressionGraphs.of(ModuleText.of(bytes, app)) : List.of();
            if (cuts.isEmpty() && !named.isEmpty()) {
                return named.stream().map(instance -> new Subject(instance, 0)).toList();
            }
            app.err().printf("%s: distinct expression graphs: %d, of which %d are tried%n", name, cuts.size(), Math.min(graphs, cuts.size()));
            return cuts.stream().limit(graphs).map(cut -> of(name, cut)).toList();
        } catch (Refusal refusal) {
            return List.of(new Subject(new Instance.Refused(name, "", refusal), 0));
        } catch (IOException e) {
            return List.of(new Subject(new Instance.Refused(name, "", Refusal.malformed(0, "cannot read " + Failure.describe(e))), 0));
        }
    }

    /** The integer instances of a file, with their reported targets. */
    static List<Subject> reportedIn(Path file, Foldsmith app) throws IOException {
        return new InstanceReader(app.tools()).read(file.toString(), Sources.read(file, app.in(), InstanceReader.MAX_BYTES)).stream()
                .filter(Subject::isIntegerCode)
                .map(instance -> new Subject(instance, 0))
                .toList();
    }

    private static boolean isIntegerCode(Instance instance) {
        return instance instanceof Instance.Read read && read.pair().domain() == Pair.Domain.INTEGER;
    }

    private static Subject of(String module, ExpressionGraphs.Cut cut) {
        return new Subject(new Instance.Read(module, "_line" + cut.line(), new Pair(cut.graph(), cut.graph(), Layout.DEFAULT)), cut.occurrences());
    }
}
