#include "grader/explain/shrink/random_search.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "grader/base/text.hpp"

namespace grader::explaining {
namespace {

/// A board whose digits are jumps: dropping a row or a column changes every jump across it.
class JumpBoard {
public:
    enum class Mistake { None, SecondVisitIsACycle, FirstArrivalWins, PrunesAGainOfOne };

    JumpBoard(const std::vector<std::string>& rows, Mistake mistake)
        : rows_(rows), mistake_(mistake), arrival_(rows.size() * rows[0].size()), on_path_(arrival_.size()) {
        visit(0, 0, 1);
    }

    [[nodiscard]] int most_moves() const { return cycle_ ? -1 : most_; }

private:
    void visit(int row, int column, int moves) {
        if (cycle_ || row < 0 || column < 0 || row >= std::ssize(rows_) || column >= std::ssize(rows_[0])) return;
        const int jump = rows_[row][column] - '0';
        const std::size_t cell = row * rows_[0].size() + column;
        if (jump > 9) return;
        cycle_ = on_path_[cell] || (mistake_ == Mistake::SecondVisitIsACycle && arrival_[cell] > 0);
        if (arrival_[cell] > 0 && mistake_ == Mistake::FirstArrivalWins) return;
        if (arrival_[cell] > 0 && arrival_[cell] + (mistake_ == Mistake::PrunesAGainOfOne ? 1 : 0) >= moves) return;
        most_ = std::max(most_, arrival_[cell] = moves);
        on_path_[cell] = true;
        for (const int step : {-jump, jump}) visit(row + step, column, moves + 1);
        for (const int step : {-jump, jump}) visit(row, column + step, moves + 1);
        on_path_[cell] = false;
    }

    const std::vector<std::string>& rows_;
    Mistake mistake_;
    std::vector<int> arrival_;
    std::vector<bool> on_path_;
    int most_ = 0;
    bool cycle_ = false;
};

Observation on_jump_board(const std::string& text, JumpBoard::Mistake mistake) {
    const std::vector<std::string> words = split_words(text);
    if (words.size() < 3 || words[0] != std::to_string(words.size() - 2) || words[2][0] == 'H') return {};
    const std::vector<std::string> rows(words.begin() + 2, words.end());
    for (const std::string& row : rows) {
        if (std::to_string(row.size()) != words[1] || row.find_first_not_of("H123456789") != std::string::npos)
            return {};
    }
    const int right = JumpBoard(rows, JumpBoard::Mistake::None).most_moves();
    return {JumpBoard(rows, mistake).most_moves() == right ? Finding::Passes : Finding::Fails,
            static_cast<std::size_t>(right)};
}

std::string failing_jump_board(JumpBoard::Mistake mistake, std::uint64_t seed) {
    const std::string_view bag = "HHHHH12345678";
    for (Random random(seed, 0);;) {
        std::string text = "9 9\n";
        for (int cell = 1; cell <= 9 * 9; ++cell)
            text += std::string(1, random.pick(bag)) + (cell % 9 == 0 ? "\n" : "");
        if (on_jump_board(text, mistake).finding == Finding::Fails) return text;
    }
}

TEST(RandomSearch, ReachesTinyBoardsThatNoCutLeadsTo) {
    using enum JumpBoard::Mistake;
    constexpr std::size_t smallest = std::string_view("1 4\n2214\n").size();
    int near_smallest = 0;
    for (const auto mistake : {SecondVisitIsACycle, FirstArrivalWins, PrunesAGainOfOne}) {
        for (std::uint64_t seed = 0; seed < 3; ++seed) {
            CachedOracle oracle(
                [&](const std::string& input, auto, const auto&) { return on_jump_board(input, mistake); }, 1, {});
            const std::string input = shrink(failing_jump_board(mistake, seed), oracle, {.seed = seed}).input;
            near_smallest += input.size() <= 2 * smallest ? 1 : 0;
        }
    }
    EXPECT_GE(near_smallest, 8);
}

Shrunk shrunk_with(const std::function<Finding(const std::vector<std::string>&)>& verdict, const std::string& input) {
    EXPECT_EQ(verdict(split_words(input)), Finding::Fails);
    CachedOracle oracle([&](const std::string& text, auto, const auto&) { return verdict(split_words(text)); }, 1, {});
    return shrink(input, oracle, {});
}

TEST(RandomSearch, FindsFewerMarksOnABoardOfAFixedSize) {
    // Fails if walls shut the bottom left cell in, or fill the second row.
    const auto verdict = [](const std::vector<std::string>& rows) {
        const auto fits = [](const std::string& row) { return row.size() == 6 && row.find_first_not_of(".#") > 6; };
        if (rows.size() != 6 || !std::ranges::all_of(rows, fits)) return Finding::Unusable;
        return rows[1] == "######" || (rows[4][0] == '#' && rows[5][1] == '#') ? Finding::Fails : Finding::Passes;
    };
    EXPECT_EQ(shrunk_with(verdict, "......\n######\n......\n......\n......\n......\n").input,
              "......\n......\n......\n......\n#.....\n.#....\n");
}

TEST(RandomSearch, LaysRowsOverEachOther) {
    // Fails if the twelve columns have the twelve letters in order, in any rows.
    const auto verdict = [](const std::vector<std::string>& words) {
        if (words.size() < 3 || words[0] != std::to_string(words.size() - 2) || words[1] != "12")
            return Finding::Unusable;
        std::string seen(12, '.');
        for (const std::string& row : std::span(words).subspan(2)) {
            if (row.size() != 12) return Finding::Unusable;
            for (std::size_t i = 0; i < 12; ++i) seen[i] = std::max(seen[i], row[i]);
        }
        return seen == "abcdefghijkl" ? Finding::Fails : Finding::Passes;
    };
    EXPECT_EQ(shrunk_with(verdict, "3 12\na..d..g..j..\n.b..e..h..k.\n..c..f..i..l\n").input, "1 12\nabcdefghijkl\n");
}

}  // namespace
}  // namespace grader::explaining
