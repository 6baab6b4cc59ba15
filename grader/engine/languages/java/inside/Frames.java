package grader;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Packs and unpacks the frames in which the grader and its services talk: four bytes of length, then the bytes. */
final class Frames {
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();

    Frames add(byte[] field) {
        body.writeBytes(ByteBuffer.allocate(4).putInt(field.length).array());
        body.writeBytes(field);
        return this;
    }

    Frames add(String field) {
        return add(field.getBytes(StandardCharsets.UTF_8));
    }

    /** All the fields, inside one frame. */
    byte[] framed() {
        return new Frames().add(body.toByteArray()).body.toByteArray();
    }

    static List<byte[]> unpack(byte[] data) {
        List<byte[]> fields = new ArrayList<>();
        for (ByteBuffer buffer = ByteBuffer.wrap(data); buffer.hasRemaining(); ) {
            byte[] field = new byte[buffer.getInt()];
            buffer.get(field);
            fields.add(field);
        }
        return fields;
    }

    static String[] unpackText(byte[] data) {
        List<byte[]> fields = unpack(data);
        String[] texts = new String[fields.size()];
        for (int i = 0; i < texts.length; i++) {
            texts[i] = new String(fields.get(i), StandardCharsets.UTF_8);
        }
        return texts;
    }
}
