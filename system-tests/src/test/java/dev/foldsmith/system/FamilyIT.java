package dev.foldsmith.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.model.Filters;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.contracts.Result;
import dev.foldsmith.contracts.Submission;
import dev.foldsmith.contracts.Topic;
import dev.foldsmith.rule.Family;
import dev.foldsmith.rule.Rule;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A family is one event and one document, through reuse, new proofs and retractions. */
@ExtendWith(SharedDeployment.class)
class FamilyIT {
    private static final Submission.Choices ALONE = Instances.choices("builtin", true);
    private static final Submission.Choices WHOLE = ALONE.withFamily(true);

    /** {@code bitreverse(bitreverse(x) op 12) => x op bitreverse(12)} has a member for each of and, or and xor. */
    private static String reversed(String op) {
        String reverse = "call i16 @llvm.bitreverse.i16(i16 %s)";
        return Instances.pair(
                16,
                "%%a = %s\n %%b = %s i16 %%a, 12\n %%r = %s"
                        .formatted(reverse.formatted("%x"), op, reverse.formatted("%b")),
                "%%r = %s i16 %%x, 12288".formatted(op));
    }

    private static List<String> ids(ProvedRule rule) {
        List<String> ids =
                Family.parse(rule.file()).members().stream().map(Rule::id).toList();
        assertThat(rule.relatives()).map(ProvedRule::id).isEqualTo(ids.subList(1, ids.size()));
        return ids;
    }

    @Test
    void aFamilyIsStoredReusedProvedAgainAndRetractedByItsMembers(Deployment system) throws IOException {
        String id = system.topics.answer(reversed("and"), ALONE).result().rule().id();
        assertThat(system.topics.revision(id, 1).rule().file()).startsWith("; foldsmith-rule: 1");

        OutcomeEvent sought = system.topics.answer(reversed("and"), WHOLE);
        assertThat(sought.result().reused())
                .as("its relatives were never sought")
                .isFalse();
        List<String> members = ids(system.topics.revision(id, 2).rule());
        assertThat(members).hasSize(3).isEqualTo(ids(sought.result().rule()));

        Result relative = system.topics.answer(reversed("xor"), WHOLE).result();
        assertThat(relative.reused()).isTrue();
        assertThat(relative.rule().id()).isEqualTo(id);
        assertThat(relative.notes()).anyMatch(note -> note.contains(members.get(2)));

        Submission.Choices counted =
                new Submission.Choices(null, "builtin", null, "ir", null, null, null, true).withFamily(true);
        system.topics.answer(reversed("and"), counted);
        system.collection("shapes")
                .deleteMany(Filters.and(Filters.regex("policy", "/IR/"), Filters.eq("member", members.get(1))));
        assertThat(system.topics.answer(reversed("xor"), counted).result())
                .as("reused under a policy that one member has not met")
                .satisfies(result -> assertThat(ids(result.rule())).containsExactly(id, members.get(2)))
                .matches(Result::reused);

        assertThat(system.api().get("/api/exports/alive2?rule={id}", id).asString())
                .contains(" and ", " or ", " xor ");

        system.outdate(id);
        ProvedRule renewed = system.topics.revision(id, 3).rule();
        assertThat(ids(renewed)).isEqualTo(members);
        assertThat(renewed.relatives())
                .allMatch(member -> !member.widths().isEmpty() && member.costs() != null && member.relation() != null);

        String dropped = members.get(1);
        RetractionIT.retract(system, dropped, "not wanted").then().statusCode(200);
        assertThat(system.topics.revision(dropped, 1).retraction()).isEqualTo("not wanted");
        assertThat(ids(system.topics.revision(id, 4).rule())).containsExactly(id, members.get(2));
        assertThat(ids(RetractionIT.result(system, sought.job()).rule())).doesNotContain(dropped);
        Submission.Choices afresh = Instances.FRESH.withFamily(true);
        assertThat(ids(system.topics.answer(reversed("xor"), afresh).result().rule()))
                .containsExactly(members.get(2), id);

        RetractionIT.retract(system, id, "nor this");
        assertThat(Family.parse(system.topics.revision(id, 5).rule().file()).members())
                .allMatch(member -> member.evidence().proved().isEmpty());
        Deployment.eventually()
                .until(() -> system.topics.revisions(members.get(2)).stream()
                        .anyMatch(event -> "nor this".equals(event.retraction())));
        Contract.assertSchema(Topic.GENERALIZED_RULES, system.topics.records(Topic.GENERALIZED_RULES));
    }
}
