package dev.foldsmith.ir;

/**
 * The constants that {@link Type} inherits. They stand apart because an interface with default methods is initialized
 * together with its subtypes, so that two threads could each wait for the other.
 */
public sealed interface CommonTypes permits Type {
    Type.Int BOOL = new Type.Int(1);
    Type.Int I8 = new Type.Int(8);
    Type.Int I32 = new Type.Int(32);
    Type.Int I64 = new Type.Int(64);
    Type.Fp HALF = new Type.Fp(5, 10);
    Type.Fp BFLOAT = new Type.Fp(8, 7);
    Type.Fp FLOAT = new Type.Fp(8, 23);
    Type.Fp DOUBLE = new Type.Fp(11, 52);
    Type.Ptr PTR = new Type.Ptr();
    Type.None VOID = new Type.None();
}
