#include "grader/codec/form.hpp"

#include <gtest/gtest.h>

#include <random>

#include "grader/codec/events.hpp"

namespace grader {
namespace {

constexpr int rounds = 200;

/// Seeded values for every kind of field. Each is often empty or absent, where a form is likeliest to lose something.
class Sampler {
public:
    explicit Sampler(int seed) : random_(seed) {}

    std::size_t below(std::size_t bound) { return random_() % bound; }
    bool flag() { return below(2) == 0; }
    double real() { return flag() ? static_cast<double>(below(200)) : static_cast<double>(below(1'000'000)) / 7 - 100; }
    Duration time() { return Duration(1000 + below(50'000'000)); }
    std::uint64_t size() { return (1 + below(8'000'000)) * KiB; }
    Verdict verdict() { return static_cast<Verdict>(below(8)); }

    std::string text() {
        static constexpr std::string_view pieces[] = {"a", "김", "\"", "\\", "\n", " ", {"\0", 1}, "null", "😀"};
        std::string text;
        for (std::size_t count = below(4); count > 0; --count) text += pieces[below(std::size(pieces))];
        return text;
    }
    std::string bytes() { return flag() ? text() : text() + "\xC7\xFF" + text(); }

    auto maybe(auto value) { return flag() ? std::optional(value) : std::nullopt; }
    auto list(const auto& make) {
        std::vector<decltype(make())> items;
        for (std::size_t count = below(3); count > 0; --count) items.push_back(make());
        return items;
    }
    std::vector<std::string> texts() {
        return list([&] { return text(); });
    }

    TestResult test() {
        const auto excerpt = [&] { return Excerpt{text(), flag()}; };
        TestResult test{.name = text(), .sample = flag()};
        if (below(4) == 0) return test;
        return {test.name,
                test.sample,
                verdict(),
                time(),
                time(),
                size(),
                text(),
                text(),
                maybe(real()),
                maybe(real()),
                maybe(FailureDetail{excerpt(), excerpt(), excerpt(), excerpt()}),
                text(),
                maybe(flag())};
    }

    Report report() {
        return {.id = text(),
                .judged_at = text(),
                .problem = {text(), text(), text()},
                .submission = {text(), text(), text()},
                .verdict = verdict(),
                .message = text(),
                .score = real(),
                .max_score = maybe(real()),
                .passed = below(9),
                .total = below(9),
                .cpu = time(),
                .memory = size(),
                .limits = {time(), size(), size()},
                .isolation = text(),
                .accounting = text(),
                .compile = maybe(CompileResult{flag(), flag(), text(), text(), time(), text()}),
                .tests = list([&] { return test(); }),
                .groups = maybe(list([&] {
                    return GroupResult{text(), verdict(), real(), maybe(real())};
                })),
                .hints = texts(),
                .warnings = texts(),
                .worker = maybe(text()),
                .batch = maybe(text()),
                .participant = maybe(text()),
                .path = maybe(text()),
                .refusal = maybe(Report::Refusal{text(), flag() ? Scope::Problem : Scope::Submission})};
    }

    LimitOverrides limits() { return {maybe(time()), maybe(size()), maybe(size())}; }

    Job job() {
        Job job{text(), {"n" + text(), {}, text(), text(), flag() ? "" : "CP1251"}, flag(), limits()};
        for (std::size_t count = 1 + below(3); count > 0; --count) job.source.files.push_back({text(), bytes()});
        if (flag()) {
            job.task = ExplainTask{.budget = maybe(time()), .seed = maybe(std::uint64_t{below(std::size_t{1} << 53)})};
        } else {
            std::tie(job.batch, job.participant, job.path) = std::tuple(text(), text(), text());
        }
        return job;
    }

