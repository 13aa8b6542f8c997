#include "grader/compile/cpp/precompiled_header.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/compile/cpp/leading_includes.hpp"

namespace grader {
namespace {

const std::string header_name = ".leading.h";

/// GCC leaves function templates to be instantiated at the end of each file that uses a precompiled header, which is
/// most of the time that such a file takes. This plugin gives the header a pragma that does it at once. It is loaded
/// only to make the header, and where it cannot be, the header is made without it.
constexpr const char* instantiating_plugin = R"(
struct cpp_reader;
void instantiate_pending_templates(int);
void c_register_pragma(const char*, const char*, void (*)(cpp_reader*));
extern "C" {
int get_named_event_id(const char*, int);
void register_callback(const char*, int, void (*)(void*, void*), void*);
int plugin_is_GPL_compatible;
int plugin_init(const char** name, void*) {
    register_callback(*name, get_named_event_id("PLUGIN_PRAGMAS", 0), [](void*, void*) {
        c_register_pragma(nullptr, "instantiate_now", [](cpp_reader*) { instantiate_pending_templates(0); });
    }, nullptr);
    return 0;
}
}
)";

/// What solutions commonly do with the headers that are there. It declares only a reserved name, and emits no code.
constexpr const char* common_instantiations = R"(
#pragma GCC system_header
#if defined _GLIBCXX_VECTOR || defined _GLIBCXX_QUEUE || defined _GLIBCXX_MAP || defined _GLIBCXX_SET
namespace __grader {
template <class T> void use_vector(T x) {
#ifdef _GLIBCXX_VECTOR
    std::vector<T> a, b(1), c(1, x), d(b);
    a.push_back(x), a.push_back(T()), a.resize(1), a.assign(1, x), a.pop_back(), a.clear(), a = b;
    if (a.empty() || a.size()) a[0] = a.back();
    for (T& item : a) item = x;
#endif
}
template <class T> void use_ordered(T x) {
    use_vector(x);
#if defined _GLIBCXX_VECTOR && defined _GLIBCXX_ALGORITHM
    std::vector<T> a;
    std::sort(a.begin(), a.end()), std::reverse(a.begin(), a.end());
    x = std::max(x, std::min(x, *std::lower_bound(a.begin(), a.end(), x)));
#endif
#ifdef _GLIBCXX_QUEUE
    std::queue<T> q;
    q.push(x), q.push(T());
    if (q.empty() || q.size()) x = q.front(), q.pop();
    std::priority_queue<T> p;
    p.push(x), p.push(T()), x = p.top(), p.pop();
#endif
}
template <class T> void use_trees(T x) {
#ifdef _GLIBCXX_SET
    std::set<T> s;
    if (s.count(x) || s.find(x) != s.end()) s.insert(x), s.erase(x);
#endif
#ifdef _GLIBCXX_MAP
    std::map<T, int> m;
    if (m.count(x) || m.find(x) != m.end()) m[x] = m[T()];
    for (auto& item : m) item.second = 0;
#endif
}
inline void use_all() {
    use_ordered(0), use_ordered(0LL), use_ordered(std::make_pair(0, 0)), use_trees(0), use_trees(0LL);
#ifdef _GLIBCXX_VECTOR
    use_vector(std::vector<int>());
#endif
#ifdef _GLIBCXX_STRING
    use_vector(std::string());
#endif
}
}
#endif
#pragma instantiate_now
)";

/// A header costs about four plain compiles, and more where templates are instantiated in it.
unsigned misses_before_precompiling(const BuildOptions& options, const LeadingIncludes& leading) {
    const bool shared_by_many = leading.testlib || (leading.whole_library && leading.directives.size() == 1);
    if (shared_by_many && options.sources_to_come >= 5) return 0;
    const bool being_edited = options.sources_to_come == 1 && !options.package_program && !options.debugging;
    return being_edited ? 1 : 4;
}

