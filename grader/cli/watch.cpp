// It polls, because Windows and network drives send no notice of a change.
#include "grader/cli/watch.hpp"

#include "grader/base/log.hpp"
#include "grader/base/pause.hpp"
#include "grader/cli/terminal.hpp"

namespace grader {
namespace {

/// An editor may empty or remove the file while it saves, so a version counts once it is read twice running.
Source next_version(const std::function<Source()>& read, const Source& last, const std::stop_token& stop) {
    for (Source seen = last;;) {
        if (!pause_for(std::chrono::milliseconds(seen == last ? 100 : 20), stop)) throw Interrupted();
        try {
            Source now = read();
            if (now != last && now == seen) return now;
            seen = std::move(now);
        } catch (const InputError&) {
            seen = last;
        }
    }
}

}  // namespace

void watch_source(const fs::path& file, const std::function<Source()>& read,
                  const std::function<void(const Source&)>& work, bool separated, const std::stop_token& stop) {
    Source source;
    try {
        work(source = read());
    } catch (const InputError& error) {
        // The file may have been made a moment ago, to be written while it is watched.
        if (error.code() != "empty_source") throw;
        log::warn(error.what());
    }
    while (true) {
        StatusLine status;
        status.show("Waiting for " + file.string() + " to be saved; Ctrl-C ends");
        source = next_version(read, source, stop);
        status.clear();
        if (separated) print("\n" + output_style().dim(std::string(40, '-')) + "\n");
        try {
            work(source);
        } catch (const InputError& error) {
            log::error(error.what());
        }
    }
}

}  // namespace grader
