#include "grader/check/validation.hpp"

#include "grader/base/text.hpp"
#include "grader/check/test_runner.hpp"

namespace grader {

InputValidation::InputValidation(Pool& pool, const Problem& problem,
                                 const std::vector<std::shared_ptr<const Program>>& programs)
    : problem_(problem) {
    const std::uint64_t room = room_for_test_files(problem) + View().scratch_bytes;
    for (const auto& program : programs) {
        validators_.push_back(program ? std::make_unique<Runner>(pool, program, room) : nullptr);
    }
}

InputValidation::~InputValidation() = default;

std::optional<std::string> InputValidation::objection(const TestCase& test, int input, const std::stop_token& stop) {
    for (std::size_t index = 0; index < validators_.size(); ++index) {
        if (!validators_[index]) continue;
        const PackageProgram& package = problem_.validators.at(index);
        Runner& validator = *validators_[index];
        const Fd given = sealed_copy(input);
        Command call = validator.command(
            index < test.validator_args.size() ? test.validator_args[index] : std::vector<std::string>(),
            problem_.checker_limits);
        call.input = given.get();
        validator.reset_folder(test.files);
        const RunResult result = validator.box().run(call, stop);

        const bool exited = result.signal == 0 && result.exceeded == Limit::None;
        const bool kattis = package.protocol == Protocol::Kattis;
        if (exited && result.exit_code == (kattis ? 42 : 0)) continue;
        std::string what = "rejected the input";
        if (!exited) what = describe_ending(result, call.limits);
        if (exited && result.exit_code == 0) what = "exited with code 0, where 42 means a valid input";
        return with_last_words("the validator " + quote(package.source.name) + " " + what, result);
    }
    return std::nullopt;
}

}  // namespace grader
