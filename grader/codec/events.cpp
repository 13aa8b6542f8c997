#include "grader/codec/events.hpp"

#include "grader/base/text.hpp"
#include "grader/codec/form.hpp"

namespace grader {

JobEvent event_of(const Progress& progress) {
    switch (progress.kind) {
        case Progress::Kind::Preparing:
            return {"preparing", json_text({{"done", progress.done}, {"total", progress.total}})};
        case Progress::Kind::Compiling:
            return {"compiling", json_text({{"total", progress.total}})};
        case Progress::Kind::Compiled:
            return {"compile", json_text(progress.compile == nullptr ? Json() : Json(*progress.compile))};
        case Progress::Kind::Tested:
            break;
    }
    Json data = *progress.test;
    data.update({{"number", progress.done}, {"total", progress.total}});
    return {"test", json_text(data)};
}

EventListener as_event_listener(const ProgressListener& listener) {
    if (!listener) return {};
    return [listener](const JobEvent& event) {
        const Json data = Json::parse(event.data);
        if (event.name == "preparing") {
            listener({Progress::Kind::Preparing, data.at("done"), data.at("total")});
        } else if (event.name == "compiling") {
            listener({Progress::Kind::Compiling, 0, data.at("total")});
        } else if (event.name == "compile") {
            const auto compile = data.is_null() ? CompileResult() : data.get<CompileResult>();
            listener({.kind = Progress::Kind::Compiled, .compile = data.is_null() ? nullptr : &compile});
        } else if (event.name == "test") {
            const auto test = data.get<TestResult>();
            listener({Progress::Kind::Tested, data.at("number"), data.at("total"), nullptr, &test});
        }
    };
}

std::string event_text(const JobEvent& event) {
    return "event: " + event.name + "\ndata: " + event.data + "\n\n";
}

std::function<void(std::string_view)> event_reader(const EventListener& listener) {
    return [&listener, line = std::string(), name = std::string()](std::string_view bytes) mutable {
        for (std::size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos; bytes.remove_prefix(end + 1)) {
            const std::string whole = std::exchange(line, "").append(bytes.substr(0, end));
            if (whole.starts_with("event:")) name = trim(whole.substr(6));
            if (whole.starts_with("data:")) listener({name, std::string(trim(whole.substr(5)))});
        }
        line += bytes;
    };
}

}  // namespace grader
