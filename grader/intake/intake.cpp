#include "grader/intake/intake.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <set>
#include <system_error>

#include "grader/archive/names.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/corrections.hpp"
#include "grader/intake/doubts.hpp"
#include "grader/intake/file_kinds.hpp"
#include "grader/intake/layout.hpp"
#include "grader/intake/participants.hpp"
#include "grader/intake/programs.hpp"
#include "grader/intake/renaming.hpp"
#include "grader/intake/repository.hpp"
#include "grader/intake/times.hpp"

namespace grader {

using namespace intake;

namespace {

LayoutRules layout_rules_for(const std::string& name, const std::string& folder, const IntakeOptions& options) {
    std::vector<std::string> ids = options.problems;
    if (!options.problem.empty()) {
        std::erase(ids, options.problem);
        ids.insert(ids.begin(), options.problem);
    }
    LayoutRules rules{ProblemNames(ids), options.problem, std::nullopt, std::string(without_archive_extension(name))};
    rules.location = path_in(folder, rules.batch_name);
    if (options.pattern.empty()) return rules;
    if (!options.platform.empty() && options.platform != "none")
        throw InputError("bad_pattern", "a pattern takes the place of a platform's layout: give only one of them");
    rules.pattern.emplace(options.pattern);
    if (!rules.pattern->has_problem() && options.problem.empty()) {
        throw InputError("bad_pattern", "the pattern has no {problem}: add it, or give --problem");
    }
    return rules;
}

/// A platform gives all files the time of the download, but dates or numbers them. Files' times are often equal, and
/// names then decide.
bool handed_in_before(const FoundFile& a, const FoundFile& b) {
    const auto place = [](const FoundFile& file) {
        return file.hand_in ? std::pair(file.hand_in->time, file.hand_in->order)
                            : std::pair<std::optional<Instant>, std::uint64_t>();
    };
    if (place(a) != place(b)) return place(a) < place(b);
    if (a.modified != b.modified) return a.modified < b.modified;
    const auto without_extension = [](const std::string& path) {
        return std::string_view(path).substr(0, path.size() - lower_extension_of(path).size());
    };
    const std::string_view first = without_extension(a.path);
    const std::string_view second = without_extension(b.path);
    return first != second ? natural_less(first, second) : a.path < b.path;
}

/// Different files of one upload, of which neither is the later attempt.
bool came_together(const FoundFile& a, const FoundFile& b) {
    return a.hand_in && b.hand_in && a.hand_in->attempt == b.hand_in->attempt && a.hand_in->late == b.hand_in->late &&
           a.name != b.name;
}

Source assemble_source(const Collection& collection, const FoundProgram& program) {
    Source source{std::string(name_of(program.main->name))};
    std::string_view folder = folder_of(program.main->name);
    std::size_t bytes = 0;
    for (const FoundFile* file : program.companions) {
        while (!folder.empty() && !file->name.starts_with(std::string(folder) + "/")) folder = folder_of(folder);
        bytes += file->size;
    }
    if (bytes > max_source_bytes) {
        throw InputError("source_too_large",
                         fmt::format("with its other files it is over the limit of {}", format_size(max_source_bytes)));
    }
    const auto add = [&](const FoundFile& file) {
        source.files.push_back({file.name.substr(folder.empty() ? 0 : folder.size() + 1), collection.content_of(file)});
    };
    add(*program.main);
    if (!program.companions.empty() && is_script_name(source.name)) source.entry_point = source.files[0].path;
    for (const FoundFile* file : program.companions) add(*file);
    std::ranges::sort(source.files, {}, &SourceFile::path);
    return source;
}

/// A script such as run.sh must not count as an attempt, or as a participant, among programs in other languages.
void skip_helper_scripts(std::vector<FoundFile>& files, const std::set<std::string>& helper_families) {
    std::set<std::pair<std::string, std::string>> solved;
    for (const FoundFile& file : files) {
        if (file.refusal.empty() && file.family != header_family && !helper_families.contains(file.family))
            solved.emplace(fold_name(file.participant), file.problem);
    }
    for (FoundFile& file : files) {
        if (!file.refusal.empty() || !helper_families.contains(file.family)) continue;
        const std::string stem = to_lower(stem_of(file.path));
        const auto starts_it = [&](std::string_view word) { return stem.starts_with(word); };
        if (solved.contains({fold_name(file.participant), file.problem}) ||
            (!solved.empty() &&
             std::ranges::any_of(split("run build compile make test grade check setup", ' '), starts_it))) {
            file.refusal =
                fmt::format("was taken for a helper script; to judge such files, give --lang {}", file.family);
        }
    }
}

}  // namespace

struct Intake::State {
    Collection collection;
    BatchManifest manifest;
    std::map<std::string, FoundProgram> programs;        ///< By the entry's path.
    std::map<std::string, std::set<std::string>> names;  ///< Under which each source was handed in, by its digest.

