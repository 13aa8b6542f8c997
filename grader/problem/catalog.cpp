#include "grader/problem/catalog.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "grader/archive/names.hpp"
#include "grader/base/host.hpp"
#include "grader/base/parallel.hpp"
#include "grader/base/text.hpp"
#include "grader/model/solution_path.hpp"
#include "grader/problem/formats.hpp"

namespace grader {
namespace {

constexpr int max_checkout_depth = 8;

/// Can name nothing outside the folder that it is looked up in.
bool is_safe_id(std::string_view id) {
    return id.size() <= 255 && id.find('\0') == std::string_view::npos &&
           std::ranges::none_of(split(id, '/'), [](std::string_view part) { return part.empty() || is_litter(part); });
}

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

/// Nothing for a folder that cannot be read.
std::vector<fs::directory_entry> visible_entries(const fs::path& folder) {
    std::vector<fs::directory_entry> entries;
    std::error_code error;
    for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        if (!is_litter(name_of(at->path().native()))) entries.push_back(*at);
    }
    return entries;
}

/// A problem that is broken still counts, so that its fault is what the user hears of.
bool is_problem(const fs::path& path) {
    std::error_code ignored;
    if (!is_folder(path)) return is_archive_name(path.native()) && fs::is_regular_file(path, ignored);
    try {
        Package package(path, path);
        return detect_format(package).has_value();
    } catch (const InputError&) {
        return true;
    }
}

/// The folder of that name, or else an archive.
std::optional<fs::path> problem_named(const fs::path& folder, const std::string& id) {
    if (is_problem(folder / id)) return folder / id;
    for (const std::string_view extension : archive_extensions) {
        if (fs::path path = (folder / id).concat(extension); is_problem(path)) return path;
    }
    const fs::path from_windows = folder / (id + ".ZIP");
    return is_problem(from_windows) ? std::optional(from_windows) : std::nullopt;
}

/// Whether a folder of the problem path is itself one problem; `marked` asks for a file that names its format.
bool is_own_problem(const fs::path& folder, bool marked) {
    if (!is_folder(folder)) return false;
    try {
        Package package(folder, folder);
        return marked_format(package) || (!marked && is_one_plain_problem(package, id_of_path(folder)));
    } catch (const InputError&) {
        return false;
    }
}

/// The folder of problem types, if `folder` is a testcase-ac checkout or that part of one.
std::optional<fs::path> checkout_in(const fs::path& folder) {
    std::error_code ignored;
    const fs::path inner = folder / "testcase";
    if (is_folder(inner) && (fs::exists(inner / "FORMAT.md", ignored) || !is_problem(inner))) return inner;
    if (fs::canonical(folder, ignored).filename() == "testcase" &&
        (is_folder(folder / "boj") || fs::exists(folder / "FORMAT.md", ignored)))
        return folder;
    return std::nullopt;
}

bool is_checkout_problem(const fs::path& folder) {
    if (access((folder.native() + "/metadata.yaml").c_str(), F_OK) == 0) return true;
    return std::ranges::any_of(visible_entries(folder), [](const fs::directory_entry& entry) {
        return name_of(entry.path().native()).starts_with("correct");
    });
}

void collect_checkout_ids(const fs::path& folder, const std::string& id, int depth, std::vector<std::string>& ids) {
    if (depth >= 2 && is_checkout_problem(folder)) {
        ids.push_back(id);
        return;
    }
    if (depth == max_checkout_depth) return;
    for (const fs::directory_entry& entry : visible_entries(folder)) {
        std::error_code ignored;
        // A link gives a problem a second id. One to a folder of problems could make a loop.
        if (!entry.is_directory(ignored) || (entry.is_symlink(ignored) && (depth == 0 || !is_checkout_problem(entry))))
            continue;
        collect_checkout_ids(entry.path(), path_in(id, name_of(entry.path().native())), depth + 1, ids);
    }
}

/// The ids that one part of a path may stand for, likeliest first: "p1103_v2" gives itself, "p1103", "1103", "v2", "2".
std::vector<std::string> id_candidates(const std::string& part) {
    std::vector<std::string> candidates = {part, to_lower(part)};
    if (part.size() == 1 && part[0] >= 'a' && part[0] <= 'z')
        candidates.emplace_back(1, static_cast<char>(part[0] - 'a' + 'A'));
    const auto add_runs = [&](auto belongs) {
        for (auto at = part.begin(); (at = std::find_if(at, part.end(), belongs)) != part.end();) {
            const auto end = std::find_if_not(at, part.end(), belongs);
            // A short piece of a longer name, as in "try_2", is more likely a counter than an id.
            if (end - at >= 3 || at == part.begin()) candidates.emplace_back(at, end);
            at = end;
        }
    };
    add_runs([](char c) { return c != '_' && c != '-' && c != '.' && c != ' '; });
    add_runs(is_digit);
    return candidates;
}

}  // namespace