/// Those of the caller's that the header must be made with.
Words header_options(const BuildOptions& options) {
    return options.for_search ? Words() : options.compiler_options;
}

bool make_header(const CompileJob& job, const std::vector<SourceFile>& files, bool instantiate,
                 const fs::path& folder) {
    CompilerBox compiler = job.open_box();
    compiler.set_options(header_options(job.options));
    Box& box = compiler.box();
    const auto precompile = [&](const std::string& extra) {
        return compiler
            .run(split_words(fmt::format("{{tool}} {{standard}} {{flags}} {} -c -x c++-header {} -o header.gch", extra,
                                         header_name)))
            .succeeded();
    };
    for (const SourceFile& file : files) {
        box.put(file.path, file.content);
        write_file(folder / file.path, file.content);
    }
    bool made = false;
    if (instantiate) {
        box.put("plugin.cpp", instantiating_plugin);
        box.put(".common.h", common_instantiations);
        box.put(header_name, files[0].content + "#include \".common.h\"\n");
        made = compiler.run(split_words("{tool} -std=gnu++11 -shared -fPIC -nostdlib plugin.cpp -o plugin.so"))
                   .succeeded() &&
               precompile("-fplugin=./plugin.so");
        box.put(header_name, files[0].content);
    }
    return (made || precompile("")) && box.collect("header.gch", folder / (header_name + ".gch"));
}

/// Points the messages that name the header at the source's own lines.
std::string with_source_lines(std::string log, const fs::path& share, const LeadingIncludes& leading,
                              const std::string& main) {
    log = replace_all(log, share.string() + "/", "");
    log = replace_all(log, ",\n                 from <command-line>:", ":");
    for (std::size_t i = leading.lines.size(); i > 0; --i) {
        log = replace_all(log, fmt::format("{}:{}", header_name, i), fmt::format("{}:{}", main, leading.lines[i - 1]));
    }
    return log;
}

bool header_may_be_to_blame(const CompileOutcome& outcome) {
    const auto marks =
        split("internal compiler error|after instantiation|precompiled header|PCH|.leading.h|.common.h", '|');
    return !outcome.ok &&
           std::ranges::any_of(marks, [&](std::string_view mark) { return has_text(outcome.log, mark); });
}

}  // namespace

std::optional<CompileOutcome> compile_with_precompiled_header(const CompileJob& job, Words shortcuts,
                                                              const fs::path& target) {
    if (job.layout.sources.size() != 1) return std::nullopt;
    const LeadingIncludes leading = leading_includes_of(job.layout);
    if (leading.directives.empty()) return std::nullopt;
    const bool instantiate = !job.options.debugging && !leading.own_macros && !may_alter_library(job.layout);
    std::vector<SourceFile> files = {{header_name, join(leading.directives, "\n") + "\n"}};
    if (leading.testlib) files.push_back(*job.layout.find("testlib.h"));

    Hasher key("precompiled header 1");
    for (const SourceFile& file : files) key.add(file.path, file.content);
    for (const std::string& option : header_options(job.options)) key.add("option", option);
    key.add("instantiated", instantiate ? common_instantiations : "");
    const auto header =
        job.prebuilt(key, misses_before_precompiling(job.options, leading),
                     [&](const fs::path& folder) { return make_header(job, files, instantiate, folder); });
    if (!header) return std::nullopt;

    Layout layout = job.layout;
    std::ranges::find(layout.files, layout.main, &SourceFile::path)->content = leading.rest;
    CompilerBox compiler = job.open_box({{"header", header->path()}});
    const fs::path share = compiler.box().path_of("header");
    shortcuts.insert(shortcuts.end(), {"-include", share / header_name});
    CompileOutcome outcome = compiler.build(layout, shortcuts, target);
    outcome.log = with_source_lines(outcome.log, share, leading, layout.main);
    return header_may_be_to_blame(outcome) ? std::nullopt : std::optional(outcome);
}

}  // namespace grader
