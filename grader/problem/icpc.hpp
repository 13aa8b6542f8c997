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

    [[nodiscard]] bool legacy() const { return version == IcpcVersion::Legacy; }
};

/// Also sets the problem's name, limits and languages.
IcpcConfig read_icpc_config(Package& package, Problem& problem);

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

/// `folder` of `package` stands for submissions/.
void read_icpc_solutions(Package& package, const std::string& folder, const IcpcConfig& config, Problem& problem);

}  // namespace grader
