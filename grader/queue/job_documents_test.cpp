#include "grader/queue/job_documents.hpp"

#include <gtest/gtest.h>

#include "grader/base/files.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/codec/events.hpp"

namespace grader {

TEST(EventCursor, TellsEachStepOnceAnAttemptAndTakesTheRestFromTheReport) {
    const TempDir folder;
    Store store(folder.path() / "store");
    const WorkerInfo worker{"w", "w", {"c"}};
    const std::string id = store.enqueue({{"sum", {"a.c", {{"a.c", "x"}}}}, "c"}).id;
    std::string told;
    EventCursor cursor(id, [&](const JobEvent& event) { told += event.name + " "; });
    const auto news = [&] {
        const bool ended = cursor.advance(store).has_value();
        return std::exchange(told, "") + (ended ? "end" : "");
    };
    const Report report{.judged_at = utc_timestamp(),
                        .tests = {{.verdict = Verdict::AC}, {.verdict = Verdict::WA}, {}}};
    const JobEvent steps[] = {event_of({Progress::Kind::Compiled}),
                              event_of({Progress::Kind::Tested, 1, 3, nullptr, report.tests.data()})};

    EXPECT_EQ(news(), "status ");
    EXPECT_EQ(news(), "");
    Lease lease = store.claim(worker).value().lease;
    store.add_events(lease, steps);
    store.add_events(lease, steps);
    EXPECT_EQ(news(), "status compile test ");

    store.release(lease);
    lease = store.claim(worker).value().lease;
    store.add_events(lease, steps);
    EXPECT_EQ(news(), "status compile test ");
    store.finish(lease, report);
    EXPECT_EQ(news(), "test done end");
}

}  // namespace grader
