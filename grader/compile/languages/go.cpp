#include <fcntl.h>

#include <algorithm>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/compile_job.hpp"
#include "grader/compile/convention.hpp"
#include "grader/compile/language_table.hpp"

namespace grader {
namespace {

constexpr const char* go_sample = R"(package main
import (_ "bufio"; _ "bytes"; _ "container/heap"; _ "container/list"; _ "fmt"; _ "math/big"; _ "sort"; _ "strings")
func main() {}
)";

class GoConvention : public Convention {
public:
    /// Files in other folders belong to other packages.
    void adapt_layout(Layout& layout) const override {
        std::erase_if(layout.sources,
                      [&](const std::string& path) { return folder_of(path) != folder_of(layout.main); });
    }

    /// Since 1.20 Go ships its library as source only, so the common packages are built once, by a sample of ours.
    [[nodiscard]] CompileOutcome compile(const CompileJob& job, const fs::path& target) const override {
        if (natural_less(job.toolchain.version, "1.20") || !job.options.compiler_options.empty())
            return Convention::compile(job, target);
        const fs::path name = ".go-cache";
        const auto packages = job.prebuilt(Hasher("go cache 1"), 0, [&](const fs::path& folder) {
            CompilerBox compiler = job.open_box();
            return compiler.builds_sample(go_sample, {}) && compiler.box().collect(name, folder / name);
        });
        if (!packages) return Convention::compile(job, target);
        CompilerBox compiler = job.open_box();
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(packages->path() / name)) {
            if (!entry.is_regular_file()) continue;
            compiler.box().put_copy(entry.path().lexically_relative(packages->path()),
                                    open_file(entry.path(), O_RDONLY).get());
        }
        return compiler.build(job.layout, {}, target);
    }

    [[nodiscard]] std::optional<Crash> read_crash(std::string_view errors) const override {
        for (const std::string_view marker : {"fatal error: ", "panic: "}) {
            const std::string_view panic = from_last(errors, marker);
            if (has_text(panic, "goroutine "))
                return crash_of_exception(text_after(panic, marker), places_in(panic), false);
        }
        return std::nullopt;
    }
};

}  // namespace

Language go_language() {
    static const GoConvention convention;
    return {
        .id = "go",
        .family = "go",
        .name = "Go",
        .extensions = {".go"},
        .convention = &convention,
        .needs_plain_name = true,
        .tools = {"go"},
        .locate = {"env", "GOROOT"},
        .folders = {"src", "pkg", "VERSION", "go.env"},
        .version = {"{tool}", "version"},
        .least_version = "1.16",
        .package = "golang-go",
        .flags = {"-ldflags=-s -w"},
        .compile = split_words("{tool} build {flags} -o {built}/program {sources}"),
        .compile_environment =
            split_words("GOROOT={prefix} GOCACHE={scratch}/.go-cache GOPATH={scratch}/.go GOPROXY=off "
                        "GOTMPDIR={scratch}/.built GOTOOLCHAIN=local CGO_ENABLED=0 GOMAXPROCS=2"),
        .compile_time = std::chrono::seconds(120),
        .environment = {"GOMAXPROCS=2", "GOMEMLIMIT={heap_mib}MiB"},
        .out_of_memory = {"fatal error: runtime: out of memory", "fatal error: out of memory",
                          "fatal error: runtime: cannot allocate memory"},
        .self_test = "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"ok\") }\n",
    };
}

}  // namespace grader