    BatchManifest manifest() {
        const auto entry = [&] {
            return BatchEntry{text(),   text(), text(),
                              texts(),  text(), text(),
                              below(5), flag(), maybe(BatchEntry::Outcome{verdict(), real()})};
        };
        return {.name = text(),
                .settings = {limits(), flag(), flag(), flag(), text()},
                .has_roster = flag(),
                .participants = list([&] {
                    return Participant{text(), text(), text(), flag()};
                }),
                .entries = list(entry),
                .skipped = list([&] {
                    return SkippedFile{text(), text(), text()};
                }),
                .ignored = below(9),
                .warnings = texts()};
    }

private:
    std::mt19937_64 random_;
};

std::string complaint_about(const char* body) {
    try {
        const Json json = Json::parse(body);
        Form form = Form::reading(json);
        Job job;
        describe(form, job);
        form.refuse_others();
        return "none";
    } catch (const InputError& error) {
        return error.what();
    }
}

}  // namespace

TEST(RoundTrip, Report) {
    for (int seed = 0; seed < rounds; ++seed) {
        const Report report = Sampler(seed).report();
        const std::string text = report_to_text(report);
        const Report read = report_from_text(text);
        ASSERT_EQ(report_to_text(read), text);
        // Equal texts would not show a field that both directions leave out.
        ASSERT_EQ(std::tie(read.score, read.max_score, read.cpu, read.memory, read.limits, read.batch, read.worker),
                  std::tie(report.score, report.max_score, report.cpu, report.memory, report.limits, report.batch,
                           report.worker));
        ASSERT_EQ(read.groups.has_value(), report.groups.has_value());
        ASSERT_EQ(read.refusal.has_value(), report.refusal.has_value());
        for (std::size_t i = 0; i < report.tests.size(); ++i) {
            const auto facts = [](const TestResult& test) {
                return std::tuple(test.sample, test.verdict, test.cpu, test.wall, test.memory, test.team_message,
                                  test.hint, test.score, test.score_multiplier, test.full_feedback,
                                  test.detail.has_value());
            };
            ASSERT_EQ(facts(read.tests.at(i)), facts(report.tests[i])) << text;
        }
    }
}

TEST(RoundTrip, Job) {
    for (int seed = 0; seed < rounds; ++seed) {
        const Job job = Sampler(seed).job();
        Job read{.task = task_of(job.kind())};
        Json::parse(json_text(job)).get_to(read);
        ASSERT_EQ(read, job) << json_text(job);
    }
}

TEST(RoundTrip, Manifest) {
    for (int seed = 0; seed < rounds; ++seed) {
        const BatchRequest request{"key", seed % 2 == 0, Sampler(seed).manifest()};
        const auto read = Json::parse(json_text(request)).get<BatchRequest>();
        ASSERT_EQ(json_text(read), json_text(request));
        ASSERT_EQ(read.again, request.again);
        const auto facts = [](const BatchSettings& of) {
            return std::tie(of.limits, of.all, of.partial, of.latest, of.encoding);
        };
        ASSERT_EQ(facts(manifest_from_text(manifest_to_text(read.manifest)).settings),
                  facts(request.manifest.settings));
    }
}

TEST(RoundTrip, EventsInPiecesOfAnySize) {
    for (int seed = 0; seed < rounds; ++seed) {
        Sampler sampler(seed);
        const TestResult test = sampler.test();
        const CompileResult compile{.log = sampler.text()};
        std::string sent;
        for (const Progress& step :
             {Progress{Progress::Kind::Preparing, 1, 2}, Progress{Progress::Kind::Compiling, 0, 2},
              Progress{Progress::Kind::Compiled, 0, 0, sampler.flag() ? &compile : nullptr},
              Progress{Progress::Kind::Tested, 1, 2, nullptr, &test}}) {
            sent += event_text(event_of(step));
        }
        std::string heard;
        const EventListener listener =
            as_event_listener([&](const Progress& step) { heard += event_text(event_of(step)); });
        const auto read = event_reader(listener);
        const std::string stream = ":\n\n" + sent;
        for (std::size_t at = 0, size = 0; at < stream.size(); at += size)
            read(stream.substr(at, size = 1 + sampler.below(40)));
        ASSERT_EQ(heard, sent);
    }
}

TEST(Form, NamesTheFieldAtFault) {
    EXPECT_EQ(complaint_about("[]"), "the body must be an object");
    EXPECT_EQ(complaint_about(R"({"problem": null})"), "'problem' is missing");
    EXPECT_EQ(complaint_about(R"({"problem": "p", "name": "a", "files": [{"path": "a", "base64": ""}, {"path": 1}]})"),
              "'files[1].path' must be a string");
    EXPECT_EQ(complaint_about(R"({"problem": "p", "name": "a", "source": "", "limits": {"cpu_mss": 1}})"),
              "'limits.cpu_mss' is not a known field; did you mean 'cpu_ms'?");
    EXPECT_EQ(complaint_about(R"({"problem": "p", "name": "a", "source": "", "limits": null, "all": null})"), "none");
}

TEST(Form, ADamagedReportIsTheHostsFault) {
    for (const char* text : {"", "{}", R"({"id": 3})"}) {
        try {
            report_from_text(text);
            FAIL() << text;
        } catch (const Error& error) {
            EXPECT_EQ(std::pair(error.code(), error.scope()), std::pair(std::string("bad_report"), Scope::Host));
        }
    }
}

}  // namespace grader
