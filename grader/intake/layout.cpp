#include "grader/intake/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/archive/names.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/common_words.hpp"
#include "grader/intake/file_kinds.hpp"
#include "grader/intake/parsed_path.hpp"
#include "grader/model/solution_path.hpp"

namespace grader::intake {
namespace {

/// Makes the scope of the path's first `length` bytes, which end a folder's name or are none.
void set_scope(FoundFile& file, std::size_t length) {
    file.scope = file.path.substr(0, length);
    file.name = file.path.substr(length == 0 ? 0 : length + 1);
}

class LayoutReader {
public:
    LayoutReader(const std::vector<FoundFile>& files, const LayoutRules& rules) : rules_(rules) {
        for (const FoundFile& file : files) {
            if (file.is_program_source()) survey(parse_path(file, rules));
        }
        for (const FoundFile& file : files) {
            if (file.is_program_source()) survey_beneath_wrapper(parse_path(file, rules));
        }
    }

    /// True if the participant was read from the file's own name.
    bool read(FoundFile& file) const {
        const ParsedPath path = parse_path(file, rules_);
        if (path.parts[0].empty() || path.parts[0] == "..") return false;
        const std::size_t shared = path.hand_in != nullptr ? path.hand_in->level : levels_in_wrapper(path);
        const std::optional<std::size_t> problem_level = read_problem(file, path, shared);
        const std::optional<std::size_t> person_level = read_participant(file, path, shared);

        std::size_t length = 0;
        for (const std::optional<std::size_t>& level : {problem_level, person_level}) {
            if (!level || *level == path.last()) continue;
            const std::string_view part = path.parts[*level];
            length = std::max(length, static_cast<std::size_t>(part.data() - file.path.data()) + part.size());
        }
        set_scope(file, length);
        const bool named_in_file = person_level == path.last();
        if (path.hand_in != nullptr && named_in_file) {
            file.scope += "/" + path.hand_in->id + "/" + path.hand_in->attempt;
            if (!path.hand_in->own_name.empty()) file.name = path.hand_in->own_name;
        }
        file.in_own_folder = problem_level != path.last() && (path.hand_in != nullptr || !named_in_file);
        return named_in_file && path.hand_in == nullptr;
    }

    /// Empty unless the file's path names several problems, and the nearest was taken.
    [[nodiscard]] std::string doubt_about(const FoundFile& file) const {
        if (!file.is_program_source() || !file.refusal.empty() || !rules_.only_problem.empty()) return "";
        const ParsedPath path = parse_path(file, rules_);
        const std::size_t shared = path.hand_in != nullptr ? path.hand_in->level : levels_in_wrapper(path);
        if (path.problems_from(shared, path.parts.size()).size() < 2) return "";
        return fmt::format(
            "{}, perhaps among others, names several problems, and was taken for the nearest to the file, {}",
            quote(file.path), file.problem);
    }

private:
    void survey(const ParsedPath& path) {
        const std::set<std::string> problems = path.problems_from(0, path.parts.size());
        // A template that lies beside the class's folder does not make that folder a participant.
        if (path.last() == 0 && problems.empty() && rules_.only_problem.empty()) return;
        if (sources_++ == 0) wrapper_.assign(path.parts.begin(), path.parts.end() - 1);
        wrapper_.resize(levels_in_wrapper(path));
        all_in_tiers_ = all_in_tiers_ && std::any_of(path.names.begin(), path.names.end() - 1, is_tier);
        only_problem_is_named_ = only_problem_is_named_ || problems.contains(rules_.only_problem);
        for (std::size_t level = 0; level < path.last(); ++level) {
            for (const Mention& mention : path.mentions[level]) {
                std::set<std::string>& children = problem_folders_[mention.problem][path.names[level]];
                const std::string& child = path.names[level + 1];
                if (children.size() < 2 && !is_common_label(child)) children.insert(child);
            }
        }
    }

    void survey_beneath_wrapper(const ParsedPath& path) {
        const std::size_t shared = path.hand_in != nullptr ? path.hand_in->level : levels_in_wrapper(path);
        const std::set<std::string> problems = path.nearest_problems(shared);
        named_beneath_wrapper_.insert(problems.begin(), problems.end());
        const std::string problem = problems.empty() ? "" : *problems.begin();
        for (std::size_t level = shared; level < first_level_of_own_repository(path, problem); ++level) {
            has_people_ = has_people_ || !person_at(path, level, problem).empty();
        }
    }

    /// Where files name their own problems, the number in a name such as "Fall 2026" around them is none.
    [[nodiscard]] std::set<std::string> problems_around(const std::vector<Mention>& mentions) const {
        std::set<std::string> problems;
        for (const Mention& mention : mentions) {
            const bool alone = mention.titled || (mention.before + mention.after).empty();
            const bool likely = named_beneath_wrapper_.empty() || named_beneath_wrapper_.contains(mention.problem);
            if (alone || (likely && !mention.weak)) problems.insert(mention.problem);
        }
        return problems;
    }

