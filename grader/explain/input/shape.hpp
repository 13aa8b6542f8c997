#pragma once

#include <bitset>
#include <span>

#include "grader/explain/input/layout.hpp"

namespace grader::explaining {

/// What held for a field in all the inputs seen. A field is a column of a narrow table, or all of any other.
struct Field {
    std::size_t cells = 0;
    Cell least = first_word;  ///< Of its integers.
    Cell most = -first_word;
    std::bitset<256> characters;
    std::vector<Cell> alphabet;  ///< The same characters, plainest first.

    bool ascending = true;  ///< These three hold within each case.
    bool distinct = true;
    bool permutation = true;
    bool below_next = true;  ///< These four compare it with the next column: at most that, at least that,
    bool above_next = true;
    bool unlike_next = true;       ///< never equal to it,
    bool unique_with_next = true;  ///< and never the same pair twice.

    bool is_count = false;         ///< It announces a size, so only resizing may change it.
    std::optional<Slot> index_of;  ///< The count whose items its numbers name, as an edge names vertices.

    [[nodiscard]] bool has_integers() const { return least <= most; }

    /// Whether enough cells were seen to trust the flags above.
    [[nodiscard]] bool well_seen() const { return cells >= 5; }

    /// The number of the first item, for an index or a permutation.
    [[nodiscard]] Cell base() const { return least == 0 ? 0 : 1; }
};

/// A layout, and what the problem's inputs put in it.
class Shape {
public:
    Shape(Layout layout, std::span<const Tables> inputs);

    [[nodiscard]] const Layout& layout() const { return layout_; }
    [[nodiscard]] const Part& part(std::size_t index) const { return layout_.parts[index]; }
    [[nodiscard]] const std::vector<Field>& fields(std::size_t part) const { return fields_[part]; }

    /// The index of the field that holds a column's cells.
    [[nodiscard]] std::size_t field_index(Slot slot) const {
        return std::min(slot.column, fields_[slot.part].size() - 1);
    }
    [[nodiscard]] const Field& field(Slot slot) const { return fields_[slot.part][field_index(slot)]; }

    /// Whether some field is an index of `count`.
    [[nodiscard]] bool is_indexed(Slot count) const;

    /// The first of two neighbouring columns that are indexes of one count, if the part is such a list of edges.
    [[nodiscard]] std::optional<std::size_t> edge_column(std::size_t part) const;

    /// Whether an input keeps to all that was seen: what stands in for a validator where there is none.
    [[nodiscard]] bool admits(const Tables& tables) const;

    /// Whether a text has an empty line where the inputs seen had only words. Many validators let that pass by
    /// oversight.
    [[nodiscard]] bool empties_a_word(std::string_view text) const;

private:
    void find_indexes(std::span<const Tables> inputs);

    Layout layout_;
    std::vector<std::vector<Field>> fields_;
    bool has_only_words_ = false;
};

/// Orders characters from the plainest: blanks such as '.' and '0', then letters, digits and the rest.
int plainness(unsigned char character);

/// The order in which inputs shrink: shorter, or as long with more empty cells ('.'), or else plainer.
bool simpler_input(std::string_view left, std::string_view right);

}  // namespace grader::explaining
