// JavaScript and TypeScript, on Node.js.

#include <algorithm>
#include <array>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/compile/compiler_box.hpp"
#include "grader/compile/convention.hpp"
#include "grader/compile/language_table.hpp"
#include "grader/compile/layout.hpp"

namespace grader {
namespace {

constexpr std::array javascript_hints = {
    MessageHint{"prompt is not defined|readline is not defined",
                "This is Node.js: read the input with require('fs').readFileSync(0, 'utf8')."},
    MessageHint{"Cannot find module|Cannot find package",
                "Only Node.js's own modules and files in the judged file's folder can be loaded, not npm packages."},
};

bool is_ecmascript_module(const std::string& code) {
    const std::string bare = bare_code(code);
    return std::ranges::any_of(split(bare, '\n'), [](std::string_view line) {
        return line.starts_with("import ") || line.starts_with("import{") || line.starts_with("export ");
    });
}

class JavaScriptConvention : public Convention {
public:
    [[nodiscard]] Words imports(const SourceFile& file) const override {
        const std::string bare = bare_code(file.content);
        Words paths;
        for (const Literal& literal : literals_of(bare)) {
            const std::string_view name = literal.text_in(file.content);
            const std::string_view before = trim(std::string_view(bare).substr(0, literal.start - 1));
            const auto leads_it = [&](const char* word) { return before.ends_with(word); };
            if (!name.starts_with('.') ||
                std::ranges::none_of(std::array{"require(", "import(", "import", "from"}, leads_it))
                continue;
            for (const char* ending : {"", ".js", ".json", "/index.js"})
                paths.push_back(path_in(folder_of(file.path), name) + ending);
        }
        return paths;
    }

    /// Before Node.js 22, a .js file is a module only if a package.json says so.
    void adapt_layout(Layout& layout) const override {
        if (layout.find("package.json") == nullptr && layout.main.ends_with(".js") &&
            is_ecmascript_module(layout.find(layout.main)->content)) {
            layout.files.push_back({"package.json", R"({"type": "module"})"});
        }
    }

    void adapt_file(SourceFile& file, const Language& language, std::size_t number, bool alone) const override {
        Convention::adapt_file(file, language, number, alone);
        if (alone && is_ecmascript_module(file.content)) file.path = fs::path(file.path).replace_extension(".mjs");
    }

    [[nodiscard]] std::optional<Crash> read_crash(std::string_view errors) const override {
        if (has_text(errors, "heap out of memory")) return crash_of_kind("out_of_memory", "");
        // Node shows the place and the line's text, marks it with carets, and then gives the error and its stack.
        const std::size_t carets = errors.rfind("^\n");
        if (carets == std::string_view::npos) return std::nullopt;
        const std::string_view error = trim(errors.substr(carets + 2));
        std::vector<CodePlace> places = places_in(error);
        const std::vector<CodePlace> shown = places_in(errors.substr(0, carets));
        places.insert(places.end(), shown.rbegin(), shown.rend());
        const std::string_view line = text_after(error, "");
        return crash_of_exception(line, std::move(places), has_text(line, "Error"));
    }
};

/// Node.js's own typings are an npm package, so its names get no type.
constexpr const char* node_declarations =
    R"(declare var require: any, process: any, console: any, module: any, exports: any, Buffer: any;
declare var global: any, __dirname: string, __filename: string, setTimeout: any, setImmediate: any, performance: any;
declare module "readline" { export type Interface = any; export function createInterface(...settings: any[]): any; }
declare module "*";
)";

class TypeScriptConvention : public JavaScriptConvention {
public:
    [[nodiscard]] Words imports(const SourceFile& file) const override {
        Words paths = JavaScriptConvention::imports(file);
        for (std::string& path : paths) {
            if (path.ends_with(".js")) path.replace(path.size() - 2, 2, "ts");
        }
        return paths;
    }

    void adapt_file(SourceFile& file, const Language& language, std::size_t number, bool alone) const override {
        Convention::adapt_file(file, language, number, alone);  // NOLINT(bugprone-parent-virtual-call): no .mjs here.
    }

    void adapt_layout(Layout& layout) const override { layout.files.push_back({".node.d.ts", node_declarations}); }

    void choose_start(const Layout& layout, const fs::path& /*built*/, CompileOutcome& outcome) const override {
        outcome.main = fs::path(layout.main).replace_extension(".js");
    }
};

}  // namespace

Language javascript_language() {
    static const JavaScriptConvention convention;
    return {
        .id = "javascript",
        .family = "javascript",
        .name = "JavaScript",
        .extensions = {".js", ".mjs", ".cjs"},
        .convention = &convention,
        .tools = {"node", "nodejs"},
        .locate = {"-p", "process.execPath"},
        .least_version = "12",
        .package = "nodejs",
        .compile = split_words("{tool} --v8-pool-size=1 --check {main}"),
        .compile_environment = {"OPENSSL_CONF=/dev/null"},
        .run =
            split_words("{tool} --v8-pool-size=1 --max-old-space-size={heap_mib} --max-semi-space-size={nursery_mib} "
                        "--stack-size={stack_kib} {flags} {source}/{main}"),
        .environment = {"OPENSSL_CONF=/dev/null"},
        .out_of_memory = {"heap out of memory", "process out of memory", "Array buffer allocation failed",
                          "Fatal javascript OOM", "Fatal JavaScript out of memory"},
        .self_test = "console.log('ok');\n",
        .start_up = std::chrono::milliseconds(50),
        .run_hints = javascript_hints,
    };
}

Language typescript_language() {
    static const TypeScriptConvention convention;
    Language row = javascript_language();
    row.id = row.family = "typescript";
    row.name = "TypeScript";
    row.extensions = {".ts"};
    row.convention = &convention;
    row.often_a_helper = true;
    row.tools = {"tsc"};
    row.locate = {};
    row.runtime = "javascript";
    row.version = split_words("{runtime}/node --v8-pool-size=1 {tool} --version");
    row.least_version = "4.7";
    row.package = "node-typescript";
    row.debug_flags = {"--inlineSourceMap"};
    row.compile = split_words(
        "{runtime}/node --v8-pool-size=1 {tool} {flags} --target es2020 --lib esnext --module commonjs "
        "--moduleDetection force --esModuleInterop --skipLibCheck --pretty false --rootDir . --outDir {built} "
        ".node.d.ts {main}");
    row.run.front() = "{runtime}/node";
    row.run.back() = "{built}/{main}";
    std::erase(row.run, "{flags}");
    row.debug_environment = {"NODE_OPTIONS=--enable-source-maps"};
    return row;
}

}  // namespace grader
