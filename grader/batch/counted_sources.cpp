#include "grader/batch/counted_sources.hpp"

#include <fmt/core.h>

#include "grader/base/encoding.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/json.hpp"
#include "grader/report/csv.hpp"

namespace grader {
namespace {

/// The tools read one language at a time, in any of its dialects.
std::string language_without_dialect(std::string language) {
    language.erase(language.find_last_not_of("0123456789") + 1);
    return language == "pypy" ? "python" : language;
}

struct LanguageFolder {
    std::string name;
    std::set<std::string> taken{"info.csv"};
    std::string listing = "filename,full_name,id,labels\r\n";
};

/// Returns the paths of the attempts that are left out.
std::vector<std::string> visit_sources_of(const Gradebook& book, std::size_t column, const std::string& folder,
                                          const FileVisitor& visit) {
    std::vector<std::string> left_out;
    std::map<std::string, LanguageFolder> languages;
    std::set<std::string> taken;
    for (const Gradebook::Row& row : book.rows) {
        const Gradebook::Attempt* attempt = row.cells[column].counted();
        if (attempt == nullptr || attempt->shared) continue;
        if (!attempt->verdict) {
            left_out.push_back(printable_line(attempt->entry.path));
            continue;
        }
        const std::string id =
            language_without_dialect(report_from_text(book.report_text(attempt->report_id)).submission.language);
        LanguageFolder& language = languages[id];
        if (language.name.empty()) language.name = path_in(folder, unique_file_name(id, taken));
        // A spreadsheet's guard against formulas must not change a path in the listing.
        const std::string& author = attempt->entry.participant;
        const std::string own =
            unique_file_name(csv_text(author).find('\'') < 2 ? "_" + author : author, language.taken);
        const Source source = with_own_name(book.source_of(*attempt));
        for (const SourceFile& file : source.files) {
            const std::string path = path_in(own, printable_line(file.path));
            visit(path_in(language.name, path), decode_text(file.content, book.manifest.settings.encoding));
            language.listing += csv_row(std::vector{csv_text(path), csv_text(author), csv_text(own),
                                                    std::string(to_string(*attempt->verdict))});
        }
    }
    for (const auto& [id, language] : languages) visit(path_in(language.name, "info.csv"), language.listing);
    return left_out;
}

}  // namespace

FileSet counted_sources(const Gradebook& book) {
    return [&book](const FileVisitor& visit) {
        const std::string notice = "not-judged.txt";
        std::set<std::string> taken{notice};
        std::string left_out;
        for (std::size_t column = 0; column < book.columns.size(); ++column) {
            const std::string folder = unique_file_name(book.columns[column].id, taken);
            for (const std::string& path : visit_sources_of(book, column, folder, visit)) left_out += path + "\n";
        }
        if (!left_out.empty()) visit(notice, "These were not judged, and are left out:\n" + left_out);
    };
}

}  // namespace grader
