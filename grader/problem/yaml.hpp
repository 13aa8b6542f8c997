#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/base/units.hpp"

namespace grader {

/// Nothing if `key` is among the space-separated `known`; else a message that suggests the nearest.
std::optional<std::string> key_fault(const std::string& key, std::string_view known);

/// "FEATURE is not supported", with the remedy if there is one.
std::string not_supported(std::string_view feature, std::string_view remedy);

/// A YAML value that knows where it was written. Scalars stay text until they are asked for as something else, and
/// asking for the wrong kind throws InputError("bad_problem") with the file and line.
class Yaml {
public:
    /// `file` is the name for messages. Aliases are expanded, within a bound.
    static Yaml parse(const std::string& text, const std::string& file);

    /// False if absent or null.
    explicit operator bool() const { return kind_ != Kind::Null; }
    [[nodiscard]] bool is_scalar() const { return kind_ == Kind::Scalar; }
    [[nodiscard]] bool is_list() const { return kind_ == Kind::List; }
    [[nodiscard]] bool is_map() const { return kind_ == Kind::Map; }

    /// Its key in the map that holds it.
    [[nodiscard]] const std::string& key() const { return key_; }

    /// A map's values in the order written; none for null.
    [[nodiscard]] const std::vector<Yaml>& entries() const;
    const Yaml& operator[](std::string_view key) const;

    /// A list's items; a scalar counts as a list of one, and null as an empty list.
    [[nodiscard]] std::vector<Yaml> items() const;

    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] std::string text_or(const std::string& fallback) const { return *this ? text() : fallback; }
    [[nodiscard]] double number(double least, double most) const;
    [[nodiscard]] double number_or(double fallback, double least, double most) const {
        return *this ? number(least, most) : fallback;
    }
    [[nodiscard]] bool flag_or(bool fallback) const;
    /// A list's items, or a scalar split at white space.
    [[nodiscard]] std::vector<std::string> words() const;
    /// As parse_duration and parse_size.
    [[nodiscard]] Duration duration() const;
    [[nodiscard]] std::uint64_t size() const;

    /// For keys that are not among the space-separated `known`.
    void warn_of_unknown_keys(std::string_view known, std::vector<std::string>& warnings) const;
    void refuse_unknown_keys(std::string_view known) const;

    /// "FILE:LINE: cause".
    [[nodiscard]] std::string located(std::string_view cause) const;
    [[noreturn]] void fail(std::string_view cause) const;
    /// Throws InputError("unsupported_problem").
    [[noreturn]] void unsupported(std::string_view feature, std::string_view remedy = "") const;

private:
    enum class Kind { Null, Scalar, List, Map };
    class Builder;

    [[noreturn]] void expected(std::string_view kind) const;

    Kind kind_ = Kind::Null;
    int line_ = 0;
    std::shared_ptr<const std::string> file_;
    std::string key_;
    std::string text_;
    std::vector<Yaml> children_;
};

}  // namespace grader
