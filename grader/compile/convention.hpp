#pragma once

#include "grader/base/error.hpp"
#include "grader/compile/crash.hpp"
#include "grader/compile/languages.hpp"

namespace grader {

struct BuildOptions;
struct CompileJob;
struct CompileOutcome;
struct Evidence;
struct Layout;
struct Toolchain;

/// A toolchain's program, and what a box must show for it to work.
struct Installation {
    fs::path tool;
    Words visible;
};

/// What a language needs beyond its row of data. This base class is for one that needs nothing; the others are in
/// languages/, a file each.
class Convention {
public:
    virtual ~Convention() = default;

    /// Whether its string literals are the file's own bytes, in whatever code page.
    [[nodiscard]] virtual bool has_byte_strings() const { return false; }

    /// The iconv name of the encoding that a file states for itself; empty if it states none.
    [[nodiscard]] virtual std::string declared_encoding(std::string_view /*bytes*/) const { return ""; }

    /// Paths that a file may load, from the main file's folder. Most need not exist.
    [[nodiscard]] virtual Words imports(const SourceFile& /*file*/) const { return {}; }

    /// Whether a file that imports() led to is a part of the program, and no other program that has such a name.
    [[nodiscard]] virtual bool is_module(const SourceFile& /*file*/) const { return true; }

    [[nodiscard]] virtual bool compiles(const SourceFile& file, const Language& language) const;

    /// Changes a decoded file's path or text to what the toolchain takes. `number` tells it from the other files.
    virtual void adapt_file(SourceFile& file, const Language& language, std::size_t number, bool alone) const;

    /// The last word on a layout, whose main file has been chosen.
    virtual void adapt_layout(Layout& /*layout*/) const {}

    /// Changes the row's flags for one build.
    virtual void adapt_flags(Language& /*language*/, const Toolchain& /*toolchain*/, const Layout& /*layout*/,
                             const BuildOptions& /*options*/) const {}

    /// Compiles into `target` by the fastest way that gives the same program.
    [[nodiscard]] virtual CompileOutcome compile(const CompileJob& job, const fs::path& target) const;

    /// After a compile has left its results in `built`: says how the program starts, or fails it.
    virtual void choose_start(const Layout& /*layout*/, const fs::path& /*built*/, CompileOutcome& /*outcome*/) const {}

    /// From a program on PATH, or the one that a version manager's shim named.
    [[nodiscard]] virtual Installation installation_of(const fs::path& found, const Language& language) const;

    /// Adds likely causes of a failure that the row's own hints cannot put into words.
    virtual void add_hints(const Evidence& /*evidence*/, Words& /*hints*/) const {}

    /// Reads the cause of a crash from a run's error output. By default, that of a native program.
    [[nodiscard]] virtual std::optional<Crash> read_crash(std::string_view errors) const;
};

}  // namespace grader
