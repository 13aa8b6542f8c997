#pragma once

#include <memory>

#include "grader/mutate/mutation.hpp"

namespace grader::mutating {

/// A source, and the outline of the one file in it that is edited: the one where the program starts.
class EditableSource {
public:
    static constexpr std::size_t most_bytes = 64 * KiB;

    /// `language` is the row that the source was built with. Throws Error("not_editable"), saying why.
    EditableSource(Source source, const Language& language);
    EditableSource(const EditableSource&) = delete;
    EditableSource& operator=(const EditableSource&) = delete;

    [[nodiscard]] const Source& source() const { return source_; }
    [[nodiscard]] const SourceFile& file() const { return source_.files[file_]; }

    /// Its text is the file's own bytes, unless those are UTF-16 or have lone carriage returns.
    [[nodiscard]] const Syntax& syntax() const { return syntax_; }

    /// The source with another text in that file.
    [[nodiscard]] Source with_text(std::string text) const;

private:
    Source source_;
    std::size_t file_ = 0;
    std::string text_;
    Syntax syntax_;
};

}  // namespace grader::mutating