    /// For a batch that is one folder of a repository, such as "12100. 2048 (Easy)".
    [[nodiscard]] std::set<std::string> problem_of_batch_folder() const {
        const std::string* problem = rules_.problems.find(number_of_titled_folder(rules_.batch_name));
        return problem == nullptr ? std::set<std::string>() : std::set{*problem};
    }

    [[nodiscard]] std::size_t levels_in_wrapper(const ParsedPath& path) const {
        std::size_t level = 0;
        while (level < std::min(wrapper_.size(), path.last()) && wrapper_[level] == path.parts[level]) ++level;
        return level;
    }

    /// The names beneath the wrapper decide, then the nearest one above them. Returns the first level that names it.
    std::optional<std::size_t> read_problem(FoundFile& file, const ParsedPath& path, std::size_t shared) const {
        std::set<std::string> named = path.problems_from(shared, path.parts.size());
        const std::string& only = rules_.only_problem;
        if (!only.empty()) {
            const bool other = !named.empty() && !named.contains(only) && only_problem_is_named_;
            file.problem = other ? *named.begin() : only;
            if (other) refuse(file, fmt::format("is for problem {}, not {}", file.problem, only));
            if (path.filed && named.empty() && only_problem_is_named_ && shared < path.last())
                refuse(file, "is for another problem than " + only);
        } else {
            named = path.nearest_problems(shared);
            if (named.empty() && path.hand_in != nullptr)
                named = problems_around(rules_.problems.mentions_in(path.hand_in->title));
            for (std::size_t level = shared; named.empty() && level > 0; --level) {
                named = problems_around(path.mentions[level - 1]);
            }
            if (named.empty() && path.filed) named = problem_of_batch_folder();
            if (named.empty() && !path.filed) named = problems_around(rules_.problems.mentions_in(rules_.batch_name));
            if (!named.empty()) file.problem = *named.begin();
            if (named.size() > 1) {
                file.unread |= file.is_program_source();
                refuse(file, fmt::format("names both problem {} and {}; --problem or --pattern can tell which is meant",
                                         *named.begin(), *named.rbegin()));
                file.problem.clear();
            }
        }
        for (std::size_t level = shared; level <= path.last(); ++level) {
            if (path.mention_of(file.problem, level) != nullptr) return level;
        }
        return std::nullopt;
    }

    /// The first name beneath the wrapper that may be a person's, else the nearest above it. Returns the former's
    /// level.
    std::optional<std::size_t> read_participant(FoundFile& file, const ParsedPath& path, std::size_t shared) const {
        if (path.hand_in != nullptr) {
            file.participant = path.hand_in->name;
            return path.hand_in->level;
        }
        const std::size_t end = first_level_of_own_repository(path, file.problem);
        for (std::size_t level = shared; level < end; ++level) {
            file.participant = person_at(path, level, file.problem);
            // Files that lie side by side are told apart by their names, even "sol1" and "sol2".
            if (file.participant.empty() && level == shared && level == path.last() && path.mentions[level].empty() &&
                !is_common_word(path.names[level])) {
                file.participant = path.names[level];
            }
            const bool tells_nothing = sources_ == 1 && level > 0 && level == path.last() &&
                                       path.mentions[level].empty() && !person_at(path, 0, file.problem).empty();
            if (!file.participant.empty() && !tells_nothing) return level;
        }
        file.participant.clear();
        if (!file.is_program_source()) return std::nullopt;
        // Beside "kim" and "lee", even "c" or "final" is somebody.
        for (std::size_t level = shared; has_people_ && sources_ > 1 && level < end; ++level) {
            const Mention* mention = path.mention_of(file.problem, level);
            if (mention != nullptr && mention->titled) break;
            file.participant = mention == nullptr ? path.names[level] : mention->before + mention->after;
            if (!file.participant.empty()) return level;
        }
        file.unnamed = true;
        for (std::size_t level = std::min(shared, end); file.participant.empty() && level > 0; --level) {
            file.participant = person_at(path, level - 1, file.problem);
        }
        if (file.participant.empty()) file.participant = rules_.batch_name;
        return std::nullopt;
    }

    /// From "Gold" on, the names in "Gold/1103. Title/Title.cc" are about the problem.
    [[nodiscard]] std::size_t first_level_of_own_repository(const ParsedPath& path, const std::string& problem) const {
        if (path.filed) return path.last() - std::min<std::size_t>(path.last(), 3);
        for (std::size_t level = 0; level < path.last(); ++level) {
            const Mention* below = path.mention_of(problem, level + 1);
            if (is_tier(path.names[level]) && (all_in_tiers_ || (below != nullptr && below->titled))) return level;
        }
        return path.parts.size();
    }

