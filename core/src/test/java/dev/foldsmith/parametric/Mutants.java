package dev.foldsmith.parametric;

import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Rule;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Changes the text of a rule a little. Most changes make it false, and some only at a large or an odd width. */
final class Mutants {
    /** The widths at which a planted fault shows. */
    static final List<Integer> PLANTED = List.of(5, 13, 65, 127, 256);

    private static final Pattern RETURN = Pattern.compile("(?s)(@tgt.*)  ret (i\\w+) (\\S+)\n");
    private static final Pattern WIDTH = Pattern.compile("\\biW\\d?\\b");

    private static final List<Edit> EDITS = List.of(
            new Edit(
                    "(?<== )(add|sub|mul|and|or|xor|shl|lshr|ashr)( nuw| nsw| exact| disjoint)*",
                    "add|sub|mul|and|or|xor|shl|lshr|ashr"),
            new Edit("\\b[us](div|rem)\\b", "udiv|sdiv|urem|srem"),
            new Edit("(?<= )(eq|ne|[us][lg][te])(?= )", "eq|ne|ult|ule|ugt|uge|slt|sle|sgt|sge"),
            new Edit("\\b[zs]ext\\b", "zext|sext|zext nneg"),
            new Edit("(?<=llvm\\.)[us]m(in|ax)", "umin|umax|smin|smax|uadd.sat|usub.sat|sadd.sat|ssub.sat"),
            new Edit("(?<=llvm\\.)(ct[lt]z|abs)", "ctlz|cttz|abs"),
            new Edit("(?<=llvm\\.)fsh[lr]", "fshl|fshr"),
            new Edit(" (nuw|nsw|exact|disjoint|nneg|samesign)", ""),
            new Edit("(?<== )(add|sub|mul|shl)\\b", "$0 nuw|$0 nsw"),
            new Edit("(?<== )([la]shr|[us]div)\\b", "$0 exact"),
            new Edit("\\b(true|false)\\b", "true|false"),
            new Edit("(?<=, )-?\\d+(?=\n)", "0|1|-1|2|3|63|64|255"),
            new Edit("(?<=, )%\\w+(?=\n)", "0|1|-1|%x|%y|%C1|%C2"),
            new Edit("\\b(width|smin|smax)(\\(iW\\d?\\))", "width$2|smin$2|smax$2|64|128"),
            new Edit("(%\\w+), (%\\w+)(?=\n)", "$2, $1"),
            new Edit("  call void @llvm.assume.*\n", ""),
            new Edit(
                    "; widths:.*\n|(?<=foldsmith-rule: 1\n)",
                    "|; widths: W >= 2\n|; widths: W <= 2\n|; widths: W %= 8\n"));

    /** The replacements are separated by bars. */
    private record Edit(String pattern, String replacements) {}

    private Mutants() {}

    /** The rule after one or two changes, where it is still a rule and another. */
    static Optional<Rule> of(String text, Random random) {
        String changed = random.nextInt(5) == 0 ? planted(text, random) : edited(text, random);
        changed = random.nextInt(3) == 0 ? edited(changed, random) : changed;
        try {
            return changed.equals(text) ? Optional.empty() : Optional.of(Rule.parse(changed));
        } catch (Refusal _) {
            return Optional.empty();
        }
    }

    private static String edited(String text, Random random) {
        while (true) {
            Edit edit = pick(EDITS, random);
            Matcher matcher = Pattern.compile(edit.pattern).matcher(text);
            List<MatchResult> places = matcher.results().toList();
            if (!places.isEmpty() && matcher.find(pick(places, random).start())) {
                StringBuilder changed = new StringBuilder();
                matcher.appendReplacement(changed, pick(List.of(edit.replacements.split("\\|", -1)), random));
                return matcher.appendTail(changed).toString();
            }
        }
    }

    /** The target is poison at one width, from one width on, or at the odd ones from there. */
    private static String planted(String text, Random random) {
        List<String> variables =
                WIDTH.matcher(text).results().map(MatchResult::group).distinct().toList();
        if (variables.isEmpty()) {
            return text;
        }
        String width = "i16 width(" + pick(variables, random) + ")";
        String fault = """
                  %%at = icmp %s %s, %d
                  %%odd = trunc %s to i1
                  %%fault = and i1 %%at, %s
                  %%planted = select i1 %%fault, $2 poison, $2 $3
                  ret $2 %%planted
                """.formatted(
                        random.nextBoolean() ? "eq" : "uge",
                        width,
                        pick(PLANTED, random),
                        width,
                        random.nextBoolean() ? "%odd" : "true");
        return RETURN.matcher(text).replaceFirst("$1" + fault);
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
