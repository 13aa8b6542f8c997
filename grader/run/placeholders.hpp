#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

using Words = std::vector<std::string>;

/// By name, without the braces.
using Placeholders = std::map<std::string, Words, std::less<>>;

/// A word that is just a placeholder becomes all its words; inside a word they are joined by spaces. What is put in is
/// not searched again, and a placeholder without a value stays as it is.
Words expand(const Words& pattern, const Placeholders& values);

/// `placeholder` has its braces.
bool uses_placeholder(const Words& pattern, std::string_view placeholder);

/// The first {name} in a word that no command knows.
std::optional<std::string> unknown_placeholder(std::string_view word);

}  // namespace grader
