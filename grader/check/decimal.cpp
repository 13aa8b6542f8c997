#include "grader/check/decimal.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "grader/base/text.hpp"

namespace grader {
namespace {

/// Takes a number piece by piece, keeping only the digits that can matter to a double.
class DecimalScanner {
public:
    /// False once the text cannot be a number.
    bool take(std::string_view piece) {
        return std::all_of(piece.begin(), piece.end(), [this](char c) { return take(c); });
    }

    std::optional<double> value() {
        if (!has_digits_) return std::nullopt;
        if (count_ == 0) return 0.0;
        const std::int64_t power = shift_ + (negative_exponent_ ? -exponent_ : exponent_);
        digits_[count_] = 'e';
        const char* end = std::to_chars(digits_ + count_ + 1, std::end(digits_), power).ptr;
        double magnitude = 0;
        if (std::from_chars(digits_, end, magnitude).ec != std::errc() && power > 0) return std::nullopt;
        return negative_ ? -magnitude : magnitude;
    }

private:
    enum class Part { Start, Whole, Fraction, ExponentStart, Exponent };
    static constexpr std::size_t most_digits = 40;
    static constexpr std::int64_t most_exponent = 1'000'000'000'000'000;

    bool take(char c) {
        const bool in_exponent = part_ >= Part::ExponentStart;
        if (is_digit(c)) {
            has_digits_ = true;
            if (part_ != Part::Fraction) part_ = in_exponent ? Part::Exponent : Part::Whole;
            if (in_exponent) {
                exponent_ = std::min(exponent_ * 10 + (c - '0'), most_exponent);
            } else {
                take_digit(c);
            }
        } else if ((c == '+' || c == '-') && (part_ == Part::Start || part_ == Part::ExponentStart)) {
            (in_exponent ? negative_exponent_ : negative_) = c == '-';
            part_ = in_exponent ? Part::Exponent : Part::Whole;
        } else if (c == '.' && part_ <= Part::Whole) {
            part_ = Part::Fraction;
        } else if ((c == 'e' || c == 'E') && !in_exponent && has_digits_) {
            part_ = Part::ExponentStart;
            has_digits_ = false;
        } else {
            return false;
        }
        return true;
    }

    void take_digit(char c) {
        if (part_ == Part::Fraction) --shift_;
        if (count_ == most_digits) {
            ++shift_;
        } else if (count_ > 0 || c != '0') {
            digits_[count_++] = c;
        }
    }

    Part part_ = Part::Start;
    bool has_digits_ = false;  ///< Before the exponent, or in it once it has begun.
    bool negative_ = false;
    bool negative_exponent_ = false;
    std::int64_t exponent_ = 0;
    std::int64_t shift_ = 0;  ///< The power of ten of the last digit kept.
    std::size_t count_ = 0;
    char digits_[most_digits + 24]{};
};

}  // namespace

std::optional<double> parse_decimal(std::string_view token) {
    DecimalScanner scanner;
    return scanner.take(token) ? scanner.value() : std::nullopt;
}

std::optional<double> parse_decimal(Window& text, Stretch token) {
    DecimalScanner scanner;
    for (std::string_view piece; !(piece = text.from(token)).empty(); token.begin += piece.size()) {
        if (!scanner.take(piece)) return std::nullopt;
    }
    return scanner.value();
}

}  // namespace grader
