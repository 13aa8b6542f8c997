#include "grader/explain/shrink/shrinker.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <iterator>
#include <map>
#include <numeric>
#include <set>
#include <sstream>

#include "grader/base/text.hpp"
#include "grader/explain/input/random.hpp"

namespace grader::explaining {
namespace {

using Verdicts = std::function<Finding(const std::string&)>;
using Numbers = std::vector<long long>;

Finding fails_if(bool fails) {
    return fails ? Finding::Fails : Finding::Passes;
}

std::vector<Numbers> rows_of(const std::string& text) {
    std::vector<Numbers> rows;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream tokens(line);
        rows.emplace_back(std::istream_iterator<long long>(tokens), std::istream_iterator<long long>());
    }
    return rows;
}

std::string line_of(const Numbers& numbers) {
    std::string line;
    for (const long long number : numbers) line += (line.empty() ? "" : " ") + std::to_string(number);
    return line + "\n";
}

Numbers random_numbers(std::size_t count, long long least, long long most, Random& random) {
    Numbers numbers(count);
    for (long long& number : numbers) number = random.between(least, most);
    return numbers;
}

std::string random_board(int rows, int columns, std::string_view bag, Random& random) {
    std::string text;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) text += random.pick(bag);
        text += '\n';
    }
    return text;
}

struct Shrinking {
    std::string input;
    std::size_t tries = 0;
    std::size_t invalid = 0;
};

Shrinking shrunk_by(const Verdicts& verdicts, const std::string& failing, ShrinkOptions options = {},
                    std::size_t workers = 1) {
    EXPECT_EQ(verdicts(failing), Finding::Fails);
    std::atomic<std::size_t> invalid = 0;
    const auto test_input = [&](const std::string& input, std::size_t, const std::stop_token&) {
        const Finding finding = verdicts(input);
        if (finding == Finding::Unusable) ++invalid;
        return finding;
    };
    CachedOracle oracle(test_input, workers, {});
    const Shrunk shrunk = shrink(failing, oracle, options);
    EXPECT_TRUE(shrunk.minimal);
    EXPECT_EQ(verdicts(shrunk.input), Finding::Fails);
    EXPECT_LT(oracle.tries(), 1500U);
    return {shrunk.input, oracle.tries(), invalid};
}

/// "R C N" and a grid: fails if N is 1 more than a multiple of 4, from 5 up, and a '.' has an 'O' to its right.
Finding on_grid(const std::string& text) {
    const std::vector<std::string> words = split_words(text);
    const Numbers header = rows_of(text)[0];
    if (header.size() != 3 || *std::ranges::min_element(header) < 1 || std::ssize(words) != 3 + header[0])
        return Finding::Unusable;
    for (std::size_t i = 3; i < words.size(); ++i) {
        if (std::ssize(words[i]) != header[1] || words[i].find_first_not_of(".O") != std::string::npos)
            return Finding::Unusable;
    }
    return fails_if(header[2] % 4 == 1 && header[2] > 1 && text.find(".O") != std::string::npos);
}

Verdicts on_array(const std::function<bool(const Numbers&)>& fails) {
    return [=](const std::string& text) {
        const auto rows = rows_of(text);
        if (rows.size() != 2 || rows[1].empty() || rows[0] != Numbers{std::ssize(rows[1])}) return Finding::Unusable;
        return std::ranges::min(rows[1]) < 1 || std::ranges::max(rows[1]) > 1'000'000'000 ? Finding::Unusable
                                                                                          : fails_if(fails(rows[1]));
    };
}

/// "n m" and the edges of a simple graph: fails if it has a cycle.
Finding on_graph(const std::string& text) {
    const auto rows = rows_of(text);
    if (rows[0].size() != 2 || std::ssize(rows) != rows[0][1] + 1 || rows[0][0] < 1) return Finding::Unusable;
    std::set<std::pair<long long, long long>> edges;
    Numbers group(static_cast<std::size_t>(rows[0][0]) + 1);
    std::iota(group.begin(), group.end(), 0);
    bool cycle = false;
    for (const Numbers& edge : std::span(rows).subspan(1)) {
        if (edge.size() != 2 || edge[0] == edge[1] || std::ranges::min(edge) < 1 || std::ranges::max(edge) > rows[0][0])
            return Finding::Unusable;
        if (!edges.insert(std::minmax(edge[0], edge[1])).second) return Finding::Unusable;
        const long long from = group[static_cast<std::size_t>(edge[0])];
        const long long to = group[static_cast<std::size_t>(edge[1])];
        cycle = cycle || from == to;
        std::ranges::replace(group, from, to);
    }
    return fails_if(cycle);
}

std::string long_cycle(long long length) {
    std::string text = line_of({length, length});
    for (long long i = 0; i < length; ++i) text += line_of({i * 7 % length + 1, (i + 1) * 7 % length + 1});
    return text;
}

