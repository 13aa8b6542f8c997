#pragma once

#include <functional>
#include <stop_token>

#include "grader/model/source.hpp"

namespace grader {

/// Calls `work` with what `read` gives, now and after each change, until it throws Interrupted on `stop`. With
/// `separated`, a rule is printed between the calls.
[[noreturn]] void watch_source(const fs::path& file, const std::function<Source()>& read,
                               const std::function<void(const Source&)>& work, bool separated,
                               const std::stop_token& stop);

}  // namespace grader
