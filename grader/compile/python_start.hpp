#pragma once

#include "grader/compile/layout.hpp"

namespace grader {

/// Whether a Python source may notice if the `site` module, a third of the interpreter's start-up, is left out: that
/// takes away installed packages and builtins such as exit(). Errs towards true.
bool may_need_site(const Layout& layout);

}  // namespace grader
