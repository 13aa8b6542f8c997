#include "grader/compile/runner.hpp"

namespace grader {
namespace {

View view_with_scratch(const Program& program, std::uint64_t scratch_bytes) {
    View view = program.view();
    view.scratch_bytes = scratch_bytes;
    return view;
}

}  // namespace

RunLimits run_limits(const Limits& limits) {
    return {.cpu = limits.cpu, .wall = limits.wall(), .memory = limits.memory, .output = limits.output};
}

Runner::Runner(Pool& pool, std::shared_ptr<const Program> program, std::uint64_t scratch_bytes)
    : program_(std::move(program)), box_(pool, view_with_scratch(*program_, scratch_bytes)) {}

Command Runner::command(const std::vector<std::string>& args, const Limits& limits) const {
    Command command = program_->command(box_, run_limits(limits));
    command.argv.insert(command.argv.end(), args.begin(), args.end());
    return command;
}

Command Runner::command_between(int input, int output, const std::vector<std::string>& args,
                                const Limits& limits) const {
    Command call = command(args, limits);
    call.input = input;
    call.output = output;
    return call;
}

void Runner::furnish(const std::vector<SourceFile>& files) {
    box_.clear();
    for (const SourceFile& file : files) box_.put(file.path, file.content);
}

Runner::Output Runner::run(int input, const std::vector<std::string>& args, const Limits& limits,
                           const std::stop_token& stop) {
    throw_if_stopped(stop);
    Fd output = start(input, args, limits);
    return {box_.finish(stop), std::move(output)};
}

Fd Runner::start(int input, const std::vector<std::string>& args, const Limits& limits) {
    Fd output = make_memory_file();
    box_.start(command_between(input, output.get(), args, limits));
    return output;
}

Fd Runner::start_next(int input, const std::vector<std::string>& args, const Limits& limits) {
    Fd output = make_memory_file();
    box_.start_next(command_between(input, output.get(), args, limits));
    return output;
}

}  // namespace grader
