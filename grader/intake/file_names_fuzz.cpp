#include <set>

#include "grader/archive/zip_writer.hpp"
#include "grader/base/fuzzing.hpp"
#include "grader/intake/intake.hpp"

namespace grader {
namespace {

void require_sound_manifest(const Intake& intake, std::size_t file_count) {
    const BatchManifest& manifest = intake.manifest();
    std::set<std::string> people;
    std::set<std::string> paths;
    for (const Participant& person : manifest.participants) {
        fuzzing::require(is_utf8(person.name) && people.insert(person.name).second, "a name is one person's",
                         person.name);
    }
    for (const BatchEntry& entry : manifest.entries) {
        fuzzing::require(people.contains(entry.participant) && !entry.problem.empty(), "an entry is placed",
                         entry.path);
        fuzzing::require(paths.insert(entry.path).second, "no two entries have one path", entry.path);
        check_source(intake.source_of(entry));
    }
    for (const BatchEntry& entry : manifest.entries) paths.insert(entry.companions.begin(), entry.companions.end());
    for (const SkippedFile& file : manifest.skipped) paths.insert(file.path);
    fuzzing::require(paths.size() + manifest.ignored == file_count, "each file is judged, skipped or ignored");
    for (const std::string& warning : manifest.warnings) fuzzing::require_one_printable_line(warning);
}

/// The lines are --pattern, --problem, and then the names in a class's zip.
void fuzz_file_names(std::string_view input) {
    IntakeOptions options{.problems = {"1103", "2026", "a", "two-sum", "boj/4242"},
                          .families = {{".c", "c"}, {".cpp", "cpp"}, {".java", "java"}, {".py", "python"}},
                          .pattern = fuzzing::take_until(input, '\n'),
                          .roster = input.size() % 2 == 0 ? "" : "name,id\nKim Minsu,20261\n이,20262\n"};
    if (!fuzzing::take_until(input, '\n').empty()) options.problem = "1103";
    std::string zip;
    ZipWriter writer([&](std::string_view piece) { zip += piece; });
    std::size_t file_count = 0;
    while (!input.empty()) {
        const std::string name = to_valid_utf8(fuzzing::take_until(input, '\n').c_str());
        if (name.empty() || name.ends_with('/') || name.ends_with('\\')) continue;
        writer.add(name, ++file_count % 4 == 0 ? "int helper() {}" : "int main() {}");
    }
    writer.finish();
    std::optional<Intake> intake;
    try {
        intake.emplace("class.zip", sealed_file(zip), options, std::stop_token());
    } catch (const InputError& refusal) {
        return fuzzing::require_one_printable_line(refusal.what());
    }
    require_sound_manifest(*intake, file_count);
}

fuzzing::Seeds file_name_seeds() {
    return {"\n\nkim/1103.cpp\n1103/lee.c\npark_1103_2_final (1).cpp\n김철수_1103번.py\n",
            "\n\nyoon/1103/util.h\nyoon/1103/main.c\nyoon/1103/main.c\nyoon/1103/util.c\n",
            "\n\nFall 2026/Section B/oh/hw2/src/Two-Sum.java\nFall 2026/ruby/4242.c\n__MACOSX/._a.c\n../a.c\n",
            "\n1103\nKim Minsu_101_assignsubmission_file_/main.c\nKim Minsu_102_assignsubmission_file_a.zip\n",
            "\n\nkimminsu_LATE_101_9001_1103-1.cpp\nanon_x7_9002_a.py\nleejiwoo_102_9003_1103. The coin game.c\n",
            "\n1103\nHW_1_kim_attempt_2026-12-20-10-00-11_a.c\nHW_1_kim_attempt_2026-12-20-10-00-11.txt\n",
            "\n\n1-2 - Kim Minsu - Dec 20, 2026 905 PM/1103 (1).c\n3-2 - 이 - 2026년 1월 2일 905 - a.c\nindex.html\n",
            "\n1103\ne/submission_100001/a.c\ne/submission_metadata.yml\nk@x.org_2_a.c\nh-submissions/h-kim/a.c\n",
            "{participant}/**/hw*_{problem}.*\n\n20261/x/y/hw1_1103.c\n이/z/hw2_A.py\nko/1103.hwp\nkim\\a.h\n"};
}

}  // namespace

GRADER_FUZZ(FileNames, fuzz_file_names, file_name_seeds, 1000)

}  // namespace grader
