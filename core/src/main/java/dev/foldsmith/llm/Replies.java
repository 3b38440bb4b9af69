package dev.foldsmith.llm;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.rule.WidthCondition;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the answer out of a reply's reasoning, prose and fences. Where a reply has several, its last one counts. */
final class Replies {
    private static final Pattern DEFINE = Pattern.compile("define\\s[^@]*(@(src|tgt)[\\w.]*)\\s*\\(");
    private static final Pattern DECLARATION = Pattern.compile(
            "declare\\s[^@]*@[^\\s(]+\\(.*|@\\S+ = .*\\b(global|constant)\\b.*|target datalayout = .*|attributes #.*");
    private static final Pattern SOURCE = Pattern.compile("(?m)^(?=\\h*define\\s[^@\\n]*@src)");
    private static final Pattern PREDICATE = Pattern.compile("(?i)widths:(.*)");

    private Replies() {}

    /** The functions {@code @src} and {@code @tgt} and their declarations, without comments. */
    static Optional<String> pair(String reply) {
        Map<String, String> functions = new TreeMap<>();
        Set<String> declarations = new LinkedHashSet<>();
        StringBuilder open = new StringBuilder();
        String name = "";
        for (String written : answer(reply)) {
            String line = written.replaceFirst(";.*", "").strip();
            Matcher define = DEFINE.matcher(line);
            if (define.lookingAt()) {
                name = define.group(2);
                open = new StringBuilder(line).replace(define.start(1), define.end(1), "@" + name);
            } else if (name.isEmpty()) {
                if (DECLARATION.matcher(line).matches()) {
                    declarations.add(line);
                }
            } else if (line.startsWith("}")) {
                functions.put(name, open + "\n}\n");
                name = "";
            } else if (!line.isEmpty()) {
                open.append("\n  ").append(line);
            }
        }
        return functions.isEmpty()
                ? Optional.empty()
                : Optional.of(String.join("\n", functions.values())
                        + declarations.stream().map(line -> "\n" + line).collect(joining()));
    }

    /** Each such pair, where a reply may have several. */
    static List<String> pairs(String reply) {
        return SOURCE.splitAsStream(String.join("\n", answer(reply)))
                .flatMap(part -> pair(part).stream())
                .toList();
    }

    /** What follows the last {@code widths:}, as {@link WidthCondition#parse} takes it. */
    static Optional<String> predicate(String reply) {
        return answer(reply).reversed().stream()
                .map(PREDICATE::matcher)
                .filter(Matcher::find)
                .map(found ->
                        found.group(1).replaceAll("^[\\s`*]+|[`.]|\\*+$", "").strip())
                .findFirst();
    }

    /** Whether the reply ends by saying that it has nothing to offer. */
    static boolean declines(String reply) {
        return answer(reply).reversed().stream()
                .map(line -> line.replaceAll("\\W", ""))
                .filter(line -> !line.isEmpty())
                .findFirst()
                .filter("NONE"::equalsIgnoreCase)
                .isPresent();
    }

    /** The lines after the reasoning. Some servers leave out its opening tag, and a cut-off reply its closing one. */
    private static List<String> answer(String reply) {
        String[] parts = reply.split("</think>", -1);
        return parts[parts.length - 1].split("<think>", -1)[0].lines().toList();
    }
}
