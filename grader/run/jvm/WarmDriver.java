package grader.warm;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs a program on one input after another, each time in a new class loader. warm_jvm.cpp is its other half.
 *
 * <p>The arguments are the folder of classes, the main class, and the limits of memory and output in bytes. A message
 * is a length in four bytes, big-endian, and that many bytes. The driver sends an empty one when it is ready, and
 * answers each input with the output, or with a length of -1 if the run did not end cleanly. It exits instead if
 * anything of the run might reach the next.
 */
public final class WarmDriver {
    /** Each is a system call on a fresh JVM, and costs almost nothing here. */
    private static final int MOST_WRITES = 20_000;

    private static WarmDriver driver;

    private final Map<String, byte[]> classes = new HashMap<>();
    private final String mainClass;
    private final long memoryLimit;
    private final long outputLimit;
    private final File scratch = new File(System.getProperty("java.io.tmpdir"));
    private final ThreadGroup allThreads = Thread.currentThread().getThreadGroup().getParent();
    private final int ownThreads = allThreads.activeCount();
    private volatile boolean failed;
    private Capture output;
    private boolean ended;
    private byte[] result;

    private final ThreadGroup programThreads = new ThreadGroup(allThreads, "main") {
        @Override
        public void uncaughtException(Thread thread, Throwable cause) {
            fail(cause);
        }
    };

    private final class Loader extends ClassLoader {
        Loader() {
            super(getPlatformClassLoader());
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.equals(WarmDriver.class.getName())) return WarmDriver.class;
            byte[] code = classes.get(name);
            if (code == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, code, 0, code.length);
        }
    }

    private final class Capture extends ByteArrayOutputStream {
        final PrintStream stream = new PrintStream(new BufferedOutputStream(this), true, StandardCharsets.UTF_8);
        private int writes;

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            if (size() + (long) length > outputLimit) quit();
            if (++writes > MOST_WRITES) failed = true;
            super.write(bytes, offset, length);
        }
    }

    private WarmDriver(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        mainClass = args[1];
        memoryLimit = Long.parseLong(args[2]);
        outputLimit = Long.parseLong(args[3]);
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toArray(Path[]::new)) {
                String name = folder.relativize(file).toString();
                if (!name.endsWith(".class")) continue;
                byte[] code = ExitCalls.redirect(Files.readAllBytes(file), WarmDriver.class);
                classes.put(name.substring(0, name.lastIndexOf('.')).replace('/', '.'), code);
            }
        }
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        DataInputStream requests = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        DataOutputStream replies =
                new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        try {
            driver = new WarmDriver(args);
            for (byte[] output = {}; ; output = driver.run(requests.readNBytes(requests.readInt()))) {
                replies.writeInt(output == null ? -1 : output.length);
                if (output != null) replies.write(output);
                replies.flush();
            }
        } finally {
            quit();
        }
    }

    /** The program's System.exit. The run's result is fixed here, and what it does while it unwinds does not count. */
    public static void exit(int status) {
        driver.end(status);
        throw new Error("exit");
    }

    private static void quit() {
        Runtime.getRuntime().halt(1);
    }

    /** The output, or null if the run did not end cleanly. */
    private byte[] run(byte[] input) throws IOException, InterruptedException {
        Runtime runtime = Runtime.getRuntime();
        // The last run's static arrays must not add to this one's peak.
        if (runtime.totalMemory() - runtime.freeMemory() > memoryLimit / 8) System.gc();
        output = new Capture();
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
        System.setOut(output.stream);
        System.setErr(new Capture().stream);
        failed = ended = false;

        ClassLoader loader = new Loader();
        Thread main = new Thread(programThreads, () -> callMain(loader), "main");
        main.setContextClassLoader(loader);
        main.start();
        for (Thread next = main; next != null; next = awaitedThread()) next.join();
        boolean leftSomething = allThreads.activeCount() > ownThreads || scratch.list().length > 0;
        if (leftSomething || peakMemory() > memoryLimit / 4 * 3) quit();
        end(0);
        return result;
    }

    private synchronized void end(int status) {
        if (ended) return;
        ended = true;
        // A JVM does not flush at exit, and the size of its buffer differs between versions.
        int flushed = output.size();
        output.stream.flush();
        result = status != 0 || failed || output.size() > flushed ? null : output.toByteArray();
    }

    private void callMain(ClassLoader loader) {
        try {
            Method main = Class.forName(mainClass, true, loader).getMethod("main", String[].class);
            if (!Modifier.isStatic(main.getModifiers())) quit();
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException thrown) {
            fail(thrown.getCause());
        } catch (ReflectiveOperationException unusualMain) {
            quit();
        }
    }

    /** Running out of stack or heap can leave the JDK's own classes half set up. */
    private void fail(Throwable cause) {
        failed = true;
        if (cause instanceof VirtualMachineError) quit();
    }

    /** A thread of the program that a JVM would wait for, or null. */
    private Thread awaitedThread() {
        Thread[] threads = new Thread[programThreads.activeCount() + 1];
        for (int i = programThreads.enumerate(threads) - 1; i >= 0; --i) {
            if (!threads[i].isDaemon()) return threads[i];
        }
        return null;
    }

    private static long peakMemory() throws IOException {
        try (InputStream file = new FileInputStream("/proc/self/status")) {
            String status = new String(file.readNBytes(4096), StandardCharsets.ISO_8859_1);
            int start = status.indexOf("VmHWM:") + "VmHWM:".length();
            return 1024 * Long.parseLong(status.substring(start, status.indexOf("kB", start)).trim());
        }
    }
}
