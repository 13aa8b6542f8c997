#pragma once

#include <functional>
#include <string>
#include <vector>

#include "grader/http/server.hpp"

/// The receiving end of the Competitive Companion browser extension, which posts a problem's examples and limits.
namespace grader {

struct ReceivedProblem {
    std::string name;
    fs::path folder;
    std::size_t tests = 0;
    bool known = false;  ///< Its folder was there from an earlier time, and was left as it is.
    std::vector<std::string> warnings;
};

/// Writes each problem that arrives as a plain folder beneath `parent`, until `stop` asks. It replaces nothing, and
/// takes nothing from a web page. `received` is never called twice at once.
void receive_problems(http::Listener listener, const fs::path& parent,
                      const std::function<void(const ReceivedProblem&)>& received, const std::stop_token& stop);

std::string received_problems_document(const std::vector<ReceivedProblem>& problems);

}  // namespace grader