    [[nodiscard]] std::string person_at(const ParsedPath& path, std::size_t level, const std::string& problem) const {
        std::string_view name = path.names[level];
        // A student's number may be a problem's id too, but not that of one which others have handed in.
        const std::string* other = rules_.only_problem.empty() ? rules_.problems.find(name) : nullptr;
        if (other != nullptr && named_beneath_wrapper_.contains(*other)) return {};
        if (const Mention* mention = path.mention_of(problem, level)) {
            if (mention->before.empty() && (mention->titled || is_folder_of_problem(problem, path.names[level]))) {
                return {};
            }
            name = mention->before.empty() || is_common_label(mention->before) ? mention->after : mention->before;
        }
        name = trim(without_attempt_mark(name));
        const Mention* above = level > 0 ? path.mention_of(problem, level - 1) : nullptr;
        const bool is_title = above != nullptr && fold_name(above->after) == fold_name(name);
        return is_title || is_common_label(name) || name.starts_with('(') ? std::string() : std::string(name);
    }

    /// "1103_coins" is the problem's own, and not a participant's, if it is the only one and several have files in it.
    [[nodiscard]] bool is_folder_of_problem(const std::string& problem, const std::string& name) const {
        const auto folders = problem_folders_.find(problem);
        if (folders == problem_folders_.end() || folders->second.size() != 1) return false;
        const auto& [only_name, children] = *folders->second.begin();
        return only_name == name && children.size() > 1;
    }

    static void refuse(FoundFile& file, std::string reason) {
        if (file.refusal.empty()) file.refusal = std::move(reason);
    }

    const LayoutRules& rules_;
    std::size_t sources_ = 0;
    std::vector<std::string> wrapper_;  ///< The folders that hold every source.
    std::set<std::string> named_beneath_wrapper_;
    bool has_people_ = false;
    bool all_in_tiers_ = true;
    bool only_problem_is_named_ = false;
    std::map<std::string, std::map<std::string, std::set<std::string>>> problem_folders_;
};

void read_by_pattern(FoundFile& file, const LayoutRules& rules) {
    const auto match = rules.pattern->match(file.path, rules.problems);
    if (!match) {
        set_scope(file, folder_of(file.path).size());
        if (file.refusal.empty() && file.is_program_source()) file.refusal = "does not match the pattern";
        return;
    }
    file.participant = match->participant.empty() ? rules.batch_name : match->participant;
    file.problem = match->problem.empty() ? rules.only_problem : match->problem;
    if (!rules.only_problem.empty() && file.problem != rules.only_problem && file.refusal.empty()) {
        file.refusal = fmt::format("is for problem {}, not {}", file.problem, rules.only_problem);
    }
    const std::size_t slash = file.path.find('/', match->fields_end);
    file.in_own_folder = slash != std::string::npos;
    set_scope(file, file.in_own_folder ? slash : folder_of(file.path).size());
}

/// A file's own name is weak evidence of a person: "kim-2.cpp" beside "kim.cpp" is another attempt, and "grades.xlsx"
/// or "util.h" is nobody's.
void settle_names_from_files(const std::vector<FoundFile*>& named_in_file, const std::vector<FoundFile>& files,
                             std::vector<std::string>& warnings) {
    std::set<std::string> authors;
    for (const FoundFile& file : files) {
        if (file.is_program_source()) authors.insert(fold_name(file.participant));
    }
    for (FoundFile* file : named_in_file) {
        const std::string shorter(without_final_number(file->participant));
        if (shorter != file->participant && authors.contains(fold_name(shorter))) {
            if (file->is_program_source()) {
                warnings.push_back(fmt::format("{} was taken for an attempt by {}", quote(file->path), quote(shorter)));
            }
            file->participant = shorter;
        }
        const bool placed = !file->scope.empty() ||
                            (!file->problem.empty() && stem_of(file->path).find(file->problem) != std::string::npos);
        const bool handed_in = is_archive_name(file->path) || file->refusal != why_not_a_source(file->path) ||
                               file->is_program_source() || placed;
        if (file->family == header_family || !(handed_in || authors.contains(fold_name(file->participant)))) {
            file->participant.clear();
        }
    }
}

}  // namespace

void read_layout(std::vector<FoundFile>& files, const LayoutRules& rules, std::vector<std::string>& warnings) {
    if (rules.pattern) {
        for (FoundFile& file : files) read_by_pattern(file, rules);
        return;
    }
    const LayoutReader reader(files, rules);
    std::vector<FoundFile*> named_in_file;
    std::string doubt;
    for (FoundFile& file : files) {
        if (reader.read(file)) named_in_file.push_back(&file);
        if (doubt.empty()) doubt = reader.doubt_about(file);
    }
    if (!doubt.empty()) warnings.push_back(doubt);
    settle_names_from_files(named_in_file, files, warnings);
}

}  // namespace grader::intake
