package dev.foldsmith.asm.pattern;

import dev.foldsmith.asm.isa.InstructionSet;
import dev.foldsmith.asm.isa.Places;
import dev.foldsmith.asm.isa.Register;
import dev.foldsmith.ir.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads and prints lists of registers, parts of them, and flags. */
public final class PlaceNames {
    private static final Pattern PART = Pattern.compile("(\\S+)\\[(\\d{1,3})\\.\\.(\\d{1,3})]");
    /** A comma outside an operand's brackets. */
    private static final Pattern SEPARATOR = Pattern.compile(",(?![^(\\[]*[)\\]])");

    private PlaceNames() {}

    public static List<String> items(String list) {
        return SEPARATOR
                .splitAsStream(list)
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** The places of a list such as {@code eax, xmm0[64..127], cf}, in which blanks may stand for commas. */
    public static Places read(InstructionSet isa, String list, int line) {
        return items(list.replaceAll("\\s+", ",")).stream()
                .map(item -> one(isa, item)
                        .orElseThrow(() ->
                                Refusal.malformed(line, "'" + item + "' is no register or flag of " + isa.name())))
                .reduce(Places.NONE, Places::or);
    }

    static Optional<Places> one(InstructionSet isa, String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        Matcher part = PART.matcher(name);
        if (part.matches()) {
            int from = Integer.parseInt(part.group(2));
            int to = Integer.parseInt(part.group(3)) + 1;
            return isa.register(part.group(1))
                    .map(InstructionSet.Named::register)
                    .filter(register -> from % Byte.SIZE == 0
                            && to % Byte.SIZE == 0
                            && from < to
                            && to <= register.bytes() * Byte.SIZE)
                    .map(register -> register.places(from / Byte.SIZE, to / Byte.SIZE));
        } else if (isa.flags().contains(lower)) {
            return Optional.of(Places.flag(isa.flags().indexOf(lower)));
        }
        return switch (lower) {
            case "none" -> Optional.of(Places.NONE);
            case "flags", "eflags", "rflags", "nzcv" -> Optional.of(Places.FLAGS);
            default -> isa.register(name).map(InstructionSet.Named::places);
        };
    }

    public static List<String> print(InstructionSet isa, Places places) {
        List<String> names = new ArrayList<>();
        for (Register register : places.registers()) {
            for (int from = 0; from < register.bytes(); from++) {
                int to = from;
                while (to < register.bytes() && places.meets(register.places(to, to + 1))) {
                    to++;
                }
                if (to > from) {
                    names.add(isa.name(register)
                            + (to - from == register.bytes()
                                    ? ""
                                    : "[" + from * Byte.SIZE + ".." + (to * Byte.SIZE - 1) + "]"));
                }
                from = to;
            }
        }
        List<String> flags = isa.flags().stream()
                .filter(flag -> places.meets(Places.flag(isa.flags().indexOf(flag))))
                .toList();
        names.addAll(flags.equals(isa.flags()) ? List.of("flags") : flags);
        return names;
    }

    /** A word of the state: a general register, a lane of a vector one, or a flag. */
    public static String word(InstructionSet isa, int word) {
        Places bytes = IntStream.range(0, Long.BYTES)
                .mapToObj(index -> Places.ofByte(word, index))
                .reduce(Places.NONE, Places::or);
        return print(isa, bytes).getFirst();
    }
}
