#pragma once

#include <optional>
#include <string>

#include "grader/base/files.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/model/gradebook.hpp"
#include "grader/report/export.hpp"

namespace grader {

/// -o and --format
struct OutputOptions {
    std::string file;  ///< Empty for standard output, also after "-o -".
    std::string format_name;

    void declare(Arguments& arguments);

    /// From --format, the file's extension or --json; nothing if none of them was given. Throws InputError for an
    /// unknown extension, and if --json would not get JSON on standard output.
    [[nodiscard]] std::optional<OutputFormat> format(const Invocation& invocation) const;
};

/// A document on its way to a file, where it appears whole on commit() or not at all, or to standard output.
class Output {
public:
    /// Throws InputError at once if the file cannot be made. Empty is standard output.
    explicit Output(const std::string& file, mode_t mode = 0666);

    void write(std::string_view text);
    [[nodiscard]] TextSink sink() {
        return [this](std::string_view text) { write(text); };
    }
    void commit();

private:
    std::optional<AtomicFile> file_;
    std::string pending_;
};

/// --feedback, --hide-secret and --sources
struct ClassFileOptions {
    std::string feedback;
    bool hide_secret = false;
    std::string sources;

    void declare(Arguments& arguments);
    [[nodiscard]] bool wanted() const { return !feedback.empty() || !sources.empty(); }

    /// Throws InputError if the flags cannot be used; call it before any long work.
    void check() const;

    /// Those that are wanted.
    void write(const Gradebook& book) const;
};

}  // namespace grader
