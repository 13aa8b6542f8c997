#include "grader/intake/roster.hpp"

#include <gtest/gtest.h>

#include "grader/base/error.hpp"

namespace grader::intake {
namespace {

std::string people_on(std::string_view roster) {
    std::string people;
    std::vector<std::string> warnings;
    for (const RosterLine& line : read_roster(roster, {}, warnings).lines) people += line.name + "=" + line.id + ";";
    return people;
}

TEST(Roster, ReadsWhatSpreadsheetsSave) {
    for (const char* roster : {
             "name,id\nKim Minsu,0001\n이,0002",
             "\xEF\xBB\xBF\"Student ID\",\"Full name\"\r\n\"0001\",\"Kim Minsu\"\r\n,\r\n0002,이\r\n",
             "sep=;\nName;Note;ID\nKim Minsu;\"a;\n\"\"b\"\"\";0001\n이;;0002\n",
             "Students\t\t\n\nNo\tName\tID\n1\t Kim\u00a0Minsu \t=\"0001\"\n2\t\u110b\u1175\t'0002\n\tTotal\t2\n",
             "\xC0\xCC\xB8\xA7,\xC7\xD0\xB9\xF8\rKim Minsu,0001\r\xC0\xCC,0002\r",
             "First name,Last name,ID number\nKim,Minsu,0001\n,이,0002\n",
             "Student,SIS User ID\n    Points Possible,\nKim Minsu,0001\n이,0002\n",
             "Name,Surname,ID\nKim,Minsu,0001\n이,,0002\n",
             "Name;Vorname;Matrikelnummer\nMinsu;Kim;0001\n이;;0002\n",
             "Name,First name,ID\nKim Minsu,Kim,0001\n이,,0002\n",
             "name,id,group\nKim Minsu,0001,a\nKim Minsu,0001,b\n이,0002,a\n",
             "Nome,Sobrenome,Número de identificação (ID)\nKim,Minsu,0001\n이,,0002\n",
             "Имя,Фамилия,Индивидуальный номер\nKim,Minsu,0001\n,이,0002\n",
             "序号,学号,姓名\n1,0001,Kim Minsu\n2,0002,이\n",
             "OrgDefinedId,Last Name,First Name,Name (12)\n#0001,Minsu,Kim,5\n#0002,이,,7\n",
             "Last Name,First Name,ID,HW\nDate,,,today\nPoints,,,10\nMinsu,Kim,0001\n이,,0002\n",
             "F26,0001,Kim Minsu\nF26,0002,이\n",
             "1,0001.0,Kim Minsu\n2,0002,이\n",
         }) {
        EXPECT_EQ(people_on(roster), "Kim Minsu=0001;이=0002;") << roster;
    }
    EXPECT_EQ(people_on("kim\nlee\n"), "kim=;lee=;");
    EXPECT_EQ(people_on("kim,\nlee,\n"), "kim=;lee=;");
    EXPECT_EQ(people_on("성,이름\n김,민수\n남궁,민\n"), "김민수=;남궁민=;");
    EXPECT_EQ(people_on("번호,이름\n1,김민수\n2,김민수\n"), "김민수=;김민수=;");
    EXPECT_EQ(people_on("Name\nKim, Minsu\n"), "Kim, Minsu=;");
    EXPECT_EQ(people_on("\"Kim, Minsu\",\n\"Lee, Jiwoo\",\n"), "Kim, Minsu=;Lee, Jiwoo=;");
    EXPECT_EQ(people_on("name,id\nMinsu \"Max\" Kim,1\n\"Lee, Jiwoo\" , \"2\"\n"), "Minsu \"Max\" Kim=1;Lee, Jiwoo=2;");
}

TEST(Roster, SaysWhenTheNameColumnIsInDoubtAndTakesTheOneThatIsNamed) {
    const std::string roster = "Ryhmä,Etunimi,Sukunimi,Numero\nA,Ann,Lee,1001\nB,Bo,Ek,1002\n";
    std::vector<std::string> warnings;
    EXPECT_EQ(read_roster(roster, {}, warnings).lines.size(), 2U);
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(warnings[0].ends_with("--name-column"));
    for (const char* columns : {"etunimi, Sukunimi", "2,3"}) {
        const RosterLine line = read_roster(roster, {.name_column = columns}, warnings).lines.at(0);
        EXPECT_EQ(line.name + line.id, "Ann Lee1001");
    }
    EXPECT_EQ(warnings.size(), 1U);
}

TEST(Roster, RefusesWhatIsNoList) {
    for (const char* roster :
         {"name,id\n", "\n\n", "PK\3\4", "name\n\"kim\nlee\n", "name,id\nkim,2.02601E+11\n", "name,id\nkim,\"1\nlee,2",
          "name,id\n\"Max\" Kim,1\n\"Lee\",2\n", "name,id\n\"Max\" Kim,\"1\"\n"}) {
        std::vector<std::string> warnings;
        EXPECT_THROW(read_roster(roster, {}, warnings), InputError) << roster;
    }
}

}  // namespace
}  // namespace grader::intake
