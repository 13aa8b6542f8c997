#include "grader/queue/problem_bundle.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "grader/archive/names.hpp"
#include "grader/archive/unpack.hpp"
#include "grader/archive/zip_writer.hpp"
#include "grader/base/files.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/json.hpp"
#include "grader/judge/digest.hpp"

namespace grader {
namespace {

constexpr const char* bundle_description = "problem.json";

Problem read_unpacked_bundle(const fs::path& folder) {
    Problem problem = decode_problem(read_file(folder / bundle_description, GiB));
    problem.directory = folder;
    const auto anchor = [&](fs::path& path) {
        if (path.empty()) return;
        if (contained_path(path.native()) != path.native()) throw Error("bad_bundle", "a bundle has an unsafe path");
        path = folder / path;
    };
    for (TestCase& test : problem.tests) {
        anchor(test.input);
        anchor(test.answer);
    }
    for (Solution& solution : problem.solutions) {
        anchor(solution.path);
        solution.boundary = folder;
    }
    return problem;
}

std::string bundle_key(const std::string& problem_digest, const std::string& description) {
    return Hasher("bundle 1").add("problem", problem_digest).add("description", description).hex();
}

/// An archive's names are composed UTF-8; a solution with any other would not come out as it went in.
bool survives_archive(const SourceFile& file) {
    return NameDecoder()(file.path) == file.path && contained_path(file.path) == file.path;
}

}  // namespace

ProblemBundle::ProblemBundle(const Problem& problem, Cache& cache, const std::stop_token& stop) {
    // A worker runs only the solutions that set a derived time limit or check grown tests. The reference is inside.
    Problem kept = problem;
    kept.solutions.clear();
    std::vector<fs::path> solution_places;
    for (const Solution& solution : problem.solutions) {
        const bool checks_grown_tests = problem.grows_tests && solution.declared == "AC";
        if (!checks_grown_tests && (!problem.derived_time_limit || !solution.is_timed())) continue;
        try {
            const Source source = read_source(solution.path, solution.boundary);
            if (!std::ranges::all_of(source.files, survives_archive)) continue;
            const std::string folder = fmt::format("solutions/{}", kept.solutions.size());
            for (const SourceFile& file : source.files) texts_[folder + "/" + file.path] = file.content;
            solution_places.emplace_back(fs::is_directory(solution.path) ? folder : folder + "/" + source.name);
            kept.solutions.push_back(solution);
        } catch (const InputError&) {
            continue;  // One that cannot be read sets no limit here either.
        }
    }
    const std::string digest = digest_of(kept, cache, stop);

    for (std::size_t i = 0; i < kept.solutions.size(); ++i) kept.solutions[i].path = solution_places[i];
    const auto take = [&](fs::path& path) {
        if (path.empty()) return;
        const std::string place = fmt::format("data/{}", files_.size());
        files_[place] = std::exchange(path, place);
    };
    for (TestCase& test : kept.tests) {
        take(test.input);
        take(test.answer);
    }
    key_ = bundle_key(digest, texts_[bundle_description] = encode_problem(kept));
}

void ProblemBundle::publish(Store& store) const {
    const TempDir scratch;
    const fs::path path = scratch.path() / "bundle.zip";
    const Fd file = open_file(path, O_RDWR | O_CREAT, 0600);
    ZipWriter zip([&](std::string_view bytes) { write_all(file.get(), bytes, path); });
    for (const auto& [place, text] : texts_) zip.add(place, text);
    for (const auto& [place, source] : files_) zip.add_file(place, source);
    zip.finish();
    store.put_bundle(key_, open_file(path, O_RDONLY).get());
}

std::shared_ptr<const Problem> fetch_problem(const std::string& key, Store& store, Cache& cache,
                                             const std::stop_token& stop) {
    const auto download = [&](const fs::path& folder) {
        const TempDir scratch;
        const fs::path zip = scratch.path() / "bundle.zip";
        if (!store.read_bundle(key, open_file(zip, O_RDWR | O_CREAT, 0600).get())) {
            throw Error("bad_bundle", "the store no longer holds the problem's bundle " + key);
        }
        ArchiveReader reader(zip, {.unpacked_bytes = 64 * GiB});
        unpack_archive(reader, folder, stop);
        const std::string digest = digest_of(read_unpacked_bundle(folder), cache, stop);
        if (bundle_key(digest, read_file(folder / bundle_description, GiB)) != key) {
            throw Error("bad_bundle", "the bundle " + key + " does not match its digest; do the daemon and the " +
                                          "worker run the same version?");
        }
    };
    if (key.find_first_not_of("0123456789abcdef") != std::string::npos) {
        throw Error("bad_bundle", quote(key) + " is not the key of a bundle");
    }
    const std::shared_ptr<const CacheEntry> entry = cache.obtain("bundle-" + key, stop, download);
    auto problem = std::make_shared<Problem>(read_unpacked_bundle(entry->path()));
    problem->storage = entry;
    return problem;
}

}  // namespace grader
