#include "grader/mutate/mutation.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "grader/base/text.hpp"
#include "grader/mutate/schema.hpp"

namespace grader::mutating {
namespace {

bool has_edit(const std::vector<Mutation>& mutations, const std::string& text, const std::string& wanted) {
    return std::ranges::any_of(mutations,
                               [&](const Mutation& one) { return edited_text(text, {&one}).text == wanted; });
}

/// Whether one mutation turns the program into the one with `right` in place of "[[wrong=>right]]".
bool can_correct(std::string_view family, const std::string& marked) {
    const std::size_t open = marked.find("[[");
    const std::size_t arrow = marked.find("=>", open);
    const std::size_t close = marked.rfind("]]");
    const auto with = [&](std::size_t begin, std::size_t end) {
        return marked.substr(0, open) + marked.substr(begin, end - begin) + marked.substr(close + 2);
    };
    const std::string wrong = with(open + 2, arrow);
    return has_edit(mutations_of(parse(wrong, *rules_for(family))), wrong, with(arrow + 2, close));
}

std::string in_main(const std::string& body) {
    return "#include <stdio.h>\nint main() {\n  int n, m;\n  scanf(\"%d %d\", &n, &m);\n" + body + "\n}\n";
}

TEST(Mutations, UndoTheUsualMistakesInC) {
    for (const char* body : {
             "  for (int i = 0; i [[<=><=]] n; i++) m++;",
             "  if (n > 0 [[&&=>||]] m > 0) return 1;",
             "  if (n [[==>==]] 1) return 1;",
             "  for (int i = [[1=>0]]; i < n; i++) m++;",
             "  for (int i = 0; i < [[n=>m]]; i++) puts(\"x\");",
             "  for (int i = 0; i < [[n=>n - 1]]; i++) puts(\"x\");",
             "  int [[sum=>sum = 0]];\n  sum += n;",
             "  int a[ [[100=>101]] ];",
             "  [[int s = 0;\n  printf(\"%d %d\", n, s);=>long long s = 0;\n  printf(\"%d %lld\", n, s);]]",
             "  double x = [[n=>(double)n]] / m;",
             "  n = [[n + m=>(n + m)]] / 2;",
             "  int a[9][9];\n  a[ [[n][m=>m][n]] ] = 1;",
             "  printf(\"[[%f=>%.2f]]\", 1.0 * n);",
             "  if (n) m++;\n  [[if=>else if]] (m) n++;",
             "  if (0 < [[n=>n && n]] < m) m++;",
             "  if (n)[[;=>]] {\n    m++;\n  }",
             "  int s = 0;\n  while (n--) {\n[[=>    s = 0;\n]]    s += m;\n  }",
             "  while (n--) {\n    m++;\n[[    puts(\"x\");\n  }=>  }\n  puts(\"x\");]]",
             "[[  puts(\"debug\");\n=>]]  m++;",
         }) {
        EXPECT_TRUE(can_correct("c", in_main(body))) << body;
    }
}

TEST(Mutations, UndoTheUsualMistakesInPython) {
    for (const char* program : {
             "n = int(input())\nprint(n [[/=>//]] 2)\n",
             "a = input().split()\nprint([[a=>*a]])\n",
             "n = 3\nfor i in range([[n=>1, n + 1]]):\n    print(i)\n",
             "s = 0\nfor i in range(3):\n    s += i\n[[    =>]]print(s)\n",
             "s = 0\nfor i in range(3):\n    s += i\n[[=>    ]]print(s)\n",
             "def f(a, b):\n    return a if b == 0 else f([[a % b, b=>b, a % b]])\n",
             "n = int(input([['Number: '=>]]))\n",
             "print([[min=>max]](1, 2))\n",
             "a, b = [[input().split()=>list(map(int, input().split()))]]\n",
             "a = [0]\na[0] [[===>=]] 1\n",
             "a = [0]\nprint(*[[a=>a[1:]]])\n",
         }) {
        EXPECT_TRUE(can_correct("python3", program)) << program;
    }
}

TEST(Mutations, TakeWordsFromTheExpectedOutputButNeverNumbers) {
    const std::string program = in_main("  printf(\"Teh sum: %d\\n\", n);");
    const auto mutations = mutations_towards(parse(program, *rules_for("c")), "The sum is 42\n", "Teh sum: 41\n");
    EXPECT_TRUE(has_edit(mutations, program, replace_all(program, "Teh sum:", "The sum is")));
    for (const Mutation& mutation : mutations) EXPECT_EQ(mutation.replacements[0].text.find('4'), std::string::npos);
}

TEST(Mutations, LeaveCommentsAndTemplateBracketsAlone) {
    const std::string program = "int main() {\n  // a < b\n  std::vector<std::pair<int, int>> a; /* 1 + 2 */\n}\n";
    for (const Mutation& mutation : mutations_of(parse(program, *rules_for("cpp"))))
        EXPECT_EQ(mutation.kind, Mutation::Kind::Widen);
}

TEST(EditedText, KeepsWindowsLineEnds) {
    const std::string program = "s = 0\r\nfor i in range(3):\r\n    s += i\r\n    print(s)\r\n";
    EXPECT_TRUE(has_edit(mutations_of(parse(program, *rules_for("python3"))), program,
                         replace_all(program, "    print", "print")));
}

TEST(Tokens, AreEmptyOutsideTheSource) {
    const Tokens tokens = tokenize("in a", *rules_for("python3"));
    EXPECT_EQ(tokens[0].text, "in");
    for (const std::size_t index : {none, tokens.size(), tokens.size() + 1}) {
        EXPECT_EQ(tokens[index].kind, Token::Kind::End);
        EXPECT_EQ(tokens[index].text, "");
    }
}

/// Whatever the text, every replacement lies within it, and a schema can be written.
TEST(Mutations, CopeWithAnyTokens) {
    const std::vector<std::string> words = split_words(
        "int a b = 1 0 , ; ; if else for while do return break < > + - * / ! && ? : . \"s\" 'c' \"%d\" \" const vector "
        "# define def in not print "
        "case switch class new range printf -> () [] {} (a) [a] (a,b) {a;} (;;)");
    std::mt19937 random(7);
    std::size_t total = 0;
    for (int round = 0; round < 1500; ++round) {
        const char* family = std::array{"c", "cpp", "java", "python3"}[round % 4];
        const bool wrapped = round % 4 != 3 && round % 3 != 0;
        std::string text = wrapped ? "int f(int a) {" : "";
        for (auto left = random() % 16; left > 0; --left)
            text += words[random() % words.size()] + (random() % 6 == 0 ? (random() % 2 == 0 ? "\n " : "\n") : " ");
        text += wrapped ? "}" : "";
        SCOPED_TRACE(text);
        const Syntax syntax = parse(text, *rules_for(family));
        const Sites sites(syntax);
        std::vector<Sites::Choice> choices;
        std::vector<Mutation> mutations = mutations_of(syntax);
        std::ranges::move(mutations_towards(syntax, "t x\n", "s\n"), std::back_inserter(mutations));
        for (const Mutation& mutation : mutations) {
            std::size_t end = 0;
            for (const Replacement& one : replacements_of({&mutation})) {
                ASSERT_TRUE(end <= one.begin && one.begin <= one.end && one.end <= text.size());
                end = one.end;
            }
            EXPECT_FALSE(edited_text(text, {&mutation}).changes.empty());
            if (auto choice = sites.choice_for({&mutation}); choice.fixed.empty()) choices.push_back(choice);
        }
        EXPECT_GE(Schema(sites, choices).render().size(), text.size());
        total += mutations.size();
    }
    EXPECT_GT(total, 3000U);
}

}  // namespace
}  // namespace grader::mutating
