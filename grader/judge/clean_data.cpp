#include "grader/judge/clean_data.hpp"

#include <fcntl.h>

#include "grader/base/encoding.hpp"
#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/judge/prepared_problem.hpp"

#include <algorithm>

namespace grader {
namespace {

constexpr std::size_t data_piece_bytes = 1 << 16;
constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";

/// Converts the piece and shortens `count` to the bytes used: a piece may end between the halves of a character.
std::string piece_from_utf16(const char* piece, std::size_t& count, const char* form, const fs::path& target) {
    std::optional<std::string> text = convert_to_utf8({piece, count}, form);
    if (!text && count == data_piece_bytes) text = convert_to_utf8({piece, count -= 2}, form);
    if (!text) throw ProblemFault("bad_test_data", "the data for " + target.filename().string() + " is damaged UTF-16");
    return *text;
}

}  // namespace

DataFlaws find_flaws(int file) {
    DataFlaws flaws;
    char buffer[data_piece_bytes];
    for (std::size_t offset = 0, count = 0; (count = read_at(file, buffer, sizeof buffer, offset)) > 0;
         offset += count) {
        const std::string_view piece(buffer, count);
        if (offset == 0) {
            flaws.utf16 = detect_utf16(piece);
            flaws.bom = piece.starts_with(utf8_bom);
        }
        flaws.carriage_returns |= piece.find('\r') != std::string_view::npos;
        flaws.no_final_line_break = piece.back() != '\n';
        if (flaws.from_windows() || count < sizeof buffer) break;
    }
    return flaws;
}

void write_clean_copy(int file, const DataFlaws& flaws, const fs::path& target) {
    const Fd copy = open_file(target, O_WRONLY | O_CREAT | O_TRUNC);
    char buffer[data_piece_bytes];
    char last = '\n';
    for (std::size_t offset = 0, count = 0; (count = read_at(file, buffer, sizeof buffer, offset)) > 0;
         offset += count) {
        const std::string decoded =
            flaws.utf16 != nullptr ? piece_from_utf16(buffer, count, flaws.utf16, target) : std::string(buffer, count);
        std::string_view text = decoded;
        if (offset == 0 && text.starts_with(utf8_bom)) text.remove_prefix(utf8_bom.size());
        if (text.empty()) continue;
        const bool line_ended_already = last == '\r' && text.front() == '\n';
        last = text.back();
        write_all(copy.get(), with_unix_line_ends(text.substr(line_ended_already ? 1 : 0)), target);
    }
    if (last != '\n' && last != '\r') write_all(copy.get(), "\n", target);
}

bool has_tests_in_code_page(const Problem& problem) {
    const auto is_in_code_page = [](const fs::path& file) {
        const std::string bytes = try_read_file(file, 256 * MiB).value_or("");
        return !is_utf8(bytes) && detect_utf16(bytes) == nullptr;
    };
    return !problem.binary_data && std::ranges::any_of(problem.tests, [&](const TestCase& test) {
        return is_in_code_page(test.answer) || is_in_code_page(test.input);
    });
}

}  // namespace grader
