#pragma once

#include <string>

#include "grader/compile/layout.hpp"

namespace grader {

/// The class to start, with its package, among the class files under `folder`; empty if none has a main method.
std::string find_main_class(const fs::path& folder, const Layout& layout);

}  // namespace grader
