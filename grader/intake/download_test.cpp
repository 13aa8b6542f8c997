#include <gtest/gtest.h>

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/intake/local_time.hpp"
#include "grader/intake/sample_uploads.hpp"

namespace grader {
namespace {

Uploads programs_at(const Lines& paths) {
    Uploads files;
    for (const std::string& path : paths) files.emplace_back(path, program);
    return files;
}

/// The platform, and then "name=roster id:attempts" for each person, a group's attempts included.
std::string class_in(const BatchManifest& manifest) {
    std::string text = manifest.platform;
    for (const Participant& person : manifest.participants) {
        const auto is_theirs = [&](const BatchEntry& entry) {
            return entry.participant == person.name || entry.participant == person.group;
        };
        text += "|" + person.name + "=" + person.roster_id + ":" +
                (person.absent ? "absent" : std::to_string(std::ranges::count_if(manifest.entries, is_theirs)));
    }
    return text;
}

BatchManifest class_of(const Uploads& files, const std::string& roster,
                       const std::vector<OwnerCorrection>& owners = {}) {
    IntakeOptions options = options_with("1103");
    options.roster = roster;
    options.owners = owners;
    return manifest_of(files, options);
}

bool warns_of(const BatchManifest& manifest, std::string_view words) {
    return has_text(join(manifest.warnings, "\n"), words);
}

TEST(Download, APersonIsTheirIdOnEachPlatform) {
    const std::tuple<Lines, std::string, std::string> cases[] = {
        {{"Kim_7_assignsubmission_file/a.c", "Teilnehmer in_8_assignsubmission_file_a.c"},
         "Identifier,Full name\nParticipant 6,Kim\nParticipant 7,Kim\nParticipant 8,Lee\n",
         "moodle|Kim=Participant 7:1|Kim (Participant 6)=Participant 6:absent|Teilnehmer in 8=Participant 8:1"},
        {{"kim_5_1_a.c", "kim_6_2_a.c", "lee_9_3_a.c", "oh_LATE_7_text.html"},
         "Student,ID,Section\nKim,5,A\nKim,6,A\nOh,7,A\nLee,8,A\n",
         "canvas|kim (5)=5:1|kim (6)=6:1|lee=:1|Lee=8:absent|oh=7:0"},
        {{"HW_1_s_one_Versuch_2026-03-02-10-11-12_a.c", "HW_1_s_one_Versuch_2026-03-03-10-11-12_a.c",
          "HW_1_two_Versuch_2026-03-02-10-11-12_a.c"},
         "Name,Username,ID\nAnn,s_one,1\nBo,two,2\nCy,sone,3\n",
         "blackboard|Cy=3:absent|s_one=1:2|two=2:1"},
        {{"1-9 - Kim - Dec 20, 2026 905 PM/a.c", "1-9 - Kim - Dec 21, 2026 905 PM/a.c",
          "2-9 - Kim - 20 décembre 2026 2105 - a - b.c"},
         "",
         "brightspace|Kim (1)=:2|Kim (2)=:1"},
        {{"a_b@x.org_1_a.c", "a_b@x.org_2_a.c", "c@x.org_1_a.c"},
         "F26,a_b@x.org,Lee,Ann,1001\nF26,c@x.org,Ek,Bo,1002\n",
         "autolab|a_b@x.org=1001:2|c@x.org=1002:1"},
        {{"hw1-submissions/hw1-lee/a.c", "hw1-submissions/hw1-Lee-v2/a.c", "hw1-submissions/hw1-park-16918/a.c"},
         "identifier,github_username,name\n1,lee,\n2,lee-v2,\n3,park-16918,\n4,leev2,\n",
         "github|lee=1:1|Lee-v2=2:1|leev2=4:absent|park-16918=3:1"},
        {{"Team Red_7_assignsubmission_file/a.c"},
         "Identifier,Full name,Group\nParticipant 5,Ann,Team Red\nParticipant 6,Bo,Team Red\nParticipant 7,Cy,Blue\n",
         "moodle|Ann=Participant 5:1|Bo=Participant 6:1|Cy=Participant 7:absent"}};
    for (const auto& [paths, roster, expected] : cases)
        EXPECT_EQ(class_in(class_of(programs_at(paths), roster)), expected);
}

TEST(Download, GradescopesPeopleAndTimesAreInItsMetadata) {
    Uploads files = programs_at({"e/submission_100001/a.c", "e/submission_100002/a.c", "e/submission_100003/a.c"});
    EXPECT_TRUE(warns_of(class_of(files, ""), "no submission_metadata.yml says who"));
    files.emplace_back("e/submission_metadata.yml", R"(---
submission_100001:
  :submitters:
  - {':name': Kim, ':sid': '0071', ':email': k@x.org}
  - :name: Lee
    :sid:
  :created_at: 2026-12-20 02:52:07.938335000 Z
  :history:
  - :created_at: 2020-01-01 00:00:00 Z
    :submitters: [{':name': Nobody}]
submission_100002:
  :results: {tests: [], output: "x"}
  :submitters:
  - :name: Kim
    :sid: 72
)");
    const BatchManifest manifest = class_of(files, "name,id\nKim,0071\nKim,72\n");
    EXPECT_EQ(class_in(manifest), "gradescope|Kim=72:1|Kim (k@x.org)=0071:1|Lee=:1|submission 100003=:1");
    EXPECT_EQ(format_iso_time(manifest.entries.at(1).handed_in.value()), "2026-12-20T02:52:07.938Z");
    EXPECT_TRUE(manifest.skipped.empty());
}

TEST(Download, TypedTextIsListedAndMayBeAnyProblemsWork) {
    const SkippedFile file = class_of({{"Kim_7_assignsubmission_onlinetext/onlinetext.html", "x"}}, "").skipped.at(0);
    EXPECT_TRUE(file.participant == "Kim" && has_text(file.reason, "typed-in") && file.unread && file.problem.empty());
}

TEST(Download, AFlagOverridesWhatIsRecognised) {
    IntakeOptions options = options_with("1103");
    options.platform = "none";
    EXPECT_EQ(class_in(manifest_of(programs_at({"kim_5_1_a.c"}), options)), "|kim_5_1_a=:1");
    options.platform = "github";
    EXPECT_EQ(class_in(manifest_of(programs_at({"x/hw-lee/a.c", "x/hw-lee-v2/src/a.c"}), options)),
              "github|lee=:1|lee-v2=:1");
}

TEST(Download, AMarkOfACopyIsNoProblemAndTheNearestProblemWins) {
    IntakeOptions options = options_with();
    options.problems = {"1", "2", "part-1"};
    Lines problems;
    for (const Lines& paths :
         {Lines{"a_51_91_2-1.c", "b_52_92_problem2 (1)-1.c", "c_53_93_solution-1.c", "d_54_94_part-1.c"},
          Lines{"kim/1/2 (1).c", "lee/1.c", "oh/main(1).c"}}) {
        for (const BatchEntry& entry : manifest_of(programs_at(paths), options).entries)
            problems.push_back(entry.participant + entry.problem);
    }
    EXPECT_EQ(problems, (Lines{"a2", "b2", "dpart-1", "kim2", "lee1"}));
}

TEST(Download, ARenamedFileGoesWithItsOwnUploadUnlessItIsIncludedSo) {
    const std::string main = "#include \"util.h\"\n#include \"lib-2.h\"\nint main() {}";
    const Uploads files{{"k_5_1_main.c", main},
                        {"k_5_2_util.h", "old"},
                        {"k_5_3_main-1.c", main},
                        {"k_5_4_util-1.h", "new"},
                        {"k_5_5_lib-2.h", ""}};
    const Intake intake("upload.zip", sealed_file(zip_of(files)), options_with("1103"), {});
    const std::vector<BatchEntry>& entries = intake.manifest().entries;
    EXPECT_EQ(intake.source_of(entries.at(0)).files.at(2), (SourceFile{"util.h", "old"}));
    EXPECT_EQ(intake.source_of(entries.at(1)).files,
              (std::vector<SourceFile>{{"lib-2.h", ""}, {"main.c", main}, {"util.h", "new"}}));
}

TEST(Download, WarnsOfWhatCannotBeRightAndTakesCorrections) {
    const Uploads drive = programs_at({"HW/1103.c", "HW/1103(1).c", "HW/1103(2).c"});
    EXPECT_TRUE(warns_of(class_of(drive, ""), "3 files were all taken for attempts by"));
    const BatchManifest google = manifest_of(drive, options_with(), "HW-20261222T080000Z-001.zip");
    EXPECT_TRUE(google.entries.empty() && warns_of(google, "3 sources without an owner"));
    const std::string roster = "name,id\nAnn,1001\nBo,1002\n";
    EXPECT_EQ(class_in(class_of(drive, roster, {{"HW/1103(1).c", "1002"}})), "|Ann=1001:absent|Bo=1002:1");

    const Uploads strangers = programs_at({"kim/a.c", "lee/a.c"});
    EXPECT_TRUE(warns_of(class_of(strangers, roster), "the roster matches nobody"));
    const BatchManifest corrected = class_of(strangers, roster, {{"kim", "ann"}, {"lee", "Ann"}});
    EXPECT_EQ(class_in(corrected), "|Ann=1001:2|Bo=1002:absent");
    EXPECT_THROW(class_of(strangers, roster, {{"oh", "Ann"}}), InputError);
}

TEST(LocalTime, ReadsWhatPlatformsWriteAndGuessesNoOrder) {
    for (const char* text :
         {"Sunday, 8 March 2026, 9:05 PM", "Mar 8, 2026 905 PM", "8 mars 2026 2105", "2026-03-08-21-05-00",
          "Sonntag, 8. März 2026, 21:05", "domingo, 8 de marzo de 2026, 21:05", "2026年 03月 8日(日曜日) 21:05",
          "일요일, 8 3월 2026, 9:05 오후", "2026년 3월 8일 오후 9:05", "Воскресенье, 8 марта 2026, 21:05",
          "Mar 8, 2026 9:05 p.m."}) {
        EXPECT_EQ(format_iso_time(intake::read_local_time(text).value_or(Instant())), "2026-03-08T21:05:00Z") << text;
    }
    EXPECT_EQ(format_iso_time(intake::read_local_time("mar. 1 déc. 2026 1205 AM").value()), "2026-12-01T00:05:00Z");
    for (const char* text :
         {"", "-", "3/8/2026 21:05", "8 March 2026", "30 February 2026, 10:00", "8 maaliskuuta 2026, 21:05"})
        EXPECT_FALSE(intake::read_local_time(text)) << text;
}

}  // namespace
}  // namespace grader
