#pragma once

#include <span>
#include <string>
#include <vector>

#include "grader/model/source.hpp"
#include "grader/run/placeholders.hpp"

namespace grader {

class Convention;
const Convention* plain_convention();

/// A hint that applies when one of `marks`, which '|' separates, is in a message.
struct MessageHint {
    std::string_view marks;
    std::string_view text;
};

/// A row of the language table. docs/languages.md explains the fields, and the {placeholders} in commands.
struct Language {
    std::string id;      ///< As in "cpp20".
    std::string family;  ///< As in "cpp".
    std::string name;    ///< As in "C++20".
    Words extensions;    ///< In lower case, with the dot.
    Words dialects;      ///< If any, this row only stands for those, oldest first.
    const Convention* convention = plain_convention();
    bool ready_made = false;        ///< Its files are executables, and nothing is compiled.
    bool hash_comments = false;     ///< Its comments start with #, and not as C's do.
    bool has_fork_server = false;   ///< Its runs may be forks of one started interpreter.
    bool needs_plain_name = false;  ///< Its tools take a file's name for an identifier, so a lone file is renamed.
    /// Its files often lie beside a program in another language, as run.sh does, and are then no part of it.
    bool often_a_helper = false;

    Words tools;          ///< Names to look for on PATH, or absolute paths.
    Words locate;         ///< Arguments that make a version manager's shim print the real tool or its prefix.
    Words folders;        ///< What the tool needs from its prefix, besides programs, libraries and headers.
    std::string runtime;  ///< The id of a language whose toolchain this one runs on.
    Words version = {"{tool}", "--version"};
    std::string least_version;
    std::string package;  ///< What to install.
    Words parts;          ///< Files besides the tool whose change makes it another toolchain.
    Words part_queries;   ///< Arguments that each make the tool print another such file.
    Words linkers;        ///< Faster linkers to try, for -fuse-ld.

    Words standard;
    Words flags;
    Words debug_flags;  ///< Replace `flags` in a debugging build, if there are any.
    Words compile;
    Words compile_environment;
    Duration compile_time = std::chrono::seconds(30);
    std::uint64_t compile_memory = 2 * GiB;

    Words run = {"{built}/program"};
    Words environment;
    Words debug_environment;
    Words out_of_memory;    ///< What the runtime prints when it dies for lack of memory.
    std::string self_test;  ///< A program that prints "ok".

    Duration start_up{};     ///< Roughly what an empty program takes, if a millisecond or more.
    bool sanitized = false;  ///< Its debugging build has sanitizers, which need more stack and memory.

    std::span<const MessageHint> compile_hints;
    std::span<const MessageHint> run_hints;

    /// In any letter case.
    [[nodiscard]] bool has_extension(std::string_view path) const;

    /// The id that a report gives until a compile has chosen among the dialects.
    [[nodiscard]] const std::string& first_dialect() const { return dialects.empty() ? id : dialects[0]; }
};

/// The language table: the built-in rows, with the user's settings file laid over them.
class Languages {
public:
    /// Throws InputError if the settings file is malformed.
    static Languages load();
    static Languages load(const fs::path& settings_file);

    [[nodiscard]] const std::vector<Language>& all() const { return rows_; }

    /// Throws InputError if there is no such row.
    [[nodiscard]] const Language& by_id(std::string_view id) const;

    /// The row that `source.language` names, or else that its files show. Throws InputError if there is none.
    [[nodiscard]] const Language& language_of(const Source& source) const;

    /// By its extension, in any letter case; null if it is not a source file.
    [[nodiscard]] const Language* for_file(const fs::path& file) const;

private:
    [[nodiscard]] const Language& language_of_files(const Source& source) const;

    std::vector<Language> rows_;
};

}  // namespace grader
