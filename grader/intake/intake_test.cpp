#include "grader/intake/intake.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

#include "grader/base/text.hpp"
#include "grader/intake/sample_uploads.hpp"

namespace grader {
namespace {

/// Each path is followed by what it must be taken for: "participant|problem", or "participant|skipped".
void expect_layout(const Uploads& cases, const IntakeOptions& options = options_with(),
                   const std::string& name = "upload.zip") {
    Uploads files;
    for (const auto& [path, expected] : cases) files.emplace_back(path, program);
    const BatchManifest manifest = manifest_of(files, options, name);
    std::map<std::string, std::string> taken;
    for (const BatchEntry& entry : manifest.entries) taken[entry.path] = entry.participant + "|" + entry.problem;
    for (const SkippedFile& file : manifest.skipped) taken[file.path] = file.participant + "|skipped";
    EXPECT_EQ(taken, (std::map<std::string, std::string>(cases.begin(), cases.end())));
}

Lines programs_in(const Uploads& files, const IntakeOptions& options = options_with()) {
    Lines lines;
    for (BatchEntry entry : manifest_of(files, options).entries) {
        std::ranges::sort(entry.companions);
        entry.companions.insert(entry.companions.begin(), entry.path);
        lines.push_back(join(entry.companions, " + "));
    }
    return lines;
}

TEST(Layout, ReadsTheUsualOnesWithOrWithoutAFolderAroundThem) {
    const Uploads cases{
        {"kim/1103.cpp", "KIM|1103"},
        {"1103/lee.cpp", "lee|1103"},
        {"park_1103.cpp", "park|1103"},
        {"1103-choi.CPP", "choi|1103"},
        {"yoon/1103/Main.java", "yoon|1103"},
        {"16918/han/main.c", "han|16918"},
        {"Min Su Kim/P16918.py", "Min Su Kim|16918"},
        {"김철수_1103번.cpp", "김철수|1103"},
        {"oh_Two-Sum.cpp", "oh|two-sum"},
        {"ruby/4242.c", "ruby|boj/4242"},
        {"song/hw2/src/A.cpp", "song|a"},
        {"Section B/jang/1103.c", "jang|1103"},
        {"20261103_a_1103.c", "20261103_a|1103"},
        {"bae_1103_2_final.cpp", "bae|1103"},
        {"nam/main.cpp", "nam|skipped"},
        {"ko/1103.hwp", "ko|skipped"},
        {"1103/seo_16918.cpp", "seo|16918"},
        {"README.md", "|skipped"},
        {"c/1103.c", "c|1103"},
        {"KIM/16918.c", "KIM|16918"},
        {"grades.xlsx", "|skipped"},
    };
    for (const std::string wrapper : {"", "Fall 2026/download/"}) {
        Uploads wrapped;
        for (const auto& [path, expected] : cases) wrapped.emplace_back(wrapper + path, expected);
        expect_layout(wrapped);
    }
}

TEST(Layout, TakesWhatAllFilesShareFromTheFoldersAboveThem) {
    expect_layout({{"1103/kim.cpp", "kim|1103"}, {"1103/lee.cpp", "lee|1103"}});
    expect_layout({{"kim/1103.cpp", "kim|1103"}, {"kim/16918.cpp", "kim|16918"}});
    expect_layout({{"kim/1103/game.cpp", "kim|1103"}});
    expect_layout({{"1103/kim.cpp", "kim|1103"}});
    expect_layout({{"kim.cpp", "kim|1103"}}, options_with(), "hw_1103.zip");
    expect_layout({{"1103_coins/kim.c", "kim|1103"}, {"1103_coins/lee.c", "lee|1103"}, {"16918/kim.c", "kim|16918"}});
    expect_layout({{"1103_kim/main.c", "kim|1103"}, {"1103_lee/main.c", "lee|1103"}});
    expect_layout({{"hw1-submissions/hw1-kim/1103.c", "kim|1103"}, {"hw1-submissions/hw1-lee/1103.c", "lee|1103"}});
}

TEST(Layout, ADateInANameIsNoCanvasNumber) {
    expect_layout({{"kim/1103/sol_12_25_final.c", "kim|1103"},
                   {"lee/1103/sol_12_25_final.c", "lee|1103"},
                   {"han/1103_2027_12_25.c", "han|1103"}});
}

TEST(Layout, WarnsWhenOnePersonsAttemptsMayBeSeveralPeoples) {
    const auto warnings_for = [](const Lines& paths) {
        Uploads files;
        for (const std::string& path : paths) files.emplace_back(path, program);
        return manifest_of(files).warnings.size();
    };
    EXPECT_EQ(warnings_for({"Algorithms/kim/1103.c", "Algorithms/lee/1103.c", "1103.c"}), 1U);
    EXPECT_EQ(warnings_for({"CS101_1103_kim.c", "CS101_1103_lee.c"}), 1U);
    EXPECT_EQ(warnings_for({"Monday/kim_1103.c", "Monday/lee_1103.c", "Tuesday/han_1103.c"}), 1U);
    EXPECT_EQ(warnings_for({"1103. kim.c", "1103. lee.c"}), 1U);
    EXPECT_EQ(warnings_for({"kim/1103.c", "kim/1103 (2).c", "kim/1103.py", "lee/1103.c"}), 0U);
}

TEST(Layout, WarnsWhenANumberAndANameDisagreeOnTheRoster) {
    IntakeOptions options = options_with();
    options.roster = "name,id\nKim Minsu,20270001\nLee Jiho,20270002\nHan Sora,3\n";
    for (const char* path : {"Kim Minsu_20270002_1103.c", "Minsoo Kim_3_assignsubmission_file/1103.c"}) {
        EXPECT_EQ(manifest_of({{path, program}}, options).warnings.size(), 1U) << path;
    }
    EXPECT_EQ(manifest_of({{"Kim Minsu_20270001_1103.c", program}}, options).warnings, Lines());
}

TEST(Layout, ReadsALearnersOwnRepository) {
    expect_layout({{"백준/Gold/1103.\u2005게임/게임.cc", "upload|1103"},
                   {"백준/Gold/4242.\u20052026\u2005(Easy)/2026\u2005(Easy).cc", "upload|boj/4242"},
                   {"백준/Gold/77777. 2026/2026.cc", "upload|skipped"},
                   {"PyPy3/백준/Silver/16918. Bombs/SWEA.py", "upload|16918"},
                   {"SWEA/D3/1103. 합/합.java", "upload|skipped"},
                   {"프로그래머스/lv1/4242. 합/합.py", "upload|skipped"}});
    expect_layout({{"kim/백준/Gold/1103. 게임/게임.cc", "kim|1103"},
                   {"lee/백준/Gold/1103. 게임/게임.cc", "lee|1103"},
                   {"lee/SWEA/D3/1103. 합/합.cc", "lee|skipped"}});
    expect_layout({{"kim/boj/1103.cc", "kim|1103"},
                   {"kim/swea/1103.cc", "kim|skipped"},
                   {"lee/SWEA_1103.c", "lee|skipped"},
                   {"sweater/1103.c", "sweater|1103"},
                   {"programmers/two-sum.c", "programmers|two-sum"}});
    expect_layout({{"백준/Gold/1103. 게임/게임.cc", "upload|1103"},
                   {"백준/Gold/77777. 합/합.cc", "upload|skipped"},
                   {"SWEA/D3/1103. 합/합.cc", "upload|skipped"}},
                  options_with("1103"));
    expect_layout({{"백준/kim/1103. 게임/게임.cc", "kim|1103"}, {"백준/lee/1103. 게임/게임.cc", "lee|1103"}});
    expect_layout({{"kim/Gold/1103. 게임/게임.cc", "kim|1103"}, {"lee/Gold/1103. 게임/게임.cc", "lee|1103"}});
    expect_layout({{"1103. Game/game.cc", "upload|1103"}, {"16918.cpp", "upload|16918"}});
}

TEST(Layout, WithOneProblemEveryNameIsAPerson) {
    expect_layout({{"kim.cpp", "kim|1103"},
                   {"2026.cpp", "2026|1103"},
                   {"sol1.c", "sol1|1103"},
                   {"lee/main.c", "lee|1103"},
                   {"kim (2).cpp", "kim|1103"},
                   {"kim-3.cpp", "kim|1103"},
                   {"s_1.c", "s_1|1103"},
                   {"s_2.c", "s_2|1103"},
                   {"kim.pdf", "kim|skipped"},
                   {"brief.pdf", "|skipped"}},
                  options_with("1103"));
    expect_layout({{"kim/1103.cpp", "kim|1103"}, {"kim/16918.cpp", "kim|skipped"}}, options_with("1103"));
}

TEST(Layout, TheAssignmentsNameIsNoPartOfAPersons) {
    expect_layout({{"Alice_Brown_HW3.c", "Alice_Brown|1103"},
                   {"hw3-bob.c", "bob|1103"},
                   {"bob_final2.c", "bob|1103"},
                   {"Lab 2 Han Sol.c", "Han Sol|1103"},
                   {"김민수 과제 3.c", "김민수|1103"},
                   {"Hwang_12.c", "Hwang_12|1103"},
                   {"hw_20260001.c", "hw_20260001|1103"},
                   {"Anna Lab.c", "Anna Lab|1103"}},
                  options_with("1103"));
}

TEST(Layout, ReadsMoodleAndCanvas) {
    expect_layout({{"Kim Minsu_1103_assignsubmission_file_/16918.cpp", "Kim Minsu (1103)|16918"},
                   {"Kim Minsu_8_assignsubmission_file/1103/Main.java", "Kim Minsu (8)|1103"},
                   {"Lee_9_assignsubmission_file_my_1103.cpp", "Lee|1103"},
                   {"Participant_10_assignsubmission_file/1103.c", "Participant 10|1103"},
                   {"Oh_11_assignsubmission_onlinetext_/onlinetext.html", "Oh|skipped"}});
    expect_layout({{"kimminsu_2026_901_1103-1.cpp", "kimminsu|1103"},
                   {"leejiwoo_LATE_52_902_16918.cpp", "leejiwoo|16918"},
                   {"LATE_anon_x7Qp_903_1103.cpp", "anon x7Qp|1103"}});

    const auto entries =
        manifest_of({{"kim_LATE_5_1000_a.c", program}, {"kim_5_999_b.c", program}}, options_with("1103")).entries;
    ASSERT_EQ(entries.size(), 2U);
    EXPECT_EQ(entries[0].path, "kim_5_999_b.c");
    EXPECT_TRUE(!entries[0].late && entries[1].late && entries[1].attempt == 2);
}

TEST(Layout, FollowsAPattern) {
    expect_layout({{"x/Blue/kim/Task1103_old.c", "kim|1103"},
                   {"x/Red/이/task16918_.c", "이|16918"},
                   {"x/Red/lee/task11030_.c", "|skipped"}},
                  options_with("", "{participant}/task{problem}_*"));
    expect_layout({{"graphs/1103.c", "upload|1103"}, {"grids/16918.c", "upload|16918"}},
                  options_with("", "{problem}.*"));
    for (const char* pattern : {"{who}/{problem}.c", "{participant}.c", "{problem}/{problem}", "{problem"}) {
        EXPECT_THROW(manifest_of({{"a.c", program}}, options_with("", pattern)), InputError) << pattern;
    }
}

TEST(Programs, JoinsFilesThatNeedEachOtherAndPartsAttempts) {
    const std::string with_header = "#include \"util.h\"\nint main() {}";
    EXPECT_EQ(
        programs_in({{"kim/1103/main.c", with_header},
                     {"kim/1103/util.h", "int f();"},
                     {"kim/1103/f.c", "int f;"},
                     {"lee/1103/x.c", program},
                     {"lee/1103/y.c", program},
                     {"lee/1103/x2.c", "int mian() {}"},
                     {"oh/1103/Main.java", "void main(String[] a) { new Board(); }"},
                     {"oh/1103/Board.java", "class Board {}"},
                     {"yu/1103.py", "from grid import read"},
                     {"yu/grid.py", "read = 1"},
                     {"yu/16918.py", "grid = 1"}}),
        (Lines{"kim/1103/main.c + kim/1103/f.c + kim/1103/util.h", "lee/1103/x.c", "lee/1103/x2.c", "lee/1103/y.c",
               "oh/1103/Main.java + oh/1103/Board.java", "yu/1103.py + yu/grid.py", "yu/16918.py"}));
    EXPECT_EQ(programs_in({{"kim.c", with_header}, {"lee.c", "int f;"}, {"util.h", ""}}, options_with("1103")),
              (Lines{"kim.c + util.h", "lee.c"}));
    EXPECT_EQ(programs_in({{"kim_5_1_main.c", with_header}, {"kim_5_2_util.h", ""}, {"lee_6_3_main.c", with_header}},
                          options_with("1103")),
              (Lines{"kim_5_1_main.c + kim_5_2_util.h", "lee_6_3_main.c"}));
}

TEST(Intake, OpensArchivesInsideArchivesToAStatedDepth) {
    std::string deep = zip_of({{"1103.c", program}});
    for (int level = 0; level < 4; ++level) deep = zip_of({{"in.zip", deep}});
    const BatchManifest manifest = manifest_of({{"kim.zip", zip_of({{"src.zip", zip_of({{"1103.c", program}})}})},
                                                {"lee.zip", deep},
                                                {"oh.zip", "no archive"},
                                                {"yu.zip", zip_of({})}});
    ASSERT_EQ(manifest.entries.size(), 1U);
    EXPECT_EQ(manifest.entries[0].participant + " " + manifest.entries[0].path, "kim kim.zip/src.zip/1103.c");
    Lines skipped;
    for (const SkippedFile& file : manifest.skipped) skipped.push_back(file.participant + " " + file.path);
    EXPECT_EQ(skipped, (Lines{"lee lee.zip/in.zip/in.zip/in.zip/in.zip", "oh oh.zip", "yu yu.zip"}));
}

TEST(Intake, AccountsForEveryFileOfAnyTree) {
    const Lines folders{"kim", "Lee", "1103", "16918. 봄", "src", "Gold", "a_1_assignsubmission_file", "p1103_oh"};
    const Lines stems{"main", "1103", "util", "kim_16918", "x_1_2_util", "kim (2)", "_", "-1"};
    const Lines extensions{".c", ".h", ".py", ".java", ".txt", ".zip"};
    const Lines contents{program, "", "#include \"util.h\"\nint main() {}", "import util", "int util;"};
    std::mt19937 random(7);
    const auto any_of = [&](const Lines& choices) { return choices[random() % choices.size()]; };
    for (int round = 0; round < 100; ++round) {
        std::map<std::string, std::string> files;
        for (std::size_t count = random() % 12 + 1; count > 0; --count) {
            std::string path;
            for (std::size_t depth = random() % 4; depth > 0; --depth) path += any_of(folders) + "/";
            path += any_of(stems);
            path += any_of(extensions);
            files[path] = any_of(contents);
        }
        const Intake intake("upload.zip", sealed_file(zip_of({files.begin(), files.end()})),
                            options_with(round % 2 == 0 ? "" : "1103"), {});
        std::set<std::string> seen;
        for (const SkippedFile& file : intake.manifest().skipped) seen.insert(file.path);
        for (const BatchEntry& entry : intake.manifest().entries) {
            EXPECT_TRUE(!entry.participant.empty() && !entry.problem.empty()) << entry.path;
            EXPECT_EQ(digest_of(intake.source_of(entry)), entry.digest);
            seen.insert(entry.path);
            seen.insert(entry.companions.begin(), entry.companions.end());
        }
        EXPECT_TRUE(std::ranges::equal(seen, files, {}, {}, [](const auto& file) { return file.first; })) << round;
    }
}

TEST(Intake, MentionsAProjectFileOnlyInPlaceOfASource) {
    const BatchManifest manifest = manifest_of({{"kim/1103.c", program},
                                                {"kim/p.sln", "x"},
                                                {"lee/1103.sln", "x"},
                                                {"oh/1103.cpp.txt", program},
                                                {"yu/1103.c", program}});
    ASSERT_EQ(manifest.skipped.size(), 2U);
    EXPECT_EQ(manifest.skipped[0].path, "lee/1103.sln");
    EXPECT_TRUE(manifest.skipped[1].reason.ends_with("ends in .cpp"));
    EXPECT_EQ(manifest.ignored, 1U);
}

TEST(Intake, GivesOneRowToNamesThatTheRosterShowsToBeOnePersons) {
    IntakeOptions options = options_with();
    options.roster = "Kim,Minsu,20270001\nPark,Jiho,20270002\n";
    const BatchManifest manifest = manifest_of({{"20270001 Minsu Kim 1103.c", program},
                                                {"kim_minsu_16918.c", program},
                                                {"20270002_1103.c", program},
                                                {"20270002_lee_1103.c", program}},
                                               options);
    Lines owners;
    for (const BatchEntry& entry : manifest.entries) owners.push_back(entry.participant);
    EXPECT_EQ(owners, (Lines{"20270001 Minsu Kim", "20270001 Minsu Kim", "20270002", "20270002_lee"}));
    EXPECT_EQ(manifest.warnings.size(), 2U);
}

TEST(Intake, MatchesARosterHoweverNamesAreWritten) {
    IntakeOptions options = options_with("1103");
    options.roster =
        "Name,ID,Email\n\"Kim, Minsu\",20260001,\nLee Jiwoo,20260002,jw@example.org\n박서연,20260003,\n"
        "Oh Bin,20260004,\nYu Ri,20260005,\nHan Sol,20260006,\nHan Sol,20260007,\n";
    Lines people;
    const Uploads files{{"minsu_kim.c", program}, {"jw.c", program},    {"20260003_park.c", program},
                        {"ohbin.hwp", ""},        {"guest.c", program}, {"Han Sol 20260007.c", program}};
    for (const Participant& person : manifest_of(files, options).participants) {
        people.push_back(person.name + "=" + person.roster_id + (person.absent ? " absent" : ""));
    }
    EXPECT_EQ(people, (Lines{"20260003_park=20260003", "guest=", "Han Sol=20260006 absent", "Han Sol 20260007=20260007",
                             "jw=20260002", "minsu_kim=20260001", "ohbin=20260004", "Yu Ri=20260005 absent"}));
}

TEST(Intake, FindsANameOnTheRosterWithoutItsAccentsAndAmongTheWorksName) {
    IntakeOptions options = options_with("1103");
    options.roster = "Name,ID\nJürgen Müller,1\nBob Jones,2\nCarol White,3\nRene Roy,4\nRené Roy,5\nKim Han,6\n";
    Uploads files;
    for (const char* name :
         {"mullerjurgen.c", "coins - Bob Jones.c", "solution_carol_white.c", "René Roy.c", "Kim Han Sol.c"})
        files.emplace_back(name, program);
    Lines ids;
    for (const Participant& person : manifest_of(files, options).participants) {
        if (!person.absent) ids.push_back(person.roster_id);
    }
    EXPECT_EQ(ids, (Lines{"2", "", "1", "5", "3"}));
}

TEST(Intake, APythonEnvironmentHoldsNoAttempts) {
    EXPECT_EQ(programs_in({{"kim/1103/main.py", "1"},
                           {"kim/1103/venv/Scripts/activate_this.py", "1"},
                           {"kim/1103/env/Lib/site-packages/pip/cli.py", "1"}}),
              Lines{"kim/1103/main.py"});
}

}  // namespace
}  // namespace grader
