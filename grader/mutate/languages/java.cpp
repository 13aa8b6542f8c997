// Java.

#include <array>

#include "grader/base/text.hpp"
#include "grader/mutate/driver.hpp"
#include "grader/mutate/language_rules.hpp"

namespace grader::mutating {
namespace {

/// Loads the program's classes anew for each run, so that their static fields start afresh. Every name is written in
/// full, since the program may have a class of the same simple name.
constexpr std::string_view java_driver = R"(
class GraderDriver extends java.lang.ClassLoader {
    public static class Probes {
        public static final int[] on = new int[$SWITCHES];
        static final int[] record = new int[2 * $LINES];
        static int steps, line, ending;
        static boolean exited;
        static final java.lang.Error STOP = new java.lang.Error();

        public static boolean hit(int at) {
            ++record[line = at];
            if (--steps >= 0) return true;
            steps = 0;
            if (!exited) ending = 2;
            throw STOP;
        }
        public static void discard(java.lang.Object value) {}
        public static void exit(int code) {
            if (code != 0) ending = 1;
            exited = true;
            steps = 0;
            throw STOP;
        }
    }

    static final java.util.Map<java.lang.String, byte[]> files = new java.util.HashMap<>();

    protected java.lang.Class<?> loadClass(java.lang.String name, boolean link) throws java.lang.ClassNotFoundException {
        if (name.startsWith("java.") || name.contains("GraderDriver")) return super.loadClass(name, link);
        java.lang.Class<?> known = findLoadedClass(name);
        if (known != null) return known;
        try {
            if (!files.containsKey(name)) {
                java.io.File file = new java.io.File(java.lang.System.getProperty("java.class.path"), name.replace('.', '/').concat(".class"));
                files.put(name, new java.io.FileInputStream(file).readAllBytes());
            }
        } catch (java.io.IOException absent) {
            return super.loadClass(name, link);
        }
        return defineClass(name, files.get(name), 0, files.get(name).length);
    }

    static class Start implements java.lang.Runnable {
        public void run() {
            try {
                java.lang.reflect.Method start = new GraderDriver().loadClass("$MAIN").getMethod("main", java.lang.String[].class);
                start.setAccessible(true);
                start.invoke(null, (java.lang.Object) new java.lang.String[0]);
            } catch (java.lang.Throwable thrown) {
                if (!Probes.exited && Probes.ending == 0) Probes.ending = 1;
            }
        }
    }

    static java.nio.ByteBuffer numbers(byte[] bytes) {
        return java.nio.ByteBuffer.wrap(bytes).order(java.nio.ByteOrder.nativeOrder());
    }

