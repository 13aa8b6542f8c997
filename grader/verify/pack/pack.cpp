#include "grader/verify/pack/pack.hpp"

#include <fcntl.h>

#include <algorithm>
#include <map>

#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/problem/load.hpp"
#include "grader/verify/pack/parts.hpp"

namespace grader {
namespace {

/// The format wants small letters and digits only.
std::string package_folder_name(const Problem& problem) {
    std::string name = to_lower(problem.id);
    std::erase_if(name, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); });
    return name.empty() ? "problem" : name.substr(0, 200);
}

/// Reads the zip as any user's problem would be read, and holds it to the original.
void require_same_judging(const Problem& original, const fs::path& zip, const std::vector<std::string>& test_names) {
    std::shared_ptr<const Problem> packed;
    try {
        packed = load_problem(zip);
    } catch (const InputError& error) {
        refuse_to_pack(std::string("this problem so that it can be read back: ") + error.what());
    }
    std::map<std::string_view, std::size_t> place_by_name;
    for (const TestCase& test : packed->tests) place_by_name.emplace(test.name, place_by_name.size());
    std::vector<std::size_t> places;
    for (const std::string& name : test_names) {
        if (!place_by_name.contains(name)) refuse_to_pack("a test named " + quote(name));
        places.push_back(place_by_name.at(name));
    }
    if (packed->tests.size() != places.size() || (!original.scoring && !std::ranges::is_sorted(places))) {
        refuse_to_pack("this problem's tests in their order");
    }
    require_same_scores(original, *packed, places);
}

std::uint64_t copy_into(const fs::path& file, AtomicFile& target, const std::stop_token& stop) {
    const Fd source = open_file(file, O_RDONLY);
    std::string piece(MiB, '\0');
    for (std::uint64_t size = 0;;) {
        throw_if_stopped(stop);
        const std::size_t count = read_at(source.get(), piece.data(), piece.size(), size);
        if (count == 0) return size;
        target.write(std::string_view(piece).substr(0, count));
        size += count;
    }
}

}  // namespace

PackSummary pack_problem(const PreparedProblem& prepared, const LimitOverrides& limits, const fs::path& target,
                         const std::stop_token& stop) {
    const Problem& problem = *prepared.problem;
    if (const std::string& name = problem.input_file.empty() ? problem.output_file : problem.input_file; !name.empty())
        refuse_to_pack("input or output through the file " + quote(name));
    AtomicFile file(target);
    PackageDraft draft;
    const std::vector<PackedGroup> groups = packed_groups(problem);
    const std::vector<std::string> test_names = pack_data(prepared, groups, pack_programs(problem, draft), draft);
    PackSummary summary{test_names.size(), pack_solutions(problem, groups, test_names, draft)};
    pack_description(problem, limits.applied_to(prepared.limits), draft);

    const std::string folder = package_folder_name(problem);
    const TempDir scratch;
    const fs::path zip = scratch.path() / (folder + ".zip");
    draft.write_zip(zip, folder, stop);
    require_same_judging(problem, zip, test_names);
    summary.bytes = copy_into(zip, file, stop);
    file.commit();

    summary.warnings = prepared.warnings;
    summary.warnings.insert(summary.warnings.end(), draft.warnings.begin(), draft.warnings.end());
    if (target.stem() != folder) {
        summary.warnings.push_back("other judges may want the file to be named " + folder +
                                   ".zip, like the folder in it");
    }
    return summary;
}

}  // namespace grader
