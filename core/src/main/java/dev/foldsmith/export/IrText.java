package dev.foldsmith.export;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Functions as text with names that a reader can follow, and CHECK lines as {@code update_test_checks.py} writes them. */
final class IrText {
    static final String WEIGHTS = "!{!\"branch_weights\", i32 1, i32 99}";

    private static final Pattern DEFINITION = Pattern.compile("(?ms)^define [^\n]*?@([\\w.]+)\\(.*?^}\n");
    private static final Pattern RESULT =
            Pattern.compile("(?m)^  %(v\\d+) = (?:(?:tail )?call [^@]*@(?:llvm\\.)?(?:vector\\.)?)?(\\w*)");
    private static final Pattern LOCAL = Pattern.compile("%([\\w.]+)");
    private static final Map<String, String> SHORT = Map.of(
            "icmp",
            "cmp",
            "fcmp",
            "cmp",
            "select",
            "sel",
            "getelementptr",
            "gep",
            "shufflevector",
            "shuf",
            "extractelement",
            "ext",
            "insertelement",
            "ins",
            "extractvalue",
            "part",
            "",
            "call");

    private IrText() {}

    /** The text of each function of a module, by its name. */
    static Map<String, String> functions(String module) {
        Map<String, String> found = new LinkedHashMap<>();
        DEFINITION.matcher(module).results().forEach(each -> found.put(each.group(1), each.group()));
        return found;
    }

    /** The module with each of the printer's numbered results named after its operation. */
    static String readable(String module) {
        return DEFINITION
                .matcher(module)
                .replaceAll(each -> Matcher.quoteReplacement(renamed(each.group(), names(each.group()))));
    }

    /** A name for each result of a printed function, in order. */
    static List<String> names(String function) {
        List<String> words = RESULT.matcher(function)
                .results()
                .map(each -> SHORT.getOrDefault(each.group(2), each.group(2)))
                .toList();
        Set<String> taken =
                LOCAL.matcher(function).results().map(each -> each.group(1)).collect(Collectors.toSet());
        return IntStream.range(0, words.size())
                .mapToObj(i -> words.get(i)
                        + (Collections.frequency(words, words.get(i)) > 1
                                ? Collections.frequency(words.subList(0, i + 1), words.get(i))
                                : ""))
                .map(name -> taken.contains(name) ? name + ".v" : name)
                .toList();
    }

    static String renamed(String function, List<String> names) {
        List<String> printed =
                RESULT.matcher(function).results().map(each -> each.group(1)).toList();
        return LOCAL.matcher(function)
                .replaceAll(each -> printed.contains(each.group(1))
                        ? "%" + names.get(printed.indexOf(each.group(1)))
                        : each.group());
    }

    /** The test function, with lines that check for another's text after its first. */
    static String checked(String function, String expected) {
        Set<String> defined = new HashSet<>();
        UnaryOperator<String> captured = line -> LOCAL.matcher(line)
                .replaceAll(each -> {
                    String name = (Character.isDigit(each.group(1).charAt(0)) ? "TMP" : "")
                            + each.group(1).replace('.', '_').toUpperCase(Locale.ROOT);
                    return "[[" + name + (defined.add(name) ? ":%.*]]" : "]]");
                })
                .replace("!prof !0", "!prof [[PROF0:![0-9]+]]");
        List<String> lines = expected.lines().toList();
        int parameters = lines.getFirst().indexOf('(', lines.getFirst().indexOf('@'));
        StringBuilder checks =
                new StringBuilder("; CHECK-LABEL: " + lines.getFirst().substring(0, parameters + 1) + "\n; CHECK-SAME: "
                        + captured.apply(lines.getFirst().substring(parameters + 1)) + "\n");
        lines.subList(1, lines.size() - 1)
                .forEach(line -> checks.append("; CHECK-NEXT:  ")
                        .append(captured.apply(line))
                        .append('\n'));
        int body = function.indexOf('\n') + 1;
        return function.substring(0, body) + checks + ";\n" + function.substring(body);
    }
}
