#include "grader/sandbox/run.hpp"

#include <csignal>
#include <cstring>

namespace grader {
namespace {

std::string_view signal_meaning(int signal) {
    switch (signal) {
        case SIGSEGV:
            return "segmentation fault: an index out of range, a null pointer or too deep a recursion";
        case SIGABRT:
            return "aborted: a failed assertion, an uncaught exception or a damaged heap";
        case SIGFPE:
            return "arithmetic fault: an integer division or remainder by zero";
        case SIGILL:
        case SIGTRAP:
            return "illegal instruction: undefined behaviour, such as a function that returns no value";
        case SIGBUS:
            return "bus error: an invalid memory access";
        case SIGPIPE:
            return "it wrote to a pipe that nobody reads";
        case SIGSYS:
            return "a system call for another architecture";
        default:
            return "";
    }
}

std::string describe_termination(const RunResult& result) {
    if (result.signal == 0) return "exited with code " + std::to_string(result.exit_code);
    const char* name = sigabbrev_np(result.signal);
    const std::string_view meaning = signal_meaning(result.signal);
    return "was killed by " +
           (name == nullptr ? "signal " + std::to_string(result.signal) : "SIG" + std::string(name)) +
           (meaning.empty() ? "" : " (" + std::string(meaning) + ")");
}

}  // namespace

std::string_view to_string(Isolation isolation) {
    return isolation == Isolation::Namespaces ? "namespaces" : isolation == Isolation::Landlock ? "landlock" : "none";
}

std::string_view to_string(Accounting accounting) {
    return accounting == Accounting::Cgroup2 ? "cgroup2" : accounting == Accounting::Cgroup1 ? "cgroup1" : "process";
}

std::string describe_ending(const RunResult& result, const RunLimits& limits) {
    switch (result.exceeded) {
        case Limit::Cpu:
            return "went over the CPU time limit of " + format_duration(limits.cpu);
        case Limit::Wall:
            return "reached the wall-clock limit of " + format_duration(limits.wall) + " after only " +
                   format_duration(result.cpu) + " of CPU time: it was sleeping, stopped or waiting";
        case Limit::Memory:
            return "went over the memory limit of " + format_size(limits.memory);
        case Limit::Output:
            return "went over the output limit of " + format_size(limits.output);
        case Limit::None:
            break;
    }
    if (result.cancelled) return "was stopped";
    std::string text = describe_termination(result);
    if (!result.denied_call.empty()) text += "; the sandbox had denied its system call " + result.denied_call;
    if (result.task_limit_reached) {
        text += "; it had reached the limit of " + std::to_string(limits.tasks) + " processes and threads";
    }
    return text;
}

}  // namespace grader
