package dev.foldsmith.ir;

/** The part of a data layout that instructions' meaning depends on. Sizes and offsets are resolved by the parser. */
public record Layout(boolean bigEndian, int pointerBits) {
    public static final Layout DEFAULT = new Layout(false, 64);

    /** The size in bits of a scalar or a vector, pointers included. */
    public int bits(Type type) {
        return type.scalar() instanceof Type.Ptr ? pointerBits * type.leaves().size() : type.bits();
    }

    /** How many bytes a load or store of the type touches. */
    public int storeSize(Type type) {
        return (bits(type) + 7) / 8;
    }
}