    std::string encoding;
    bool warned_of_encoding = false;

    /// `folder` holds the batch, and is empty if it is not known.
    State(const std::string& name, const std::string& folder, const IntakeOptions& options, const NameDecoder& decoder,
          const std::stop_token& stop, const std::function<Collection()>& collect)
        : encoding(options.encoding) {
        LayoutRules rules = layout_rules_for(name, folder, options);
        manifest.name = name;
        manifest.has_roster = !options.roster.empty();
        manifest.assignment = options.assignment;
        std::vector<std::string>& warnings = manifest.warnings;
        const Roster roster =
            manifest.has_roster ? read_roster(options.roster, {encoding, options.name_column}, warnings) : Roster();

        // Only Moodle's worksheet has times, and it may come beside another roster.
        std::vector<std::string> told_with_the_sheet;
        const Roster worksheet =
            options.grade_sheet.empty() || roster.platform == "moodle"
                ? roster
                : read_roster(options.grade_sheet, {encoding, "", "the grade sheet"}, told_with_the_sheet);

        collection = collect();
        if (!decoder.assumption().empty()) warnings.push_back(decoder.assumption());
        const Download download =
            rules.pattern ? Download() : read_download(collection, rules, options.platform, warnings);
        manifest.platform = rules.platform = download.platform;
        read_layout(collection.files, rules, warnings);
        undo_renaming(collection, rules);
        if (!rules.pattern) {
            refuse_by_site(collection.files, rules);
            manifest.own_repository =
                !manifest.has_roster && !options.assignment && read_as_own_repository(collection, rules);
        }
        manifest.ignored = collection.ignored;
        skip_helper_scripts(collection.files, options.helper_families);
        const ClassList list = settle_class(download, roster, options.owners);
        const bool has_worksheet = download.platform == "moodle" && worksheet.platform == "moodle";
        if (has_worksheet) take_times_from_worksheet(collection.files, list, worksheet);
        std::vector<FoundProgram> found = find_programs(collection, stop);
        list_skipped(found);
        std::ranges::sort(found, [](const FoundProgram& a, const FoundProgram& b) {
            if (a.main->participant != b.main->participant) return a.main->participant < b.main->participant;
            if (a.main->problem != b.main->problem) return a.main->problem < b.main->problem;
            return handed_in_before(*a.main, *b.main);
        });
        for (const FoundProgram& program : found) {
            throw_if_stopped(stop);
            add_entry(program, options);
        }
        if (!rules.pattern && !manifest.own_repository) warn_of_crowded_participants(found, warnings);
        warn_of_times(manifest, collection.files);
        if (has_worksheet) warn_of_worksheet(manifest, list, worksheet);
    }

    ClassList settle_class(const Download& download, const Roster& roster, const std::vector<OwnerCorrection>& owners) {
        ClassList list = settle_participants(collection.files, download, roster, manifest.warnings);
        correct_owners(owners, collection.files, list, roster);
        refuse_files_without_owner(collection.files, manifest.warnings);
        warn_of_roster_matches(list, roster, download.platform, manifest.warnings);
        if (manifest.assignment)
            find_assigned_people(*manifest.assignment, list, manifest.has_roster, manifest.warnings);
        for (const ClassList::Member& member : list.members) manifest.participants.push_back(member.participant);
        return list;
    }

    /// A project file is worth a mention only if its owner has no program. Text beside a program is a remark, unless
    /// its owner lacks a program for some problem: then it may be that one.
    void list_skipped(const std::vector<FoundProgram>& found) {
        std::set<std::string> problems;
        std::map<std::string, std::set<std::string>> tried;
        std::set<std::pair<std::string, std::string>> uploads;
        for (const FoundProgram& program : found) {
            const FoundFile& main = *program.main;
            problems.insert(*tried[main.participant].insert(main.problem).first);
            if (main.hand_in) uploads.emplace(main.participant, main.hand_in->attempt);
        }
        for (std::size_t i = 0; manifest.assignment && i < manifest.assignment->problems.size(); ++i)
            problems.insert(manifest.assignment->problems[i].id);
        for (const FoundFile& file : collection.files) {
            const auto own = tried.find(file.participant);
            const bool lacks_one = own == tried.end() || own->second.size() < problems.size();
            if (file.family.empty() && is_project_file(file.path) && own != tried.end()) {
                ++manifest.ignored;
            } else if (file.hand_in && file.hand_in->kind == HandIn::Kind::TypedText) {
                const bool is_alone = !uploads.contains({file.participant, file.hand_in->attempt});
                manifest.skipped.push_back({file.path, file.participant, file.refusal, "", is_alone || lacks_one});
            } else if (!file.refusal.empty()) {
                const bool may_be_lacking = own != tried.end() && lacks_one && file.family.empty() &&
                                            file.problem.empty() && may_be_a_misnamed_source(file.path);
                manifest.skipped.push_back(
                    {file.path, file.participant, file.refusal, file.problem, file.unread || may_be_lacking});
            }
        }
    }

