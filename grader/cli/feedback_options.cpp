#include "grader/cli/feedback_options.hpp"

#include "grader/base/files.hpp"
#include "grader/batch/feedback.hpp"

namespace grader {

void FeedbackOptions::declare(Arguments& arguments) {
    arguments.option("--feedback", "DIR", target, "Write a text file for each participant there, or into FILE.zip");
    arguments.flag("--hide-secret", hide_secret, "Leave the secret tests' names and data out of the feedback");
}

void FeedbackOptions::check() const {
    if (!wanted() && hide_secret) throw InputError("usage", "--hide-secret goes with --feedback");
    if (!wanted()) return;
    try {
        if (!is_feedback_zip(target)) make_directories(target);
        const AtomicFile trial(is_feedback_zip(target) ? fs::path(target) : fs::path(target) / "trial");
    } catch (const Error& error) {
        throw InputError("unwritable_output", error.what());
    }
}

void FeedbackOptions::write(const Gradebook& book) const {
    if (wanted()) write_feedback(book, hide_secret ? Audience::Participant : Audience::Operator, target);
}

}  // namespace grader
