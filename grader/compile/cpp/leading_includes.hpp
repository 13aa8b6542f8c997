#pragma once

#include <string>
#include <vector>

#include "grader/compile/layout.hpp"

namespace grader {

/// The #include lines that start a C++ file, with the macros among them. Reading `directives` and then `rest` means
/// exactly what reading the file means.
struct LeadingIncludes {
    Words directives;                ///< In one spelling, so that sources which differ only in style share them.
    std::vector<std::size_t> lines;  ///< Where each stood, from 1.
    std::string rest;                ///< The file with those lines emptied.
    bool whole_library = false;      ///< bits/stdc++.h is among them.
    bool testlib = false;
    bool own_macros = false;  ///< A macro among them could rewrite the library's code.
};

/// Of the layout's main file. No directives if nothing there is worth precompiling.
LeadingIncludes leading_includes_of(const Layout& layout);

/// Whether a source might change what the library's templates do, by adding to its namespace, specialising a template
/// or using a pragma. If so, none may be instantiated ahead of it. Errs towards true.
bool may_alter_library(const Layout& layout);

}  // namespace grader