Catalog::Catalog(const std::vector<fs::path>& folders) : folders_(folders) {
    for (const fs::path& folder : folders) {
        if (!is_folder(folder))
            throw InputError("file_not_found", "the problem folder " + folder.string() + " is not a folder");
    }
    const std::string configured = environment_value("GRADER_PROBLEMS");
    for (const std::string_view folder : split(configured, ':')) {
        if (!folder.empty()) folders_.emplace_back(folder);
    }
    folders_.push_back(share_directory() / "problems");
}

std::vector<Catalog::Location> Catalog::locations() const {
    std::vector<Location> all;
    std::set<std::string> seen;
    for (const fs::path& folder : folders_) {
        std::vector<Location> here;
        if (const std::optional<fs::path> checkout = checkout_in(folder)) {
            std::vector<std::string> ids;
            collect_checkout_ids(*checkout, "", 0, ids);
            for (const std::string& id : ids) here.push_back({id, *checkout / id, true});
        } else {
            const std::string own_id = id_of_path(folder);
            if (!problem_named(folder, own_id) && is_own_problem(folder, false)) here.push_back({own_id, folder});
            // A package's data folder is no problem of its own.
            const bool in_package = !here.empty() && is_own_problem(folder, true);
            for (const fs::path& path : visible_entries(folder)) {
                const std::string_view name = name_of(path.native());
                if (in_package ? is_own_problem(path, true) : is_problem(path))
                    here.push_back({std::string(is_folder(path) ? name : without_archive_extension(name)), path});
            }
        }
        std::ranges::sort(here, [](const Location& a, const Location& b) {
            return a.id == b.id ? a.path.native().size() < b.path.native().size() : natural_less(a.id, b.id);
        });
        for (Location& location : here) {
            if (seen.insert(location.id).second) all.push_back(std::move(location));
        }
    }
    return all;
}

std::vector<Catalog::Location> Catalog::find(const std::string& id) const {
    if (!is_safe_id(id)) return {};
    const bool bare = id.find('/') == std::string::npos;
    std::vector<fs::path> checkouts;
    for (const fs::path& folder : folders_) {
        if (const std::optional<fs::path> checkout = checkout_in(folder)) {
            if (!bare && is_checkout_problem(*checkout / id)) return {{id, *checkout / id, true}};
            checkouts.push_back(*checkout);
        } else if (bare) {
            if (const std::optional<fs::path> path = problem_named(folder, id)) return {{id, *path}};
            if (id == id_of_path(folder) && is_own_problem(folder, false)) return {{id, folder}};
        }
    }
    std::vector<Location> found;
    for (const fs::path& checkout : checkouts) {
        for (const fs::path& type : visible_entries(checkout)) {
            if (is_checkout_problem(type / id)) found.push_back({type.filename() / id, type / id, true});
        }
        if (!found.empty()) break;
    }
    std::ranges::sort(found, {}, &Location::id);
    return found;
}

