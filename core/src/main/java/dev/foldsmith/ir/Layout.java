package dev.foldsmith.ir;

/**
 * The part of a data layout that instructions' meaning depends on. Sizes and offsets are resolved by the parser.
 *
 * @param indexBits how many of a pointer's low bits its arithmetic changes
 */
public record Layout(boolean bigEndian, int pointerBits, int indexBits) {
    public static final Layout DEFAULT = new Layout(false, 64);

    public Layout(boolean bigEndian, int pointerBits) {
        this(bigEndian, pointerBits, pointerBits);
    }

    /** Whether an object may have so many bytes, which is less than half of what an index can reach. */
    public boolean fits(long bytes) {
        return Long.SIZE - Long.numberOfLeadingZeros(bytes) < indexBits;
    }

    /** The size in bits of a scalar or a vector, pointers included. */
    public int bits(Type type) {
        return type.scalar() instanceof Type.Ptr ? pointerBits * type.leaves().size() : type.bits();
    }

    /** How many bytes a load or store of the type touches. */
    public int storeSize(Type type) {
        return (bits(type) + 7) / 8;
    }
}
