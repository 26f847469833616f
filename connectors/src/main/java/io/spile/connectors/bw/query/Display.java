package io.spile.connectors.bw.query;

/** How a characteristic's members are written. */
public enum Display {
    /** The internal key, which BW sends whatever else is asked for. */
    KEY(0),
    /** The text, or the key where there is none. */
    TEXT(32),
    /** The key, a space and the text. */
    BOTH(36);

    private static final int KEY_BITS = 0x1F;
    private static final int TEXT_BITS = 0x1E0;

    /** Bit n asks for presentation type n. */
    final int bits;

    Display(int bits) {
        this.bits = bits;
    }

    static Display ofBits(int bits) {
        if ((bits & TEXT_BITS) == 0) {
            return KEY;
        }
        return (bits & KEY_BITS) == 0 ? TEXT : BOTH;
    }
}
