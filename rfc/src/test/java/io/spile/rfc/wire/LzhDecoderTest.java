package io.spile.rfc.wire;

import static io.spile.rfc.support.Bytes.lzh;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spile.rfc.value.MalformedException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.Deflater;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** zlib is the independent compressor. */
class LzhDecoderTest {
    private static final int[] STRATEGIES = {Deflater.DEFAULT_STRATEGY, Deflater.FILTERED, Deflater.HUFFMAN_ONLY};

    @Property(seed = "1", tries = 120)
    void readsWhatZlibWrites(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int width = 40 + random.nextInt(random.nextInt(8) == 0 ? 300_000 : 2000);
        int count = 1 + random.nextInt(1 + random.nextInt(600_000) / width);
        byte[] data = compressible(random, width * count);
        byte[] stream = lzh(data, random.nextInt(4), 1 + random.nextInt(6), STRATEGIES[random.nextInt(3)]);
        assertThat(Arrays.mismatch(decode(stream, width, count), data)).isEqualTo(-1);
    }

    /** Blanks have a shortcut. A run of another character has none, and a stray byte puts either out of step. */
    @Property(seed = "5", tries = 100)
    void readsRunsOfOneCharacter(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        ByteArrayOutputStream runs = new ByteArrayOutputStream();
        while (runs.size() < 20_000) {
            String character = String.valueOf("   0\0\u2000\u2020".charAt(random.nextInt(7)));
            runs.write(character
                    .repeat(random.nextInt(random.nextBoolean() ? 30 : 600))
                    .getBytes(StandardCharsets.UTF_16LE));
            runs.write(new byte[] {' ', 'x'}, 0, random.nextInt(3));
        }
        byte[] data = Arrays.copyOf(runs.toByteArray(), 20_000);
        assertThat(Arrays.mismatch(decode(lzh(data, 0, 1 + random.nextInt(6), 0), 1000, 20), data))
                .isEqualTo(-1);
    }

    @Property(seed = "2", tries = 2000)
    void damageGivesAnErrorOrTheAnnouncedSize(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] stream = lzh(compressible(random, 2000), random.nextInt(4), 6, 0);
        stream[16 + random.nextInt(stream.length - 16)] ^= (byte) (1 << random.nextInt(8));
        try {
            assertThat(decode(stream, 100, 20)).hasSize(2000);
        } catch (MalformedException e) {
            assertThat(e).hasMessageContaining("compressed rows");
        }
    }

    @Property(seed = "3", tries = 300)
    void aTruncatedStreamNeverPasses(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] stream = lzh(compressible(random, 2000), random.nextInt(4), 6, 0);
        byte[] cut =
                Arrays.copyOf(stream, stream.length - 2 - random.nextInt(random.nextBoolean() ? 4 : stream.length - 2));
        assertThatThrownBy(() -> decode(cut, 100, 20)).isInstanceOf(MalformedException.class);
    }

    @Property(seed = "4", tries = 20)
    void aStreamOfAnotherLengthThanAnnouncedNeverPasses(@ForAll @IntRange(min = 1, max = 900) int count) {
        byte[] stream = lzh(new byte[1000 * (count + (count % 2 == 0 ? -1 : 200))], 0, 1, 0);
        ByteBuffer.wrap(stream).putInt(8, Integer.reverseBytes(1000 * count));
        assertThatThrownBy(() -> decode(stream, 1000, count)).hasMessageContaining("than announced");
    }

    private static byte[] decode(byte[] stream, int width, int count) throws IOException {
        ByteArrayOutputStream rows = new ByteArrayOutputStream();
        LzhDecoder.decode(
                new ByteArrayInputStream(stream),
                width,
                count,
                (images, at, bytes, taken) -> rows.write(images, at, bytes * taken));
        return rows.toByteArray();
    }

    /** Rare bytes make long codes, and copies come from every distance, the shortest most often. */
    private static byte[] compressible(Random random, int length) {
        byte[] data = new byte[length];
        for (int at = 32; at < length; ) {
            if (random.nextInt(8) > 0) {
                data[at++] = (byte) Long.numberOfTrailingZeros(random.nextLong());
            } else {
                int distance = 1 + random.nextInt(Math.min(at, random.nextBoolean() ? 10 : 32_768));
                for (int end = Math.min(length, at + random.nextInt(random.nextBoolean() ? 20 : 400)); at < end; at++) {
                    data[at] = data[at - distance];
                }
            }
        }
        return data;
    }
}
