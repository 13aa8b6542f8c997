#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "grader/report/export.hpp"
#include "grader/report/gradebook.hpp"
#include "grader/report/html_template.hpp"

/// Pages that load nothing and run no script. Their markup is in templates/.
namespace grader {

void write_batch_html(const Gradebook& book, const TextSink& sink);

/// A table of any number of reports, piece by piece.
class ResultsPage {
public:
    std::string start();
    std::string row(const Report& report);
    std::string end();

private:
    HtmlTemplate page_ = load_html_template("results.html");
    std::map<Verdict, std::uint64_t> verdicts_;
    std::size_t rows_ = 0;
};

}  // namespace grader
