package io.spile.spi.scan;

import java.util.BitSet;
import java.util.List;

/**
 * The values of one column for the rows of one batch, with no object per cell. Arrays may be longer than the batch.
 * Nobody changes a vector once it is in a batch, and the value under a NULL is zero or empty.
 */
public sealed interface Vector {
    /** A set bit marks a NULL. */
    BitSet nulls();

    record Ints(int[] values, BitSet nulls) implements Vector {}

    record Longs(long[] values, BitSet nulls) implements Vector {}

    record Doubles(double[] values, BitSet nulls) implements Vector {}

    /** Two words a row, in two's complement: the low one, then the high one. */
    record Int128s(long[] words, BitSet nulls) implements Vector {}

    /** Row {@code i} is {@code bytes} from {@code offsets[i]} up to {@code offsets[i + 1]}. */
    record Bytes(byte[] bytes, int[] offsets, BitSet nulls) implements Vector {}

    /** Row {@code i} is {@code elements} from {@code offsets[i]} up to {@code offsets[i + 1]}. */
    record Lists(Vector elements, int[] offsets, BitSet nulls) implements Vector {}

    /** The fields of a NULL struct are NULL too. */
    record Structs(List<Vector> fields, BitSet nulls) implements Vector {}
}
