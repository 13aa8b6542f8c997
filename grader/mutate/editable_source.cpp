#include "grader/mutate/editable_source.hpp"

#include <algorithm>

#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/compile/layout.hpp"

namespace grader::mutating {

EditableSource::EditableSource(Source source, const Language& language) : source_(std::move(source)) {
    const auto refuse = [](const std::string& reason) { return Error("not_editable", reason); };
    const LanguageRules* rules = rules_for(language.family);
    if (rules == nullptr) throw refuse("only C, C++, Python and Java programs can be edited");
    source_.language = language.id;

    const Layout layout = lay_out(source_, language);
    const auto has_main = [&](const std::string& path) {
        return has_word(bare_code(layout.find(path)->content), "main");
    };
    const auto with_main = rules->indented ? layout.sources.end() : std::ranges::find_if(layout.sources, has_main);
    std::string path = with_main == layout.sources.end() ? layout.main : *with_main;
    if (layout.original_names.contains(path)) path = layout.original_names.at(path);
    file_ = static_cast<std::size_t>(std::ranges::find(source_.files, path, &SourceFile::path) - source_.files.begin());
    if (file_ == source_.files.size()) throw refuse("its main file is not known");

    text_ = file().content;
    if (detect_utf16(text_) != nullptr || has_text(replace_all(text_, "\r\n", ""), "\r"))
        text_ = decode_text(text_, source_.encoding);
    if (text_.size() > most_bytes) throw refuse(quote(path) + " is larger than " + format_size(most_bytes));
    syntax_ = parse(text_, *rules);
    if (syntax_.expressions.empty()) throw refuse("the statements of " + quote(path) + " could not be read");
}

Source EditableSource::with_text(std::string text) const {
    Source edited = source_;
    edited.files[file_].content = std::move(text);
    return edited;
}

}  // namespace grader::mutating
