package dev.foldsmith.rule;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A rule and its relatives, which are one rule to their user. Each member is an ordinary rule with its own evidence, and
 * nothing is believed of one because of another.
 *
 * @param members the rule that covers the instance, then its relatives
 */
public record Family(List<Rule> members) {
    public Family {
        members = List.copyOf(members);
        if (members.isEmpty()) {
            throw new IllegalArgumentException("a family has at least one member");
        }
    }

    public static Family of(Rule lead) {
        return new Family(List.of(lead));
    }

    public static Family of(Rule lead, List<Rule> relatives) {
        return new Family(Stream.concat(Stream.of(lead), relatives.stream()).toList());
    }

    /** Reads a rule file of any version. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Family parse(String file) {
        return RuleFile.parseFamily(file);
    }

    /** The member that covers the instance. Its id is the family's. */
    public Rule lead() {
        return members.getFirst();
    }

    public List<Rule> relatives() {
        return members.subList(1, members.size());
    }

    public Family map(UnaryOperator<Rule> change) {
        return new Family(members.stream().map(change).toList());
    }

    /** All members in infix form, as a few lines with tables of the operations in which they differ. */
    public String text() {
        return text(Collections.nCopies(members.size(), ""));
    }

    /** The same, with a remark on each member. */
    public String text(List<String> remarks) {
        return FamilyText.print(members, remarks);
    }

    /** The rule file. */
    @JsonValue
    @Override
    public String toString() {
        return RuleFile.print(this);
    }
}
