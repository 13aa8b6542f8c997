#include "grader/compile/language_table.hpp"

#include <algorithm>

namespace grader {

std::vector<Language> built_in_languages() {
    const Language binary{
        .id = "binary",
        .family = "binary",
        .name = "Native executable",
        .ready_made = true,
        .out_of_memory = {"instance of 'std::bad_alloc'", "memory allocation of ", "runtime: out of memory"}};
    std::vector<Language> rows;
    for (std::vector<Language> more : {c_languages(),
                                       python_languages(),
                                       jvm_languages(),
                                       {javascript_language(), typescript_language(), rust_language(), go_language()},
                                       plain_languages(),
                                       {binary}}) {
        std::ranges::move(more, std::back_inserter(rows));
    }
    return rows;
}

}  // namespace grader
