#pragma once

#include "grader/model/job.hpp"
#include "grader/model/progress.hpp"

namespace grader {

JobEvent event_of(const Progress& progress);

/// The inverse: passes on those events that are steps of a judgement. Empty if `listener` is.
EventListener as_event_listener(const ProgressListener& listener);

/// As a server-sent event.
std::string event_text(const JobEvent& event);

/// Reads a stream of such texts, which `listener` must outlive, in pieces of any size.
std::function<void(std::string_view)> event_reader(const EventListener& listener);

}  // namespace grader
