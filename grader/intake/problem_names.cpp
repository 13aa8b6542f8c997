#include "grader/intake/problem_names.hpp"

#include <algorithm>
#include <array>

#include "grader/archive/names.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"

namespace grader::intake {
namespace {

/// Browser extensions that file solutions away write the wide spaces.
constexpr std::array<std::string_view, 11> name_separators{" ", "_",  "-",      ".",      ",",     "#",
                                                           "+", "\t", "\u00a0", "\u2005", "\u3000"};

enum class CharacterKind { Digit, Letter, Other };

CharacterKind kind_of_character(char c) {
    if (is_digit(c)) return CharacterKind::Digit;
    const bool letter = is_letter(c) || static_cast<unsigned char>(c) >= 0x80;
    return letter ? CharacterKind::Letter : CharacterKind::Other;
}

bool is_word_boundary(std::string_view name, std::size_t at) {
    if (at == 0 || at == name.size()) return true;
    const CharacterKind left = kind_of_character(name[at - 1]);
    return left == CharacterKind::Other || left != kind_of_character(name[at]);
}

std::string text_before_id(std::string_view text) {
    if (text.ends_with('[') || text.ends_with('(')) text.remove_suffix(1);
    const bool touching = trim_separators(text).size() == text.size();
    text = trim_separators(text);
    const std::string lower = to_lower(text);
    for (const std::string_view label : {"problem", "prob", "task", "baekjoon", "boj", "문제", "백준", "p", "q"}) {
        // A letter that stands apart may be somebody's initial.
        if (!lower.ends_with(label) || (label.size() == 1 && !touching)) continue;
        const std::size_t start = text.size() - label.size();
        if (is_word_boundary(text, start)) return std::string(trim_separators(text.substr(0, start)));
    }
    return std::string(text);
}

std::string text_after_id(std::string_view text) {
    for (const std::string_view label : {"]", ")", "번"}) {
        if (text.starts_with(label)) text.remove_prefix(label.size());
    }
    return std::string(trim_separators(text));
}

}  // namespace

std::string_view trim_separators(std::string_view text) {
    for (std::size_t size = 0; size != text.size();) {
        size = text.size();
        for (const std::string_view separator : name_separators) {
            if (text.starts_with(separator)) text.remove_prefix(separator.size());
            if (text.ends_with(separator)) text.remove_suffix(separator.size());
        }
    }
    return text;
}

ProblemNames::ProblemNames(const std::vector<std::string>& ids) {
    std::map<std::string, std::vector<std::string>> by_last_part;
    for (const std::string& id : ids) {
        ids_.emplace(fold_name(id), id);
        if (id.find('/') != std::string::npos) by_last_part[fold_name(name_of(id))].push_back(id);
        longest_ = std::max(longest_, id.size());
    }
    for (const auto& [name, owners] : by_last_part) {
        if (owners.size() == 1) ids_.emplace(name, owners.front());
    }
}

const std::string* ProblemNames::find(std::string_view name) const {
    const auto found = ids_.find(fold_name(name));
    return found == ids_.end() ? nullptr : &found->second;
}

std::vector<Mention> ProblemNames::mentions_in(std::string_view name) const {
    std::vector<Mention> mentions;
    for (std::size_t start = 0; start < name.size(); ++start) {
        if (!is_word_boundary(name, start)) continue;
        for (std::size_t end = std::min(name.size(), start + longest_); end > start; --end) {
            const std::string* id = is_word_boundary(name, end) ? find(name.substr(start, end - start)) : nullptr;
            if (id == nullptr) continue;
            const std::string_view rest = name.substr(end);
            Mention mention{*id, text_before_id(name.substr(0, start)), text_after_id(rest)};
            mention.titled = mention.before.empty() && (rest.starts_with(". ") || rest.starts_with(".\u2005"));
            mention.weak = end - start < 3 && !mention.titled && !(mention.before + mention.after).empty();
            mentions.push_back(std::move(mention));
            start = end - 1;
            break;
        }
    }
    return mentions;
}

}  // namespace grader::intake
