#include "grader/intake/programs.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <tuple>

#include "grader/archive/names.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/file_kinds.hpp"
#include "grader/model/source.hpp"

namespace grader::intake {
namespace {

std::set<std::string_view> identifiers_in(std::string_view text) {
    std::set<std::string_view> identifiers;
    for (std::size_t start = 0, end = 0; start < text.size(); start = ++end) {
        while (end < text.size() && is_identifier_character(text[end])) ++end;
        if (end > start) identifiers.insert(text.substr(start, end - start));
    }
    return identifiers;
}

bool has_main_function(std::string_view text) {
    for (std::size_t at = text.find("main"); at != std::string_view::npos; at = text.find("main", at + 4)) {
        if (at > 0 && is_identifier_character(text[at - 1])) continue;
        const std::string_view line = text.substr(0, at).substr(text.substr(0, at).rfind('\n') + 1);
        if (line.find("//") == std::string_view::npos && trim(text.substr(at + 4, 64)).starts_with('(')) return true;
    }
    return false;
}

/// What a source says of the files beside it.
struct Outline {
    bool has_main = false;
    std::set<std::string> includes;  ///< The names of files.
    std::set<std::string> uses;      ///< Those of `stems` that it imports or, if it is no script, mentions.
};

Outline outline_of(const Collection& collection, const FoundFile& file, const std::set<std::string>& stems) {
    const std::string text = decode_text(collection.content_of(file));
    const bool script = is_script_name(file.name);
    Outline outline{script ? has_text(text, "__main__") : has_main_function(text)};
    for (const std::string_view line : split(text, '\n')) {
        if (trim(line).starts_with('#')) {
            const std::vector<std::string_view> quoted = split(line, '"');
            if (script || quoted.size() < 3) continue;
            outline.includes.emplace(name_of(replace_all(quoted[1], "\\", "/")));
        }
        if (stems.size() < 2) continue;
        const std::set<std::string_view> words = identifiers_in(line);
        if (script && !words.contains("import") && !words.contains("require")) continue;
        for (const std::string_view word : words) {
            if (word != stem_of(file.name) && stems.contains(std::string(word))) outline.uses.emplace(word);
        }
    }
    return outline;
}

std::size_t shared_prefix(std::string_view a, std::string_view b) {
    return static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

/// By scope and file name.
using Headers = std::map<std::pair<std::string, std::string>, std::vector<const FoundFile*>>;

/// One participant's sources in one scope and language.
class Workspace {
public:
    /// `uploads` are all the participant's files on a platform, where a helper may have been sent by itself.
    Workspace(const Collection& collection, const Headers& headers, std::vector<const FoundFile*> sources,
              std::span<const FoundFile* const> uploads)
        : collection_(collection), headers_(headers), sources_(std::move(sources)) {
        // So many are separate attempts, and comparing each with each would be slow.
        if (sources_.size() > 4 * max_source_files) return;
        for (const FoundFile* file : sources_) stems_.emplace(stem_of(file->name));
        const std::set<std::string> own_stems = stems_;
        for (const FoundFile* file : uploads.first(std::min(uploads.size(), 4 * max_source_files))) {
            const bool is_header = file->family == header_family;
            if (!is_header && file->family != sources_[0]->family) continue;
            if (!is_header && own_stems.contains(std::string(stem_of(file->name)))) continue;
            sent_apart_.push_back(file);
            if (!is_header) stems_.emplace(stem_of(file->name));
        }
        for (const FoundFile* file : sources_) {
            if (is_part(*file)) parts_.push_back(file);
        }
    }

    void add_programs(std::vector<FoundProgram>& programs) {
        std::vector<const FoundFile*> mains;
        for (const FoundFile* file : sources_) {
            if (!file->problem.empty() && std::ranges::count(parts_, file) == 0) mains.push_back(file);
        }
        std::set<const FoundFile*> taken(mains.begin(), mains.end());
        for (const FoundFile* main : mains) {
            programs.push_back(program_of(*main, mains.size() == 1));
            taken.insert(programs.back().companions.begin(), programs.back().companions.end());
        }
        // One that nothing needs may be an attempt that lacks its `main`, which the compiler will say.
        for (const FoundFile* file : sources_) {
            if (!mains.empty() && is_test_name(file->name)) continue;
            if (!file->problem.empty() && !taken.contains(file)) programs.push_back(program_of(*file, false));
        }
    }

private:
    const Outline& outline(const FoundFile& file) {
        const auto [at, fresh] = outlines_.try_emplace(&file);
        if (fresh) at->second = outline_of(collection_, file, stems_);
        return at->second;
    }

    /// Whether it starts no program.
    bool is_part(const FoundFile& file) {
        if (!is_script_name(file.name)) return !outline(file).has_main;
        const std::string stem(stem_of(file.name));
        if (stem == "__init__") return true;
        // A program stays one when its tests, or the solution to another problem, import it.
        const auto makes_it_a_part = [&](const FoundFile* other) {
            const bool same_problem = file.problem.empty() || other->problem == file.problem;
            return same_problem && !is_test_name(other->name) && outline(*other).uses.contains(stem);
        };
        const bool is_named_for_problem = !file.problem.empty() && !file.in_own_folder;
        if (stem == "main" || (is_named_for_problem && outline(file).has_main)) return false;
        return std::ranges::any_of(sources_, makes_it_a_part);
    }

    FoundProgram program_of(const FoundFile& main, bool only_main) {
        std::vector<const FoundFile*> files{&main};
        // Of several with one name, as in "v1/util.h" and "v2/util.h", the nearest is meant; of "util.h" and
        // "util-1.h", the one that came with the main file, or else the later.
        const auto add_nearest = [&](const std::vector<const FoundFile*>& namesakes) {
            const FoundFile* nearest = *std::ranges::max_element(namesakes, {}, [&](const FoundFile* file) {
                return std::tuple(shared_prefix(file->name, main.name), file->copy_mark == main.copy_mark,
                                  file->hand_in ? file->hand_in->order : 0, file->modified);
            });
            if (std::ranges::count(files, nearest) == 0) files.push_back(nearest);
        };
        for (std::size_t next = 0; next < files.size() && files.size() <= max_source_files; ++next) {
            const Outline& user = outline(*files[next]);
            for (const std::string& name : user.includes) {
                if (const auto found = headers_.find({main.scope, name}); found != headers_.end()) {
                    add_nearest(found->second);
                }
            }
            std::map<std::string_view, std::vector<const FoundFile*>> needed;
            for (const FoundFile* part : is_script_name(main.name) && !stems_.empty() ? sources_ : parts_) {
                if (belongs(*part, user, main, only_main)) needed[name_of(part->name)].push_back(part);
            }
            for (const FoundFile* part : sent_apart_) {
                if (is_missed_by(*part, user, main)) needed[name_of(part->name)].push_back(part);
            }
            for (const auto& [name, namesakes] : needed) add_nearest(namesakes);
        }
        return {&main, {files.begin() + 1, files.end()}};
    }

    bool is_missed_by(const FoundFile& part, const Outline& user, const FoundFile& main) {
        const std::string name(name_of(part.name));
        if (part.family == header_family) return user.includes.contains(name) && !headers_.contains({main.scope, name});
        return user.uses.contains(std::string(stem_of(name))) && (is_script_name(name) || !outline(part).has_main);
    }

    bool belongs(const FoundFile& part, const Outline& user, const FoundFile& main, bool only_main) {
        if (name_of(part.name) == name_of(main.name)) return false;
        const std::string stem(stem_of(part.name));
        if (is_script_name(part.name)) return user.uses.contains(stem) || (stem == "__init__" && only_main);
        if (!part.problem.empty() && part.problem != main.problem) return false;
        if (is_test_name(part.name) && !user.uses.contains(stem)) return false;
        // "main2.c" beside "main.c", and "1103_b.c" beside "1103_a.c", are attempts even without a `main`.
        if (stem.starts_with(stem_of(main.name)) || (!part.problem.empty() && !part.in_own_folder)) return false;
        if (user.uses.contains(stem) || (only_main && part.in_own_folder)) return true;
        return std::ranges::any_of(outline(part).includes,
                                   [&](const std::string& header) { return user.includes.contains(header); });
    }

    const Collection& collection_;
    const Headers& headers_;
    std::vector<const FoundFile*> sources_;
    std::vector<const FoundFile*> parts_;
    std::vector<const FoundFile*> sent_apart_;
    std::set<std::string> stems_;
    std::map<const FoundFile*, Outline> outlines_;
};

/// C and C++ files can make up one program.
std::string linking_family(const FoundFile& file) {
    return file.family == "c" ? "cpp" : file.family;
}

}  // namespace

std::vector<FoundProgram> find_programs(Collection& collection, const std::stop_token& stop) {
    Headers headers;
    std::map<std::tuple<std::string, std::string, std::string>, std::vector<const FoundFile*>> workspaces;
    std::map<std::string, std::vector<const FoundFile*>> uploads;
    for (FoundFile& file : collection.files) {
        if (!file.refusal.empty()) continue;
        if (file.hand_in && !file.hand_in->attempt.empty() && file.size > 0) uploads[file.participant].push_back(&file);
        if (file.family == header_family) {
            headers[{file.scope, std::string(name_of(file.name))}].push_back(&file);
        } else if (stem_of(file.name) != "__init__" && trim(decode_text(collection.content_of(file))).empty()) {
            file.refusal = "is empty";
        } else {
            workspaces[{file.scope, fold_name(file.participant), linking_family(file)}].push_back(&file);
        }
    }
    std::vector<FoundProgram> programs;
    for (auto& [key, sources] : workspaces) {
        throw_if_stopped(stop);
        const FoundFile& first = *sources[0];
        std::vector<const FoundFile*> others = uploads[first.participant];
        // Another folder of the same upload holds another program.
        std::erase_if(others, [&](const FoundFile* file) {
            return !first.hand_in || file->hand_in.value().attempt == first.hand_in->attempt;
        });
        Workspace(collection, headers, std::move(sources), others).add_programs(programs);
    }

    std::set<const FoundFile*> used;
    for (const FoundProgram& program : programs) {
        used.insert(program.main);
        used.insert(program.companions.begin(), program.companions.end());
    }
    for (FoundFile& file : collection.files) {
        if (!file.refusal.empty() || used.contains(&file)) continue;
        if (file.family == header_family) {
            file.refusal = "is a header that no judged source includes";
        } else if (is_test_name(file.name) && !file.problem.empty()) {
            file.refusal = "was taken for a test of the program beside it";
        } else {
            file.refuse_unread("names no known problem; give --problem or --pattern");
        }
    }
    return programs;
}

}  // namespace grader::intake