    public static void main(java.lang.String[] arguments) throws java.lang.Exception {
        java.io.InputStream requests = java.lang.System.in;
        java.io.OutputStream replies = new java.io.FileOutputStream(java.io.FileDescriptor.out);
        java.lang.System.setErr(new java.io.PrintStream(java.io.OutputStream.nullOutputStream()));
        java.lang.ThreadGroup group = new java.lang.ThreadGroup("variant");
        java.lang.Thread[] running = new java.lang.Thread[1];
        for (boolean stuck = false; !stuck;) {
            java.nio.IntBuffer request = numbers(requests.readNBytes(20)).asIntBuffer();
            java.nio.IntBuffer switches = numbers(requests.readNBytes(request.get(3))).asIntBuffer();
            java.io.ByteArrayOutputStream output = new java.io.ByteArrayOutputStream();
            java.lang.System.setIn(new java.io.ByteArrayInputStream(requests.readNBytes(request.get(4))));
            java.lang.System.setOut(new java.io.PrintStream(output, false, "UTF-8"));
            java.util.Arrays.fill(Probes.on, 0);
            java.util.Arrays.fill(Probes.record, 0);
            while (switches.hasRemaining()) Probes.on[switches.get()] = switches.get();
            Probes.steps = request.get(0);
            Probes.line = Probes.ending = 0;
            Probes.exited = false;
            long started = java.lang.System.nanoTime(), elapsed = 0, allowed = (request.get(1) + 300) * 1000L;
            new java.lang.Thread(group, new Start(), "main", 256 << 20).start();
            while (!stuck && group.enumerate(running) > 0) {
                running[0].join(1);
                ++Probes.record[$LINES + Probes.line];
                elapsed = (java.lang.System.nanoTime() - started) / 1000;
                if (elapsed > allowed) Probes.steps = 0;
                stuck = elapsed > allowed + 100000;
            }
            int size = java.lang.Math.min(output.size(), $OUTPUT), profile = request.get(2) * 8 * $LINES;
            java.nio.ByteBuffer reply = numbers(new byte[16 + size + profile]);
            reply.putInt(stuck ? 6 : Probes.ending).putInt((int) elapsed).putInt(size).putInt(profile).put(output.toByteArray(), 0, size);
            reply.asIntBuffer().put(Probes.record, 0, profile / 4);
            replies.write(reply.array());
        }
        java.lang.Runtime.getRuntime().halt(0);
    }
}
)";

std::string with_java_driver(std::string schema, const DriverSettings& settings) {
    std::string driver = replace_all(java_driver, "$SWITCHES", std::to_string(settings.switches));
    driver = replace_all(replace_all(driver, "$LINES", std::to_string(settings.lines)), "$OUTPUT",
                         std::to_string(Driver::most_output));
    return replace_all(schema, "System.exit(", "GraderDriver.Probes.exit(") +
           replace_all(driver, "$MAIN", settings.main_class);
}

constexpr auto java_swaps = std::to_array<TokenSwap>({
    {"min", "max", 2},
    {"floor", "ceil", 2.4},
    {"true", "false", 2},
    {"break", "continue", 2.4},
    {"MAX_VALUE", "MIN_VALUE", 2.4},
    {"print", "println", 3.2},
    {"next", "nextLine", 3},
    {"indexOf", "lastIndexOf", 2.6},
    {"toLowerCase", "toUpperCase", 2.6},
    {"isLowerCase", "isUpperCase", 2.6},
    {"pollFirst", "pollLast", 2.8},
    {"addFirst", "addLast", 2.8},
    {"getFirst", "getLast", 2.8},
    {"peek", "poll", 3.4},
    {"floorKey", "lowerKey", 2.6},
    {"ceilingKey", "higherKey", 2.6},
    {"startsWith", "endsWith", 3},
});

constexpr auto java_wrappers = std::to_array<Wrapper>({
    {"(long) @", Wrapper::Fits::Factor, 3.4},
    {"(double) @", Wrapper::Fits::Dividend, 3.2},
    {"Math.abs(@)", Wrapper::Fits::Result, 3.2},
    {"Math.max(@, 0)", Wrapper::Fits::Result, 3.6},
    {"@ / 2", Wrapper::Fits::Result, 4.6},
    {"2 * @", Wrapper::Fits::Result, 4.6},
    {"Math.abs(@)", Wrapper::Fits::Number, 4.8},
});

}  // namespace

LanguageRules java_rules() {
    return {
        .strict_types = true,
        .keywords =
            "assert boolean break byte case catch char class continue default do double else enum extends false final "
            "finally "
            "float for if implements import instanceof int interface long new null package private protected public "
            "return short "
            "static super switch synchronized this throw throws true try void while",
        .wide_integer = "long",
        .exit = "System.exit(0)",
        .swaps = java_swaps,
        .wrappers = java_wrappers,
        .schema_flags = split_words("-Xmaxerrs 1000 -nowarn -XDrawDiagnostics -XDshould-stop.ifError=FLOW"),
        .most_mutations = 1200,  // A method may have 64 KiB of code.
        .build_cost = 4,
        .probes = "GraderDriver.Probes.",
        .discard = "GraderDriver.Probes.discard",
        .entry_point = "GraderDriver",
        .with_driver = with_java_driver,
    };
}

}  // namespace grader::mutating
