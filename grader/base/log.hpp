#pragma once

#include <string_view>

/// Logs go to stderr, a line each, with control characters escaped.
namespace grader::log {

enum class Level { Debug, Info, Warning };

/// The default is warnings, without timestamps.
void configure(Level least, bool timestamps);

void debug(std::string_view message);
void info(std::string_view message);
void warn(std::string_view message);
void error(std::string_view message);

}  // namespace grader::log
