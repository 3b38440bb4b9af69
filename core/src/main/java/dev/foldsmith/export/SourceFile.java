package dev.foldsmith.export;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.tool.Toolchain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One of LLVM's source files, and what a patch adds to it. Places are found by the layout that clang-format gives. */
final class SourceFile {
    private static final Pattern PARAMETER = Pattern.compile("(\\w+) &(\\w+)[,)]");
    private static final Pattern GIVES_UP = Pattern.compile(" +return (.*\\bnullptr\\b|fold|simplify).*");

    private static final int CASE_INDENT = 4;

    private final String path;
    private final List<String> lines;
    private final String lineEnd;
    private final Map<Integer, List<String>> added = new TreeMap<>();

    SourceFile(String path, String text) {
        this.path = path;
        this.lines = List.of(text.split("\n"));
        this.lineEnd = !lines.isEmpty() && lines.getFirst().endsWith("\r") ? "\r" : "";
    }

    private String line(int index) {
        return lines.get(index).stripTrailing();
    }

    private int find(int from, Predicate<String> test, String what) {
        return IntStream.range(from, lines.size())
                .filter(i -> test.test(line(i)))
                .findFirst()
                .orElseThrow(
                        () -> Refusal.cannot(0, path + " has no " + what + ", as LLVM " + Toolchain.LLVM + " does"));
    }

    /** The first line of a function's definition. A declaration ends in a semicolon before any brace. */
    private int start(Visitor visitor) {
        for (int from = 0; ; ) {
            int start = find(
                    from,
                    line -> line.matches("((static Value|Instruction) \\*)?" + visitor.function() + "\\(.*"),
                    visitor.function());
            from = find(start, line -> line.endsWith(";") || line.endsWith("{"), visitor.function());
            if (line(from++).endsWith("{")) {
                return start;
            }
        }
    }

    /** The visitor's instruction: its class, then its name. */
    List<String> parameter(Visitor visitor) {
        Matcher found = PARAMETER.matcher(line(
                find(start(visitor), line -> PARAMETER.matcher(line).find(), "parameter of " + visitor.function())));
        return found.results()
                .findFirst()
                .map(each -> List.of(each.group(1), each.group(2)))
                .orElseThrow();
    }

    private int aboveComments(int index) {
        return index > 0 && line(index - 1).strip().startsWith("//") ? aboveComments(index - 1) : index;
    }

    /** The line above the first of the visitors. */
    int above(List<Visitor> visitors) {
        int first = visitors.stream().mapToInt(this::start).min().orElseThrow();
        return aboveComments(line(first).contains(" *") || !line(first - 1).endsWith("*") ? first : first - 1);
    }

    /** The line at which the visitor has tried all that it knows. */
    int end(Visitor visitor) {
        int start = start(visitor);
        int close = find(start, "}"::equals, "end of " + visitor.function());
        int last = IntStream.range(start, close)
                .filter(i -> visitor.givesUpEarly()
                        ? line(i).matches("    return (nullptr|MadeChange .*);")
                                && line(i - 1).startsWith("  if (")
                        : line(i).startsWith("  return "))
                .max()
                .orElse(close);
        if (last == close) {
            throw Refusal.cannot(0, visitor.function() + " in " + path + " does not end as in LLVM " + Toolchain.LLVM);
        }
        if (!visitor.givesUpEarly()) {
            return aboveComments(last);
        }
        return IntStream.range(start, last)
                        .filter(i -> line(i).isEmpty() && line(i + 1).matches("  \\S.*"))
                        .max()
                        .orElse(start)
                + 1;
    }

    /** The last line that a pattern is sure to reach: before the first paragraph that may give up on it. */
    int lastReached(Caller caller) {
        String name = caller.function().function();
        int body = find(start(caller.function()), line -> line.endsWith("{"), name) + 1;
        int exit = IntStream.range(body, find(body, "}"::equals, "end of " + name))
                .filter(i -> GIVES_UP.matcher(line(i)).matches()
                        && caller.passed().stream().noneMatch(line(i - 1)::contains))
                .findFirst()
                .orElseThrow(
                        () -> Refusal.cannot(0, name + " in " + path + " does not end as in LLVM " + Toolchain.LLVM));
        if (line(exit).startsWith("  return ")) {
            return aboveComments(exit);
        }
        return IntStream.range(body, exit)
                .filter(i -> line(i).matches("  (?!case |default:|else)[\\w{].*"))
                .map(this::aboveComments)
                .filter(i -> line(i - 1).isEmpty())
                .max()
                .orElse(body);
    }

    /** The {@code break} that ends a case of the visitor's switch. Empty where there is none, or control may leave sooner. */
    OptionalInt endOfCase(Visitor visitor, String label) {
        int end = end(visitor);
        int first = IntStream.range(start(visitor), end)
                .filter(i -> line(i).startsWith("  case " + label + ":"))
                .findFirst()
                .orElse(end);
        return IntStream.range(first, end)
                .filter(i -> line(i).matches(" {4}return .*")
                        || (line(i).matches(" +(break|return nullptr);") && !isEnclosed(i)))
                .limit(1)
                .filter(i -> line(i).equals("    break;"))
                .findFirst();
    }

    /** Whether a line of a case lies in a loop, a lambda or a switch of its own. */
    private boolean isEnclosed(int index) {
        int depth = line(index).length() - line(index).stripLeading().length();
        if (depth <= CASE_INDENT) {
            return false;
        }
        int outer = index;
        while (!line(outer).matches(" {0," + (depth - 1) + "}\\S.*")) {
            outer--;
        }
        return line(outer).matches(" +(for|while|switch|case|default|auto)\\b.*") || isEnclosed(outer);
    }

    /** In InstCombine's header, a line between two private folds that no comment is about. */
    int declarations() {
        Predicate<String> declares = line -> line.matches("  (Value|Instruction) \\*fold\\w+\\(.*\\);");
        for (int at = find(0, "private:"::equals, "private section"); ; at++) {
            at = find(at, declares, "declaration of a fold");
            if (declares.test(line(at - 1))) {
                return at + 1;
            }
        }
    }

    boolean startsParagraph(int index) {
        return index == 0 || line(index - 1).isEmpty() || line(index - 1).endsWith("{");
    }

    void insert(int index, String text) {
        added.computeIfAbsent(index, _ -> new ArrayList<>())
                .addAll(text.lines().map(line -> line + lineEnd).toList());
    }

    void include(String header) {
        String directive = "#include \"" + header + "\"";
        if (lines.stream().noneMatch(line -> line.startsWith(directive))
                && added.values().stream().noneMatch(each -> each.contains(directive + lineEnd))) {
            insert(
                    find(
                            0,
                            line -> line.startsWith("#include \"llvm/")
                                    && line.compareTo(directive) > 0
                                    && !line.contains("InstructionSimplify"),
                            "place for " + header),
                    directive);
        }
    }

    String diff() {
        List<String> changed = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            changed.addAll(added.getOrDefault(i, List.of()));
            changed.add(lines.get(i));
        }
        return diff(path, lines, changed);
    }

    /** A unified diff as git writes one. A file that has no lines before is new. */
    static String diff(String path, List<String> before, List<String> after) {
        List<String> hunks = UnifiedDiffUtils.generateUnifiedDiff(
                before.isEmpty() ? null : "a/" + path, "b/" + path, before, DiffUtils.diff(before, after), 3);
        return hunks.isEmpty()
                ? ""
                : "diff --git a/" + path + " b/" + path + "\n" + (before.isEmpty() ? "new file mode 100644\n" : "")
                        + String.join("\n", hunks) + "\n";
    }
}
