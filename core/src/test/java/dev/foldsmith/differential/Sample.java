package dev.foldsmith.differential;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A generated pair.
 *
 * @param origin the rewrite and the mutations that made it
 * @param readsUndef whether the target uses a number that the caller may leave undef
 */
record Sample(
        int number,
        String family,
        String origin,
        Machine machine,
        List<String> declarations,
        String source,
        String target,
        boolean readsUndef) {
    /** A pair's own symbols are its functions, and those of one letter. The rest are the C library's and LLVM's. */
    private static final Pattern OWN_SYMBOL = Pattern.compile("@(src|tgt|[a-z])\\b");

    String text() {
        return module(machine, declarations, source + target);
    }

    /** The source as its own target. */
    String unchanged() {
        return module(machine, declarations, source + source.replace("@src", "@tgt"));
    }

    /** One module of pairs for one machine, in which each pair's own symbols end in its number. */
    static String together(List<Sample> samples) {
        Set<String> declarations = new LinkedHashSet<>();
        StringBuilder functions = new StringBuilder();
        for (Sample sample : samples) {
            sample.declarations.forEach(declaration -> declarations.add(sample.numbered(declaration)));
            functions.append(sample.numbered(sample.source + sample.target));
        }
        return module(samples.getFirst().machine, List.copyOf(declarations), functions.toString());
    }

    private String numbered(String text) {
        return OWN_SYMBOL.matcher(text).replaceAll(symbol -> symbol.group() + number);
    }

    private static String module(Machine machine, List<String> declarations, String functions) {
        return "target datalayout = \"" + machine.dataLayout() + "\"\n"
                + declarations.stream().map(line -> line + "\n").collect(joining())
                + functions;
    }
}
