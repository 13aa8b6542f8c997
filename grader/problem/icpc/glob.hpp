#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader {

/// A pattern with * (which does not cross '/') and {a, b}.
class Glob {
public:
    /// Throws InputError, naming `where`, if the braces do not pair or give over 1024 alternatives.
    Glob(std::string_view pattern, std::string_view where);

    /// True also for all that lies in a folder that matches.
    [[nodiscard]] bool matches(std::string_view path) const;

private:
    std::vector<std::string> alternatives_;
};

}  // namespace grader
