package dev.foldsmith.mine;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the source lines of a few places in a module's debug information, in one pass over its text. */
final class DebugLines {
    private static final Pattern ATTACHMENT = Pattern.compile("!dbg !(\\d+)");
    private static final Pattern NODE =
            Pattern.compile("\\s*!(\\d+) = (?:distinct )?!DI(Location|File|Subprogram|LexicalBlock\\w*)\\(");
    private static final Pattern LINE = Pattern.compile("\\bline: (\\d+)");
    private static final Pattern SCOPE = Pattern.compile("\\bscope: !(\\d+)");
    private static final Pattern FILE = Pattern.compile("\\bfile: !(\\d+)");
    private static final Pattern FILENAME = Pattern.compile("\\bfilename: \"([^\"]*)\"");

    private final Set<Integer> wanted;

    /** The node of the location of each wanted line. Nodes are named by their numbers. */
    private final Map<Integer, String> attachments = new HashMap<>();

    private final Map<String, String> locations = new HashMap<>();
    private final Map<String, String> filesOfScopes = new HashMap<>();
    private final Map<String, String> filenames = new HashMap<>();
    private int line;

    private DebugLines(Set<Integer> wanted) {
        this.wanted = wanted;
    }

    /** Each place that has a source line, with it. */
    static Map<Place, Place> locate(List<Place> places, Tree tree) {
        Map<Place, Place> located = new HashMap<>();
        places.stream().collect(groupingBy(Place::file)).forEach((file, own) -> {
            DebugLines debug = new DebugLines(own.stream().map(Place::line).collect(toSet()));
            try (Stream<String> lines = tree.lines(file)) {
                lines.forEachOrdered(debug::read);
            }
            own.forEach(place -> debug.origin(place.line())
                    .ifPresent(origin -> located.put(place, new Place(file, place.line(), place.function(), origin))));
        });
        return located;
    }

    /** LLVM prints metadata after the functions, so the wanted locations are known before they come. */
    private void read(String text) {
        if (wanted.contains(++line)) {
            field(ATTACHMENT, text).ifPresent(node -> attachments.put(line, node));
        }
        if (attachments.isEmpty()) {
            return;
        }
        Matcher node = NODE.matcher(text);
        if (node.lookingAt()) {
            switch (node.group(2)) {
                case "Location" -> {
                    if (attachments.containsValue(node.group(1))) {
                        locations.put(node.group(1), text);
                    }
                }
                case "File" -> field(FILENAME, text).ifPresent(name -> filenames.put(node.group(1), name));
                default -> field(FILE, text).ifPresent(file -> filesOfScopes.put(node.group(1), file));
            }
        }
    }

    /** Line 0 stands for code that was merged from several lines. */
    private Optional<String> origin(int irLine) {
        return Optional.ofNullable(attachments.get(irLine))
                .map(locations::get)
                .flatMap(location -> field(LINE, location)
                        .filter(number -> !number.equals("0"))
                        .flatMap(number -> field(SCOPE, location)
                                .map(filesOfScopes::get)
                                .map(filenames::get)
                                .map(name -> name + ":" + number)));
    }

    private static Optional<String> field(Pattern pattern, String text) {
        Matcher found = pattern.matcher(text);
        return found.find() ? Optional.of(found.group(1)) : Optional.empty();
    }
}
