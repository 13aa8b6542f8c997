#include "grader/intake/pattern.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "grader/archive/names.hpp"
#include "grader/base/error.hpp"
#include "grader/base/text.hpp"

namespace grader::intake {

/// Each step takes as little as it can. Remembering the dead ends keeps the time polynomial.
class Pattern::Search {
public:
    Search(const std::vector<Step>& steps, std::string_view path, const ProblemNames& problems)
        : steps_(steps), path_(path), problems_(problems), tried_(steps.size() * (path.size() + 1)) {}

    bool from(std::size_t index, std::size_t start) {
        if (index == steps_.size()) return start == path_.size();
        const std::size_t state = index * (path_.size() + 1) + start;
        if (tried_[state]) return false;
        tried_[state] = true;

        const Step& step = steps_[index];
        if (step.kind == Step::Kind::Text) {
            return to_lower(path_.substr(start, step.text.size())) == step.text &&
                   from(index + 1, start + step.text.size());
        }
        const bool crosses = step.kind == Step::Kind::Folders || step.kind == Step::Kind::Anything;
        const std::size_t last = crosses ? path_.size() : std::min(path_.size(), path_.find('/', start));
        for (std::size_t end = start; end <= last; ++end) {
            if (!fits(step.kind, start, end) || !from(index + 1, end)) continue;
            const std::string_view text = path_.substr(start, end - start);
            if (step.kind == Step::Kind::Participant) match.participant = without_archive_extension(text);
            if (step.kind == Step::Kind::Problem) match.problem = *problems_.find(without_archive_extension(text));
            if (step.kind == Step::Kind::Participant || step.kind == Step::Kind::Problem) {
                match.fields_end = std::max(match.fields_end, end);
            }
            return true;
        }
        return false;
    }

    Match match;

private:
    [[nodiscard]] bool fits(Step::Kind kind, std::size_t start, std::size_t end) const {
        if (end < path_.size() && utf8_length(path_.substr(end)) == 0) return false;
        const std::string_view text = path_.substr(start, end - start);
        if (kind == Step::Kind::Folders) return text.empty() || text.ends_with('/');
        if (kind == Step::Kind::Participant) return !without_archive_extension(text).empty();
        if (kind != Step::Kind::Problem) return true;
        const auto splits_number = [&](std::size_t at) {
            return at > 0 && at < path_.size() && is_digit(path_[at - 1]) && is_digit(path_[at]);
        };
        return !splits_number(start) && !splits_number(end) &&
               problems_.find(without_archive_extension(text)) != nullptr;
    }

    const std::vector<Step>& steps_;
    std::string_view path_;
    const ProblemNames& problems_;
    std::vector<bool> tried_;
};

Pattern::Pattern(std::string_view text) {
    const auto refuse = [&](std::string_view why) {
        return InputError("bad_pattern", fmt::format("the pattern {} {}", quote(text), why));
    };
    if (text.size() > 256) throw refuse("is longer than 256 bytes");
    const std::array<Step, 5> signs{{{Step::Kind::Participant, "{participant}"},
                                     {Step::Kind::Problem, "{problem}"},
                                     {Step::Kind::Folders, "**/"},
                                     {Step::Kind::Anything, "**"},
                                     {Step::Kind::InName, "*"}}};
    const std::string lower = to_lower(replace_all(composed(text), "\\", "/"));
    steps_.push_back({Step::Kind::Folders});
    for (std::string_view rest = lower; !rest.empty();) {
        const auto* sign = std::ranges::find_if(signs, [&](const Step& step) { return rest.starts_with(step.text); });
        if (sign != signs.end()) {
            if (rest.front() == '{' && std::ranges::count(steps_, sign->kind, &Step::kind) > 0) {
                throw refuse("has " + sign->text + " twice");
            }
            steps_.push_back(*sign);
            rest.remove_prefix(sign->text.size());
            continue;
        }
        if (rest.front() == '{') throw refuse("has a field other than {participant} and {problem}");
        const std::string_view plain = rest.substr(0, rest.find_first_of("{*"));
        steps_.push_back({Step::Kind::Text, std::string(plain)});
        rest.remove_prefix(plain.size());
    }
}

bool Pattern::has_problem() const {
    return std::ranges::count(steps_, Step::Kind::Problem, &Step::kind) > 0;
}

std::optional<Pattern::Match> Pattern::match(std::string_view path, const ProblemNames& problems) const {
    Search search(steps_, path, problems);
    if (!search.from(0, 0)) return std::nullopt;
    return search.match;
}

}  // namespace grader::intake
