#include "grader/client/event_stream.hpp"

#include <fmt/core.h>

#include "grader/base/text.hpp"

namespace grader {

std::string event_text(std::string_view name, std::string_view data) {
    return fmt::format("event: {}\ndata: {}\n\n", name, data);
}

void EventStreamParser::feed(std::string_view bytes) {
    for (std::size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos; bytes.remove_prefix(end + 1)) {
        line_ += bytes.substr(0, end);
        const std::string_view line = line_;
        if (line.starts_with("event:")) name_ = trim(line.substr(6));
        if (line.starts_with("data:")) listener_(name_, trim(line.substr(5)));
        line_.clear();
    }
    line_ += bytes;
}

}  // namespace grader
