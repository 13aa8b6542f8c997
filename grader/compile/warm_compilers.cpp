#include "grader/compile/warm_compilers.hpp"

#include <fcntl.h>

#include "grader/base/files.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

constexpr const char* java_sample = R"(import java.io.*;
import java.util.*;
public class Main {
    static class Item implements Comparable<Item> { public int compareTo(Item other) { return 0; } }
    public static void main(String[] args) throws IOException {
        List<int[]> rows = new ArrayList<>();
        rows.add(new int[] {Integer.parseInt(new BufferedReader(new InputStreamReader(System.in)).readLine())});
        rows.sort((a, b) -> a[0] - b[0]);
        for (int[] row : rows) switch (row[0]) { case 1: System.out.println("row " + row[0]); }
    }
}
)";

constexpr const char* kotlin_sample = R"(data class Cell(val row: Int, val column: Int)
fun main() {
    val (rows, columns) = readLine()!!.split(" ").map { it.toInt() }
    val queue = ArrayDeque<Cell>()
    val seen = Array(rows) { BooleanArray(columns) }
    for (row in 0 until rows) if (!seen[row][0]) queue.add(Cell(row, 0))
    while (queue.isNotEmpty()) println("at ${queue.removeFirst()}")
}
)";

constexpr const char* go_sample = R"(package main
import (_ "bufio"; _ "bytes"; _ "container/heap"; _ "container/list"; _ "fmt"; _ "math/big"; _ "sort"; _ "strings")
func main() {}
)";

bool build_sample(Workshop& workshop, const Language& language, const char* sample, const Words& shortcuts) {
    const std::string name = "Main" + language.extensions.at(0);
    const TempDir unused;
    return workshop.build(lay_out({.name = name, .files = {{name, sample}}}, language), shortcuts, unused.path()).ok;
}

}  // namespace

std::optional<Outcome> compile_with_class_archive(const CompileJob& job, const fs::path& target) {
    const auto archive =
        job.aid(Hasher("class archive 1"), job.options.sources_to_come >= 8 ? 0 : 2, [&](const fs::path& folder) {
            Workshop workshop = job.workshop();
            const char* sample = job.language.convention == Convention::Kotlin ? kotlin_sample : java_sample;
            return build_sample(workshop, job.language, sample,
                                {"-XX:ArchiveClassesAtExit=classes.jsa", "-Xlog:disable"}) &&
                   workshop.box().collect("classes.jsa", folder / "classes.jsa");
        });
    if (!archive) return std::nullopt;
    Workshop workshop = job.workshop({{"archive", archive->path()}});
    const fs::path file = workshop.box().path_of("archive") / "classes.jsa";
    return workshop.build(job.layout, {"-XX:SharedArchiveFile=" + file.string(), "-Xlog:disable"}, target);
}

std::optional<Outcome> compile_with_go_cache(const CompileJob& job, const fs::path& target) {
    if (natural_less(job.toolchain.version, "1.20")) return std::nullopt;
    const fs::path name = ".go-cache";
    const auto packages = job.aid(Hasher("go cache 1"), 0, [&](const fs::path& folder) {
        Workshop workshop = job.workshop();
        return build_sample(workshop, job.language, go_sample, {}) && workshop.box().collect(name, folder / name);
    });
    if (!packages) return std::nullopt;
    Workshop workshop = job.workshop();
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(packages->path() / name)) {
        if (!entry.is_regular_file()) continue;
        workshop.box().put_copy(entry.path().lexically_relative(packages->path()),
                                open_file(entry.path(), O_RDONLY).get());
    }
    return workshop.build(job.layout, {}, target);
}

}  // namespace grader
