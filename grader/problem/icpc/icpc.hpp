#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/model/problem.hpp"
#include "grader/problem/package.hpp"

/// The parts of the reader for ICPC problem packages.
namespace grader {

enum class IcpcVersion { Legacy, Draft, Current };

/// What problem.yaml says about how to read the rest.
struct IcpcConfig {
    Yaml yaml;
    IcpcVersion version = IcpcVersion::Legacy;
    bool scoring = false;
    bool interactive = false;
    bool multi_pass = false;
    bool custom_validation = false;
    bool validator_scores = false;
    bool any_names = false;  ///< DOMjudge judges files whatever they are called.

    [[nodiscard]] bool legacy() const { return version == IcpcVersion::Legacy; }
};

/// Also sets the problem's name, limits and languages.
IcpcConfig read_icpc_config(Package& package, Problem& problem);

/// Whether the format says to act as if this path were absent, because of a name in it. If so, adds a line to `notes`.
bool is_ignored(const Package& package, const IcpcConfig& config, std::string_view path,
                std::vector<std::string>& notes);

/// Removes those of the files in `folder` that are ignored, with a warning.
void drop_ignored_files(const Package& package, const IcpcConfig& config, std::string_view folder,
                        std::vector<SourceFile>& files, Problem& problem);

/// Adds a line to `notes` for each of the space-separated `keys` that `settings` has.
void note_unused_keys(const Yaml& settings, std::string_view keys, std::string_view reason,
                      std::vector<std::string>& notes);

/// What lies under data/, or is planned to. Names are relative to that, as in "secret/group1/3".
struct IcpcData {
    std::map<std::string, TestCase> cases;
    std::map<std::string, Yaml> folder_settings;  ///< Only for folders that have any; "" is data/ itself.
    std::map<std::string, Yaml> case_settings;

    /// From the folder's own settings; null if it has none.
    [[nodiscard]] const Yaml& own(std::string_view folder, std::string_view key) const;
    /// From the nearest folder, going up, that has the key.
    [[nodiscard]] const Yaml& inherited(std::string_view folder, std::string_view key) const;
};

IcpcData read_icpc_data(Package& package, const IcpcConfig& config, Problem& problem);

/// Puts the cases in Problem::tests, in judging order and with their arguments.
void add_icpc_tests(Package& package, const IcpcConfig& config, IcpcData& data, Problem& problem);

/// Adds data/invalid_input, invalid_output and valid_output.
void add_icpc_examples(Package& package, const IcpcConfig& config, IcpcData& data, Problem& problem);

/// Adds the cases that generators/generators.yaml plans and the package does not ship. Returns the solution that it
/// names to answer them, as in "accepted/a.cpp", or "".
std::string add_planned_cases(Package& package, IcpcData& data, Problem& problem);

Scoring read_icpc_scoring(Package& package, const IcpcConfig& config, const IcpcData& data, Problem& problem);

/// For a pass-fail problem.
void note_unused_scoring(const IcpcConfig& config, const IcpcData& data, Problem& problem);

/// `folder` of `package` stands for submissions/.
void read_icpc_solutions(Package& package, const std::string& folder, const IcpcConfig& config, Problem& problem);

}  // namespace grader
