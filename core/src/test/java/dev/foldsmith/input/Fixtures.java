package dev.foldsmith.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.tool.Toolchain;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The sample inputs, and the reader's answers as text. */
final class Fixtures {
    static final InstanceReader READER = new InstanceReader(Toolchain.discover());

    static final InstanceReader COMPILING = InstanceReader.compiling(Toolchain.discover());

    private Fixtures() {}

    static byte[] bytes(String name) {
        try (InputStream in = Fixtures.class.getResourceAsStream(name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String text(String name) {
        return new String(bytes(name), UTF_8);
    }

    static List<Instance> read(String text) {
        return READER.read("in", text.getBytes(UTF_8));
    }

    /** The printed pair, or the kind and text of the refusal. */
    static String answer(Instance instance) {
        return switch (instance) {
            case Instance.OfAssembly pair -> throw new AssertionError(pair.text());
            case Instance.Read read -> read.text();
            case Instance.Refused refused ->
                refused.refusal().kind() + " " + refused.refusal().describe(refused.source());
        };
    }

    static String only(List<Instance> instances) {
        assertThat(instances).hasSize(1);
        return answer(instances.getFirst());
    }

    static String only(String text) {
        return only(read(text));
    }
}
