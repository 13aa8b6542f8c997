#include "grader/explain/input/layout.hpp"

#include <unordered_map>
#include <utility>

#include "grader/base/text.hpp"

namespace grader::explaining {
namespace {

/// Removes the first token from `rest`; empty if there is none.
std::string_view take_token(std::string_view& rest) {
    const char* begin = rest.data();
    const char* const end = begin + rest.size();
    while (begin != end && is_space(*begin)) ++begin;
    const char* stop = begin;
    while (stop != end && !is_space(*stop)) ++stop;
    rest = {stop, static_cast<std::size_t>(end - stop)};
    return {begin, static_cast<std::size_t>(stop - begin)};
}

void write_row(const Part& part, const Tables::Row& row, const Tables& tables, std::string& text) {
    bool first = part.width.kind != Extent::Kind::Prefixed;
    if (!first) text += std::to_string(row.size());
    for (const Cell cell : row) {
        if (part.characters) {
            text += static_cast<char>(cell);
            continue;
        }
        if (!std::exchange(first, false)) text += ' ';
        text += cell >= first_word ? tables.words[static_cast<std::size_t>(cell - first_word)] : std::to_string(cell);
    }
    text += '\n';
}

}  // namespace

std::optional<std::int64_t> plain_integer(std::string_view token) {
    const std::string_view digits = token.substr(token.starts_with('-') ? 1 : 0);
    if (digits.empty() || (digits[0] == '0' && token.size() > 1)) return std::nullopt;
    const auto value = parse_integer<std::int64_t>(token);
    if (!value || *value >= first_word / 2 || *value <= -first_word / 2) return std::nullopt;
    return value;
}

Outline::Outline(std::string_view text) {
    if (text.empty()) return;
    if (text.ends_with('\n')) text.remove_suffix(1);
    for (std::string_view rest : split(text, '\n')) {
        Line line{.text = rest};
        std::optional<std::int64_t> first;
        for (std::string_view token = take_token(rest); !token.empty(); token = take_token(rest)) {
            const auto value = plain_integer(token);
            if (line.tokens++ == 0) first = value;
            line.numeric = line.numeric && value;
        }
        line.prefixed = first && *first + 1 == static_cast<std::int64_t>(line.tokens) ? 1 : 0;
        lines_.push_back(line);
    }
    for (std::size_t i = lines_.size() - 1; i-- > 0;) {
        Line& line = lines_[i];
        const Line& next = lines_[i + 1];
        if (line.tokens == next.tokens) line.same_tokens += next.same_tokens;
        if (line.text.size() == next.text.size()) line.same_length += next.same_length;
        if (line.prefixed != 0) line.prefixed += next.prefixed;
    }
}

std::optional<std::int64_t> Outline::number_at(std::size_t line, std::size_t column) const {
    std::string_view rest = lines_[line].text;
    for (std::size_t i = 0; i < column; ++i) take_token(rest);
    return plain_integer(take_token(rest));
}

std::optional<Outline::Span> Outline::locate_part(const Part& part, const Span* earlier, std::size_t first,
                                                  std::size_t end) const {
    const auto size_of = [&](const Extent& extent) -> std::int64_t {
        if (extent.kind == Extent::Kind::Fixed) return extent.amount;
        const auto count = number_at(earlier[extent.count.part].first, extent.count.column);
        return count ? *count + extent.amount : -1;
    };
    const auto left = static_cast<std::int64_t>(end - first);
    const std::int64_t rows = part.rows.kind == Extent::Kind::Free ? left : size_of(part.rows);
    if (rows < 0 || rows > left) return std::nullopt;
    const Span span{first, static_cast<std::size_t>(rows)};
    if (rows == 0 || part.width.kind == Extent::Kind::Free) return span;

    const Line& line = lines_[first];
    if (part.width.kind == Extent::Kind::Prefixed)
        return line.prefixed >= span.rows ? std::optional(span) : std::nullopt;
    const std::size_t width = part.characters ? line.text.size() : line.tokens;
    const std::size_t alike = part.characters ? line.same_length : line.same_tokens;
    if (static_cast<std::int64_t>(width) != size_of(part.width) || alike < span.rows) return std::nullopt;
    return span;
}

std::optional<std::vector<Outline::Span>> Outline::locate(const Layout& layout) const {
    std::size_t at = 0;
    std::size_t end = lines_.size();
    std::optional<std::int64_t> cases;
    if (layout.cases == Layout::Cases::One) {
        cases = 1;
    } else if (lines_.empty()) {
        return std::nullopt;
    } else if (layout.cases == Layout::Cases::Counted) {
        cases = number_at(at++, 0);
        if (!cases || *cases < 1 || lines_[0].tokens != 1) return std::nullopt;
    } else if (layout.cases == Layout::Cases::ToLastLine && --end == 0) {
        return std::nullopt;
    }

    std::vector<Span> spans;
    for (std::int64_t done = 0; cases ? done < *cases : at < end; ++done) {
        const std::size_t start = spans.size();
        const std::size_t first_line = at;
        for (const Part& part : layout.parts) {
            const auto span = locate_part(part, spans.data() + start, at, end);
            if (!span) return std::nullopt;
            spans.push_back(*span);
            at += span->rows;
        }
        if (at == first_line && layout.cases != Layout::Cases::One) return std::nullopt;
    }
    if (at != end) return std::nullopt;
    return spans;
}

std::optional<Tables> read_tables(const Layout& layout, const Outline& outline) {
    const auto spans = outline.locate(layout);
    if (!spans) return std::nullopt;
    Tables tables;
    std::unordered_map<std::string_view, Cell> known_words;
    const auto cell_of = [&](std::string_view token) {
        if (const auto value = plain_integer(token)) return *value;
        const auto [entry, added] = known_words.try_emplace(token, first_word + static_cast<Cell>(tables.words.size()));
        if (added) tables.words.emplace_back(token);
        return entry->second;
    };
    for (std::size_t i = 0; i < spans->size(); ++i) {
        const Part& part = layout.parts[i % layout.parts.size()];
        if (i % layout.parts.size() == 0) tables.cases.emplace_back();
        Tables::Table& table = tables.cases.back().emplace_back((*spans)[i].rows);
        for (std::size_t row = 0; row < table.size(); ++row) {
            std::string_view rest = outline.lines()[(*spans)[i].first + row].text;
            if (part.characters) {
                for (const char c : rest) table[row].push_back(static_cast<unsigned char>(c));
                continue;
            }
            if (part.width.kind == Extent::Kind::Prefixed) take_token(rest);
            for (std::string_view token = take_token(rest); !token.empty(); token = take_token(rest)) {
                table[row].push_back(cell_of(token));
            }
        }
    }
    if (layout.cases == Layout::Cases::ToLastLine) tables.last_line = outline.lines().back().text;
    return tables;
}

std::string write_tables(const Layout& layout, const Tables& tables) {
    std::string text;
    if (layout.cases == Layout::Cases::Counted) text = std::to_string(tables.cases.size()) + "\n";
    for (const Tables::Case& one : tables.cases) {
        for (std::size_t part = 0; part < one.size(); ++part) {
            for (const Tables::Row& row : one[part]) write_row(layout.parts[part], row, tables, text);
        }
    }
    if (layout.cases == Layout::Cases::ToLastLine) text += tables.last_line + "\n";
    return text;
}

}  // namespace grader::explaining
