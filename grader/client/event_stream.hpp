#pragma once

#include <functional>
#include <string>
#include <string_view>

/// Server-sent events as the daemon writes them: a name and one line of data.
namespace grader {

std::string event_text(std::string_view name, std::string_view data);

class EventStreamParser {
public:
    using Listener = std::function<void(std::string_view name, std::string_view data)>;

    explicit EventStreamParser(Listener listener) : listener_(std::move(listener)) {}

    /// Takes the stream in pieces of any size.
    void feed(std::string_view bytes);

private:
    Listener listener_;
    std::string line_;
    std::string name_;
};

}  // namespace grader