std::vector<ProblemSummary> Catalog::list() const {
    const std::vector<Location> all = locations();
    std::vector<ProblemSummary> summaries(all.size());
    for_each_index(all.size(), all.size() > 100 ? usable_cpus() : 1, {}, [&](std::size_t i, const std::stop_token&) {
        const Location& location = all[i];
        ProblemSummary& summary = summaries[i] = {location.id, "", "archive", location.path};
        try {
            if (const auto name = location.in_checkout ? quick_testcase_ac_name(location.path) : std::nullopt) {
                summary = {location.id, *name, std::string(to_string(Format::TestcaseAc)), location.path};
            } else if (location.in_checkout || is_folder(location.path)) {
                summary.format = "unknown";
                Package package(location.path, location.path);
                const Format format =
                    location.in_checkout ? Format::TestcaseAc : detect_format(package).value_or(Format::Plain);
                summary.format = to_string(format);
                const std::vector<std::string> names = problem_names(package, format);
                const std::set<std::string> distinct(names.begin(), names.end());
                summary.name = names.front();
                std::ranges::copy_if(distinct, std::back_inserter(summary.other_names),
                                     [&](const std::string& other) { return !other.empty() && other != summary.name; });
            }
        } catch (const InputError& error) {
            summary.fault = error.what();
        }
        if (summary.name.empty()) summary.name = summary.id;
    });
    return summaries;
}

std::vector<std::string> Catalog::ids() const {
    std::vector<std::string> found;
    for (Location& location : locations()) found.push_back(std::move(location.id));
    return found;
}

bool Catalog::contains(const std::string& id) const {
    return find(id).size() == 1;
}

std::shared_ptr<const Problem> Catalog::load_found(const std::string& id, const std::vector<Location>& found,
                                                   const LoadOptions& options) const {
    if (found.size() == 1) {
        const std::optional<Format> format = found[0].in_checkout ? std::optional(Format::TestcaseAc) : std::nullopt;
        return load_problem_as(found[0].path, found[0].id, format, options);
    }
    std::vector<std::string> ids;
    for (const Location& location : found.empty() ? locations() : found) ids.push_back(location.id);
    if (!found.empty())
        throw InputError("unknown_problem", fmt::format("{} could be {}", quote(id), join(ids, " or ")));
    std::optional<std::string> meant = nearest(id, ids);
    if (!meant) {
        for (std::string& known : ids) known.erase(0, known.find('/') + 1);
        meant = nearest(id, ids);
    }
    throw InputError("unknown_problem", fmt::format("unknown problem {}; {}", quote(id),
                                                    meant ? "did you mean " + printable_line(*meant) + "?"
                                                          : "`grader problems` lists them"));
}

std::shared_ptr<const Problem> Catalog::load(const std::string& id) const {
    return load_found(id, find(id), {});
}

std::shared_ptr<const Problem> Catalog::load_id_or_path(const std::string& id_or_path,
                                                        const LoadOptions& options) const {
    const std::vector<Location> found = find(id_or_path);
    std::error_code ignored;
    if (found.size() != 1 && fs::exists(id_or_path, ignored)) return load_problem(id_or_path, options);
    if (id_or_path.starts_with('/') || id_or_path.starts_with('.')) {
        throw InputError("unknown_problem",
                         "unknown problem " + quote(id_or_path) + ": there is no such folder or archive");
    }
    return load_found(id_or_path, found, options);
}

std::vector<std::string> ids_suggested_by(const fs::path& submission) {
    const std::string whole = whole_path_of(submission);
    // The title that follows the number may hold another, as in "12100. 2048 (Easy)/2048 (Easy).cc".
    if (const std::optional<FiledSolution> filed = filed_solution(whole)) return {std::string(filed->number)};
    const std::string path = submission.lexically_normal();
    std::vector<std::string_view> parts = split(path, '/');
    std::erase(parts, "");
    if (parts.empty()) return {};
    parts.insert(parts.end(), stem_of(parts.back()));
    const std::string_view folder = folder_of(whole);
    parts.insert(parts.begin(), name_of(name_of(folder) == "src" ? folder_of(folder) : folder));
    std::vector<std::string> ids;
    for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
        for (std::string& candidate : id_candidates(std::string(*part))) ids.push_back(std::move(candidate));
    }
    return ids;
}

std::string whole_path_of(const fs::path& submission) {
    std::error_code ignored;
    const fs::path whole = fs::absolute(is_folder(submission) ? submission / "" : submission, ignored);
    return composed(to_valid_utf8(whole.lexically_normal().native()));
}

std::optional<std::string> Catalog::id_in_path(const fs::path& submission) const {
    for (const std::string& candidate : ids_suggested_by(submission)) {
        if (const std::vector<Location> found = find(candidate); found.size() == 1) return found[0].id;
    }
    return std::nullopt;
}

}  // namespace grader
