#include "grader/run/program.hpp"

#include <elf.h>
#include <fcntl.h>
#include <sys/sysinfo.h>

#include <algorithm>
#include <csignal>

#include "grader/base/text.hpp"

namespace grader {
namespace {

std::uint64_t machine_memory() {
    struct sysinfo machine {};
    sysinfo(&machine);
    return (std::uint64_t{machine.totalram} + machine.totalswap) * machine.mem_unit;
}

/// A runtime's heap leaves room under the limit for the runtime itself, so that it collects garbage before it is over.
void add_memory_sizes(const RunLimits& limits, Placeholders& values) {
    const std::uint64_t memory = std::max<std::uint64_t>(limits.memory / MiB, 16);
    const std::uint64_t reserve = std::min(44 + memory / 32, memory / 2);
    const std::uint64_t young = std::clamp<std::uint64_t>(memory / 16, 2, 64);
    // The JVM takes at most 1 GiB, and node must notice an overflow before the kernel does.
    const std::uint64_t stack = std::clamp(limits.stack != 0 ? limits.stack : limits.memory, MiB, GiB) - 512 * KiB;
    const auto set = [&](const char* name, std::uint64_t number) { values[name] = {std::to_string(number)}; };
    set("memory_mib", memory);
    set("heap_mib", memory - reserve);
    set("first_heap_mib", std::min(memory - reserve, machine_memory() / MiB / 2));
    set("last_heap_mib", memory + young);
    set("young_mib", young);
    set("nursery_mib", std::min<std::uint64_t>(young / 2, 16));
    set("stack_kib", stack / KiB);
    set("stack_bytes", stack);
}

/// The largest segment that the kernel must map to start an executable; 0 if it is none.
std::uint64_t largest_segment(const fs::path& executable) {
    const Fd file(open(executable.c_str(), O_RDONLY | O_CLOEXEC));
    const auto read_into = [&](auto& header, std::uint64_t offset) {
        return offset < max_executable_bytes &&
               read_at(file.get(), reinterpret_cast<char*>(&header), sizeof header, offset) == sizeof header;
    };
    Elf64_Ehdr elf{};
    if (!file || !read_into(elf, 0) || elf.e_ident[EI_CLASS] != ELFCLASS64) return 0;
    std::uint64_t largest = 0;
    Elf64_Phdr segment{};
    for (unsigned i = 0; i < elf.e_phnum && read_into(segment, elf.e_phoff + i * sizeof segment); ++i) {
        if (segment.p_type == PT_LOAD) largest = std::max(largest, segment.p_memsz);
    }
    return largest;
}

}  // namespace

View Program::view() const {
    return {.shares = {{"program", files->path()}}, .toolchains = {toolchain_paths.begin(), toolchain_paths.end()}};
}

Command Program::command(const Box& box, const RunLimits& limits) const {
    Placeholders all = values;
    all["built"] = {box.path_of("program") / "built"};
    all["source"] = {source_folder_in(box)};
    all["scratch"] = {box.scratch_path()};
    add_memory_sizes(limits, all);
    return {.argv = expand(run, all),
            .environment = expand(environment, all),
            .limits = limits,
            .fork_server = fork_server};
}

bool Program::ran_out_of_memory(const RunResult& result) const {
    const std::string said = "\n" + result.error_output + result.error_tail;
    if (std::ranges::any_of(out_of_memory, [&](const std::string& words) { return has_text(said, words); })) {
        return !has_text(said, "unable to create native thread");
    }
    return result.signal == SIGSEGV && largest_segment(executable()) > machine_memory();
}

}  // namespace grader
