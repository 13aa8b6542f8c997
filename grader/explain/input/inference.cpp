#include "grader/explain/input/inference.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "grader/base/text.hpp"

// A layout's cost is a description length: what it takes to state the layout once, and then, for each input, the sizes
// that it leaves unexplained.
namespace grader::explaining {
namespace {

constexpr std::size_t most_parts = 10;
constexpr std::size_t most_header_tokens = 8;
constexpr std::size_t most_drafts = 1500;
constexpr std::size_t layouts_per_input = 24;
constexpr double cost_of_misfit = 30;

double cost_of_count(const Extent& extent, std::span<const Part> earlier) {
    const bool used = std::ranges::any_of(earlier, [&](const Part& part) {
        return part.rows.counted_by(extent.count) || part.width.counted_by(extent.count);
    });
    return 0.4 + (extent.amount != 0 ? 0.4 : 0) + (used ? 0.1 : 0);
}

double cost_to_state(const Part& part, std::span<const Part> earlier) {
    const Extent& rows = part.rows;
    const Extent& width = part.width;
    double cost = 1;
    if (rows.kind == Extent::Kind::Counted) {
        // Between equal numbers: a grid's rows come first, as in "N M", and a list's length last.
        const double order = 0.01 * static_cast<double>(rows.count.column);
        cost += cost_of_count(rows, earlier) + (width.kind == Extent::Kind::Counted ? order : -order);
    } else if (rows.kind == Extent::Kind::Fixed && rows.amount > 1) {
        cost += width == rows ? 2 : 5 + 2 * std::log2(rows.amount);
    }
    if (width.kind == Extent::Kind::Counted) {
        cost += cost_of_count(width, earlier) + 0.005 * static_cast<double>(width.count.column);
        if (rows.counted_by(width.count)) cost += 0.1;
    } else if (width.kind == Extent::Kind::Prefixed) {
        cost += part.single_row() ? 1.1 : 1.2;
    } else if (width.kind == Extent::Kind::Fixed) {
        const bool few = !part.characters && width.amount <= 4;
        cost += few ? 0.6 + 0.1 * static_cast<double>(width.amount) : part.single_row() ? 3 : 1.5;
    }
    return cost;
}

double cost_to_fit(const Part& part, const Outline& outline, Outline::Span span) {
    double cost = part.rows.kind == Extent::Kind::Free ? 4 + 2 * std::log2(span.rows + 1) : 0;
    if (span.rows == 0) return cost;
    const Outline::Line& line = outline.lines()[span.first];
    if (part.width.kind == Extent::Kind::Free) cost += 2 + 0.3 * std::log2(span.rows);
    if (part.characters) {
        if (line.tokens > 1) cost += line.numeric ? 20 : 1;
        if (line.numeric && part.width.kind != Extent::Kind::Counted) cost += 3;
        if (line.numeric && line.text.size() == 1) cost += 0.5;
    } else if (!line.numeric) {
        if (line.tokens == 1) cost += part.width.kind == Extent::Kind::Free ? 1 : 3;
        if (line.text.starts_with(' ') || line.text.find("  ") != std::string_view::npos) cost += 5;
    }
    return cost;
}

double cost_of_cases(Layout::Cases cases) {
    return cases == Layout::Cases::Counted ? 2.5 : cases == Layout::Cases::ToLastLine ? 2 : 0;
}

/// Cases without a count cost as much as rows without one.
double cost_to_fit_cases(const Layout& layout, std::size_t spans) {
    const double cases = static_cast<double>(spans) / static_cast<double>(layout.parts.size());
    return layout.cases == Layout::Cases::ToTheEnd ? 4 + 2 * std::log2(cases + 1) : 0;
}

bool has_closing_line(const Outline& outline) {
    if (outline.lines().size() < 2) return false;
    const std::vector<std::string> tokens = split_words(to_lower(outline.lines().back().text));
    return !tokens.empty() && std::ranges::all_of(tokens, [](const std::string& token) {
        return token == "0" || token == "-1" || token == "end" || token == "#" || token == "." || token == "*";
    });
}

double cost_on(const Layout& layout, const Outline& outline) {
    const auto spans = outline.locate(layout);
    if (!spans || (layout.cases == Layout::Cases::ToLastLine && !has_closing_line(outline))) return cost_of_misfit;
    double cost = cost_to_fit_cases(layout, spans->size());
    for (std::size_t i = 0; i < layout.parts.size(); ++i) cost += cost_to_fit(layout.parts[i], outline, (*spans)[i]);
    return std::min(cost, cost_of_misfit - 1);
}

/// Reads the first case of one input in every way, cheapest first.
class LayoutSearch {
public:
    explicit LayoutSearch(const Outline& outline) : outline_(outline) {}