    /// Each report says so too, but a teacher sees only the table.
    void note_assumed_encoding(const BatchEntry& entry, const Source& source) {
        for (const SourceFile& file : source.files) {
            if (warned_of_encoding || is_utf8(file.content)) continue;
            const Decoded decoded = decode(file.content, encoding);
            warned_of_encoding = decoded.assumed;
            if (decoded.assumed)
                manifest.warnings.push_back(
                    assumption_about(quote(entry.path) + ", perhaps among others,", decoded.code_page, encoding));
        }
    }

    void add_entry(const FoundProgram& program, const IntakeOptions& options) {
        const FoundFile& main = *program.main;
        BatchEntry entry{.participant = main.participant,
                         .problem = main.problem,
                         .path = main.path,
                         .late = main.hand_in && main.hand_in->late,
                         .handed_in = time_handed_in(main, manifest.assignment)};
        for (const FoundFile* file : program.companions) {
            entry.companions.push_back(file->path);
            entry.handed_in = std::max(entry.handed_in, time_handed_in(*file, manifest.assignment));
        }
        try {
            const Source source = assemble_source(collection, program);
            check_source(source);
            entry.digest = digest_of(source);
            names[entry.digest].insert(source.name);
            note_assumed_encoding(entry, source);
        } catch (const InputError& error) {
            return add_skipped(manifest, entry, error.what());
        }
        const auto chosen = options.chosen_languages.find(lower_extension_of(main.path));
        if (chosen != options.chosen_languages.end()) entry.language = chosen->second;
        if (!manifest.entries.empty()) {
            const BatchEntry& last = manifest.entries.back();
            if (last.participant == entry.participant && last.problem == entry.problem)
                entry.attempt = last.attempt + (came_together(*programs.at(last.path).main, main) ? 0 : 1);
        }
        programs.emplace(entry.path, program);
        manifest.entries.push_back(std::move(entry));
    }
};

Intake::Intake(const fs::path& path, const IntakeOptions& options, const std::stop_token& stop) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    const auto refuse = [&](const std::string& cause) {
        return InputError("unreadable_file", fmt::format("cannot read {}: {}", printable_line(path.string()), cause));
    };
    if (error) throw refuse(error.message());
    NameDecoder names(options.encoding);
    const std::string name = names(real.filename().string());
    state_ =
        std::make_unique<State>(name, composed(to_valid_utf8(real.parent_path().native())), options, names, stop, [&] {
            if (fs::is_directory(real, error))
                return collect_folder(real, options.families, names, options.own_files, stop);
            if (!fs::is_regular_file(real, error)) throw refuse("it is neither a folder nor an archive");
            if (options.families.contains(lower_extension_of(name))) {
                throw InputError("bad_archive", quote(name) + " is one source file: `grader judge` is for that");
            }
            Fd file(::open(real.c_str(), O_RDONLY | O_CLOEXEC));
            if (!file) throw refuse(std::generic_category().message(errno));
            return collect_archive(name, std::move(file), options.families, names, stop);
        });
}

Intake::Intake(const std::string& name, Fd archive, const IntakeOptions& options, const std::stop_token& stop) {
    NameDecoder names(options.encoding);
    const std::string decoded = shorten(names(name_of(name)), 255);
    state_ = std::make_unique<State>(decoded.empty() ? "batch" : decoded, "", options, names, stop, [&] {
        return collect_archive(decoded, std::move(archive), options.families, names, stop);
    });
}

Intake::~Intake() = default;

const BatchManifest& Intake::manifest() const {
    return state_->manifest;
}

Source Intake::source_of(const BatchEntry& entry) const {
    Source source = assemble_source(state_->collection, state_->programs.at(entry.path));
    source.language = entry.language;
    source.encoding = state_->encoding;
    // Other languages compile quickly, or give meaning to a file's name.
    const std::string& family = state_->programs.at(entry.path).main->family;
    const bool shares_build = (family == "c" || family == "cpp") && state_->names.at(entry.digest).size() > 1;
    return shares_build ? with_neutral_name(std::move(source)) : source;
}

}  // namespace grader
