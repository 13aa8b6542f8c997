#pragma once

#include <string_view>

namespace grader {

/// Of a JVM class file: 2 if it has the classic main method, 1 for the forms that newer Java also starts, 0 for none.
int main_method_rank(std::string_view class_file);

}  // namespace grader