TEST(Shrinker, CutsAGridWhoseCountsAreAllAlikeToTwoCells) {
    Random random(1, 0);
    EXPECT_EQ(shrunk_by(on_grid, "197 197 197\n" + random_board(197, 197, "..O", random)).input, "1 2 5\n.O\n");
}

TEST(Shrinker, FindsTheOnePlaceInAGridThatMatters) {
    Random random(2, 0);
    std::string board = random_board(60, 90, ".", random);
    board[91 * 37 + 52] = 'O';
    EXPECT_EQ(shrunk_by(on_grid, "60 90 41\n" + board).input, "1 2 5\n.O\n");
}

TEST(Shrinker, WithoutAValidatorNeverBreaksTheShape) {
    Random random(3, 0);
    const Shrinking grid = shrunk_by(on_grid, "30 30 29\n" + random_board(30, 30, "..O", random), {.validated = false});
    EXPECT_EQ(grid.input, "1 2 5\n.O\n");
    EXPECT_EQ(grid.invalid, 0U);
    const Shrinking graph = shrunk_by(on_graph, long_cycle(40), {.validated = false});
    EXPECT_EQ(rows_of(graph.input)[0], (Numbers{3, 3}));
    EXPECT_EQ(graph.invalid, 0U);
}

TEST(Shrinker, KeepsTheOrderOfAnArraysNumbersWhileLoweringThem) {
    Random random(4, 0);
    const auto has_peak = on_array([](const Numbers& a) {
        for (std::size_t i = 2; i < a.size(); ++i) {
            if (a[i - 2] < a[i] && a[i] < a[i - 1]) return true;
        }
        return false;
    });
    EXPECT_EQ(shrunk_by(has_peak, "5000\n" + line_of(random_numbers(5000, 1, 1'000'000'000, random))).input,
              "3\n1 3 2\n");
}

TEST(Shrinker, LeavesAsFewNumbersAsOverflowASum) {
    Random random(5, 0);
    const auto overflows =
        on_array([](const Numbers& a) { return std::accumulate(a.begin(), a.end(), 0LL) >= 1LL << 31; });
    EXPECT_EQ(
        rows_of(shrunk_by(overflows, "900\n" + line_of(random_numbers(900, 1, 1'000'000'000, random))).input)[0][0], 3);
}

TEST(Shrinker, FindsTheLengthAtWhichAnArrayIsTooSmall) {
    Random random(6, 0);
    const auto too_long = on_array([](const Numbers& a) { return a.size() > 100; });
    EXPECT_EQ(shrunk_by(too_long, "777\n" + line_of(random_numbers(777, 1, 999, random))).input,
              "101\n" + line_of(Numbers(101, 1)));
}

TEST(Shrinker, KeepsAPermutationOne) {
    const auto verdicts = [](const std::string& text) {
        const auto rows = rows_of(text);
        Numbers all(rows.back().size());
        std::iota(all.begin(), all.end(), 1);
        if (rows[0] != Numbers{std::ssize(all)} || !std::ranges::is_permutation(rows.back(), all))
            return Finding::Unusable;
        return fails_if(all.size() > 2 && rows[1][0] > rows[1][1] && rows[1][1] > rows[1][2]);
    };
    Numbers falling(200);
    std::iota(falling.rbegin(), falling.rend(), 1);
    EXPECT_EQ(shrunk_by(verdicts, "200\n" + line_of(falling)).input, "3\n3 2 1\n");
}

TEST(Shrinker, ShortensACycleAndRenumbersItsVertices) {
    EXPECT_EQ(rows_of(shrunk_by(on_graph, long_cycle(300)).input)[0], (Numbers{3, 3}));
}

TEST(Shrinker, KeepsATreeOne) {
    const auto has_fork = [](const std::string& text) {
        const auto rows = rows_of(text);
        if (rows[0].size() != 1 ||
            on_graph(line_of({rows[0][0], rows[0][0] - 1}) + text.substr(text.find('\n') + 1)) != Finding::Passes) {
            return Finding::Unusable;
        }
        std::map<long long, int> degrees;
        return fails_if(std::any_of(rows.begin() + 1, rows.end(), [&](const Numbers& edge) {
            return std::max(++degrees[edge[0]], ++degrees[edge[1]]) == 3;
        }));
    };
    Random random(7, 0);
    std::string tree = "400\n";
    for (long long vertex = 2; vertex <= 400; ++vertex) tree += line_of({random.between(1, vertex - 1), vertex});
    EXPECT_EQ(rows_of(shrunk_by(has_fork, tree).input)[0][0], 4);
}

TEST(Shrinker, KeepsTheTwoCasesThatFailTogether) {
    const auto second_is_shorter = [](const std::string& text) {
        const auto rows = rows_of(text);
        if (rows[0].size() != 1 || std::ssize(rows) != 1 + 2 * rows[0][0]) return Finding::Unusable;
        bool fails = false;
        for (std::size_t i = 1; i < rows.size(); i += 2) {
            if (rows[i] != Numbers{std::ssize(rows[i + 1])} || rows[i + 1].empty()) return Finding::Unusable;
            fails = fails || (i > 1 && rows[i][0] < rows[i - 2][0]);
        }
        return fails_if(fails);
    };
    Random random(8, 0);
    std::string text = "50\n";
    for (int i = 0; i < 50; ++i) {
        const long long size = random.between(10, 40);
        text += line_of({size}) + line_of(random_numbers(static_cast<std::size_t>(size), 0, 99, random));
    }
    EXPECT_EQ(shrunk_by(second_is_shorter, text).input, "2\n2\n0 0\n1\n0\n");
}

TEST(Shrinker, CutsAStringAndMakesItPlain) {
    const auto has_palindrome = [](const std::string& text) {
        for (std::size_t i = 2; i < text.size(); ++i) {
            if (text[i] == text[i - 2] && text[i] != text[i - 1]) return Finding::Fails;
        }
        return Finding::Passes;
    };
    Random random(9, 0);
    EXPECT_EQ(shrunk_by(has_palindrome, random_board(1, 3000, "abcdefghijklmnopqrstuvwxyz", random)).input, "aba\n");
}

TEST(Shrinker, ClearsABoardOfFixedSize) {
    const auto two_walls = [](const std::string& text) {
        return text.size() != 72 || split_words(text).size() != 8 ? Finding::Unusable
                                                                  : fails_if(text[10] == '#' && text[47] == '#');
    };
    Random random(10, 0);
    std::string clear = random_board(8, 8, ".", random);
    std::string board = random_board(8, 8, ".#", random);
    clear[10] = clear[47] = board[10] = board[47] = '#';
    for (const bool validated : {true, false})
        EXPECT_EQ(shrunk_by(two_walls, board, {.validated = validated}).input, clear);
}

TEST(Shrinker, GuessesACountThatNoLayoutExplains) {
    const auto twice_as_many = [](const std::string& text) {
        const auto rows = rows_of(text);
        if (rows.size() != 2 || rows[0].size() != 1 || std::ssize(rows[1]) != 2 * rows[0][0]) return Finding::Unusable;
        return fails_if(std::ranges::count(rows[1], 7) > 0);
    };
    Numbers numbers(120, 3);
    numbers[77] = 7;
    EXPECT_EQ(rows_of(shrunk_by(twice_as_many, "60\n" + line_of(numbers)).input)[0][0], 1);
}

TEST(Shrinker, GivesTheSameResultAndCountOnAnyNumberOfWorkers) {
    const Shrinking alone = shrunk_by(on_graph, long_cycle(50), {.seed = 11}, 1);
    const Shrinking together = shrunk_by(on_graph, long_cycle(50), {.seed = 11}, 5);
    EXPECT_EQ(alone.input, together.input);
    EXPECT_EQ(alone.tries, together.tries);
}

TEST(Shrinker, ReturnsTheBestSoFarWhenStopped) {
    std::stop_source stop;
    const auto test_input = [&](const std::string& input, std::size_t, const std::stop_token&) {
        if (on_graph(input) == Finding::Fails && input.size() < 200) stop.request_stop();
        return on_graph(input);
    };
    CachedOracle oracle(test_input, 1, stop.get_token());
    const Shrunk shrunk = shrink(long_cycle(300), oracle, {});
    EXPECT_FALSE(shrunk.minimal);
    EXPECT_EQ(on_graph(shrunk.input), Finding::Fails);
}

TEST(Shrinker, CopesWithAnyText) {
    const std::vector<std::string> pieces = {"0",
                                             "1",
                                             "2",
                                             "3",
                                             "-1",
                                             " ",
                                             " ",
                                             "\n",
                                             "\n",
                                             "ab",
                                             "1.5",
                                             "\xff",
                                             "\t",
                                             "99999999999999999999",
                                             "2000000000000000000"};
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        Random random(seed, 0);
        std::string text;
        for (std::size_t left = random.below(25); left > 0; --left) text += random.pick(pieces);
        const auto fickle = [&](const std::string& input) {
            return input == text ? Finding::Fails : static_cast<Finding>(std::hash<std::string>()(input) % 3);
        };
        const ShrinkOptions options{.validated = seed % 2 == 0, .seed = seed, .max_misses = 24};
        EXPECT_LE(shrunk_by(fickle, text, options).input.size(), text.size()) << seed;
    }
}

}  // namespace
}  // namespace grader::explaining
