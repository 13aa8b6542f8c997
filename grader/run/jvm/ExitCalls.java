package grader.warm;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Edits the constant pool of a class file (JVM specification, section 4.4), so that System.exit spares the JVM. */
final class ExitCalls {
    private static final int COUNT_OFFSET = 8;
    private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, STRING = 8, METHOD = 10;
    private static final int HANDLE = 15, TYPE = 16, MODULE = 19;

    private final ByteBuffer file;
    private final int[] offsets;
    private int end = COUNT_OFFSET + 2;

    private ExitCalls(byte[] code) {
        file = ByteBuffer.wrap(code);
        offsets = new int[file.getChar(COUNT_OFFSET)];
        for (int i = 1; i < offsets.length; ++i) {
            offsets[i] = end;
            int tag = file.get(end++);
            if (tag == TEXT) {
                end += 2 + file.getChar(end);
            } else if (tag == LONG || tag == DOUBLE) {
                end += 8;
                ++i;
            } else {
                end += tag == HANDLE ? 3 : tag == CLASS || tag == STRING || tag == TYPE || tag >= MODULE ? 2 : 4;
            }
        }
    }

    /** The class, calling the static exit(int) of `target` in place of System's. */
    static byte[] redirect(byte[] code, Class<?> target) throws IOException {
        ExitCalls pool = new ExitCalls(code.clone());
        int count = pool.offsets.length;
        for (int offset : pool.offsets) {
            if (offset != 0 && pool.isExit(offset)) pool.file.putChar(offset + 1, (char) (count + 1));
        }
        pool.file.putChar(COUNT_OFFSET, (char) (count + 2));
        ByteArrayOutputStream edited = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(edited);
        out.write(pool.file.array(), 0, pool.end);
        out.writeByte(TEXT);
        out.writeUTF(target.getName().replace('.', '/'));
        out.writeByte(CLASS);
        out.writeChar(count);
        out.write(code, pool.end, code.length - pool.end);
        return edited.toByteArray();
    }

    private boolean isExit(int offset) {
        return file.get(offset) == METHOD
                && nameOf(file.getChar(offset + 1)).equals("java/lang/System")
                && nameOf(file.getChar(offset + 3)).equals("exit");
    }

    /** Of a class, or of a name and type. */
    private String nameOf(int index) {
        int text = offsets[file.getChar(offsets[index] + 1)];
        return new String(file.array(), text + 3, file.getChar(text + 1), StandardCharsets.ISO_8859_1);
    }
}
