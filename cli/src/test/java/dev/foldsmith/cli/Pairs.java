package dev.foldsmith.cli;

/** Small instances over one {@code i16} input {@code %x}. */
final class Pairs {
    static final String TWO_XORS = of("%a = xor i16 %x, 12\n%r = xor i16 %a, 10", "%r = xor i16 %x, 6");
    static final String TWO_ADDS = of("%a = add i16 %x, 12\n%r = add i16 %a, 10", "%r = add i16 %x, 22");
    static final String WRONG = of("%r = udiv i16 %x, 3", "%r = lshr i16 %x, 2");
    static final String SLOWER =
            of("%r = and i16 %x, 0", "%a = add i16 %x, 1\n%m = mul i16 %a, %x\n%r = and i16 %m, 1");

    private Pairs() {}

    /** Each body defines {@code %r}. */
    static String of(String source, String target) {
        return "define i16 @src(i16 %x) {\n" + source + "\nret i16 %r\n}\ndefine i16 @tgt(i16 %x) {\n" + target
                + "\nret i16 %r\n}\n";
    }
}