    std::vector<Layout> run() {
        if (outline_.lines().empty()) return {};
        start(Layout::Cases::One, 0);
        start(Layout::Cases::ToTheEnd, 0);
        if (outline_.lines()[0].tokens == 1 && outline_.number_at(0, 0) > 0) start(Layout::Cases::Counted, 1);
        if (has_closing_line(outline_)) start(Layout::Cases::ToLastLine, 0);

        std::vector<Layout> found;
        for (std::size_t step = 0; step < most_drafts && !drafts_.empty() && found.size() < layouts_per_input; ++step) {
            const auto node = drafts_.extract(drafts_.begin());
            const Draft& draft = node.mapped();
            if (!draft.layout.parts.empty() && outline_.locate(draft.layout)) found.push_back(draft.layout);
            if (draft.at < outline_.lines().size() && draft.layout.parts.size() < most_parts) extend(draft, node.key());
        }
        return found;
    }

private:
    struct Count {
        Extent extent;
        std::size_t size;
    };
    struct Draft {
        Layout layout;
        std::size_t at = 0;
        std::vector<Count> counts;
    };

    void start(Layout::Cases cases, std::size_t at) {
        drafts_.emplace(cost_of_cases(cases) + (cases == Layout::Cases::ToTheEnd ? 6 : 0), Draft{{cases}, at});
    }

    void extend(const Draft& draft, double cost) {
        const Outline::Line& line = outline_.lines()[draft.at];
        const std::size_t left = outline_.lines().size() - draft.at;
        std::vector<Count> heights = {{Extent::fixed(1), 1}};
        for (const Count& count : draft.counts) {
            if (count.size > 0 && count.size <= left) heights.push_back(count);
        }
        const std::size_t alike = line.numeric ? line.same_tokens : line.same_length;
        if (alike > 2) heights.push_back({Extent::fixed(alike), alike});
        if (draft.layout.cases == Layout::Cases::One && left > 1) heights.push_back({Extent(), left});

        for (const Count& height : heights) {
            for (const bool characters : {false, true}) {
                if (characters && line.numeric && line.tokens != 1) continue;
                const std::size_t width = characters ? line.text.size() : line.tokens;
                const auto add = [&](Extent across) {
                    push(draft, cost, {height.extent, across, characters}, height.size);
                };
                add(Extent());
                if (!characters && line.prefixed >= height.size) add({Extent::Kind::Prefixed});
                if ((characters ? line.same_length : line.same_tokens) < height.size) continue;
                if (characters || height.size > 1 || width <= most_header_tokens) add(Extent::fixed(width));
                for (const Count& count : draft.counts) {
                    if (count.size == width) add(count.extent);
                }
            }
        }
    }

    void push(Draft draft, double cost, const Part& part, std::size_t rows) {
        cost += cost_to_state(part, draft.layout.parts) + cost_to_fit(part, outline_, {draft.at, rows});
        for (std::size_t column = 0; part.is_header() && column < outline_.lines()[draft.at].tokens; ++column) {
            const std::int64_t value = outline_.number_at(draft.at, column).value_or(-1);
            for (const std::int64_t offset : {0, -1}) {
                if (value + offset < 0) continue;
                draft.counts.push_back({{Extent::Kind::Counted, offset, {draft.layout.parts.size(), column}},
                                        static_cast<std::size_t>(value + offset)});
            }
        }
        draft.layout.parts.push_back(part);
        draft.at += rows;
        drafts_.emplace(cost, std::move(draft));
    }

    const Outline& outline_;
    std::multimap<double, Draft> drafts_;
};

}  // namespace

std::vector<Layout> infer_layouts(const Outline& input, std::span<const Outline> examples) {
    std::vector<Layout> layouts = LayoutSearch(input).run();
    for (const bool characters : {false, true}) layouts.push_back({Layout::Cases::One, {{{}, {}, characters}}});
    // A small input has many readings, so the right one may show only in a longer example.
    std::vector<const Outline*> longest;
    for (const Outline& example : examples) longest.push_back(&example);
    std::ranges::stable_sort(longest, std::greater(), [](const Outline* outline) { return outline->lines().size(); });
    for (std::size_t i = 0; i < longest.size(); i += std::max<std::size_t>(1, longest.size() / 3)) {
        for (Layout& layout : LayoutSearch(*longest[i]).run()) layouts.push_back(std::move(layout));
    }

    std::multimap<double, const Layout*> ranked;
    for (auto layout = layouts.begin(); layout != layouts.end(); ++layout) {
        if (std::find(layouts.begin(), layout, *layout) != layout) continue;
        double cost = cost_on(*layout, input);
        if (cost == cost_of_misfit) continue;
        cost += cost_of_cases(layout->cases);
        const std::span<const Part> parts = layout->parts;
        for (std::size_t i = 0; i < parts.size(); ++i) cost += cost_to_state(parts[i], parts.first(i));
        for (const Outline& example : examples) cost += cost_on(*layout, example);
        ranked.emplace(cost, &*layout);
    }
    std::vector<Layout> likeliest;
    for (const auto& [cost, layout] : ranked) likeliest.push_back(*layout);
    return likeliest;
}

}  // namespace grader::explaining
