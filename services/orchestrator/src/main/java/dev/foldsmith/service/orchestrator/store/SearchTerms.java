package dev.foldsmith.service.orchestrator.store;

import com.mongodb.client.model.Filters;
import dev.foldsmith.contracts.ProvedRule;
import dev.foldsmith.ir.Refusal;
import dev.foldsmith.rule.Family;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.bson.Document;
import org.bson.conversions.Bson;

/** What a stored rule is found by, beside its text: the words of its IR, and every domain that it uses. */
final class SearchTerms {
    static final String WORDS = "words";
    static final String DOMAINS = "domains";
    /** Comments and the names of values say nothing of what a rule does. */
    private static final Pattern NOISE = Pattern.compile("(?m);.*$|%[\\w.]+|\\bdefine\\b|@(src|tgt|pre)\\b");

    private static final Pattern WORD = Pattern.compile("[a-z]\\w*");

    private SearchTerms() {}

    /** The fields of the rule's document. */
    static Document of(ProvedRule rule) {
        List<String> words = WORD.matcher(
                        NOISE.matcher(rule.file()).replaceAll("").toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
        return new Document(WORDS, words).append(DOMAINS, domains(rule));
    }

    private static List<String> domains(ProvedRule rule) {
        try {
            return Family.parse(rule.file()).lead().atInstance().pair().domains().stream()
                    .map(domain -> domain.name().toLowerCase(Locale.ROOT))
                    .toList();
        } catch (Refusal _) {
            return List.of(rule.domain());
        }
    }

    /** Each word of a query must be in a rule's text, or be a word of its IR, or start its id. */
    static List<Bson> matching(String query) {
        return Pattern.compile("\\s+")
                .splitAsStream(query.strip().toLowerCase(Locale.ROOT))
                .map(word -> Filters.or(
                        Database.containing("text", word),
                        Filters.all(WORDS, word.replaceFirst("^@", "").split("\\.", -1)),
                        word.matches("[0-9a-f]{6,}") ? Filters.regex(Database.ID, "^" + word) : Filters.eq(word)))
                .toList();
    }
}
