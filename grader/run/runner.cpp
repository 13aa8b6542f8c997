#include "grader/run/runner.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"

namespace grader {

RunLimits run_limits(const Limits& limits) {
    return {.cpu = limits.cpu, .wall = limits.wall(), .memory = limits.memory, .output = limits.output};
}

Runner::Runner(Pool& pool, std::shared_ptr<const Program> program, std::uint64_t scratch_bytes,
               const std::optional<RunLimits>& limits)
    : pool_(pool), program_(std::move(program)), scratch_bytes_(scratch_bytes) {
    for (const SourceFile& file : program_->working_files) scratch_bytes_ += file.content.size() + 4 * KiB;
    if (!limits || !lease_kept_box(*limits)) open_box();
    reset_folder({});
}

void Runner::open_box() {
    View view = program_->view();
    view.scratch_bytes = scratch_bytes_ + input_room_;
    box_.reset();
    box_ = pool_.kept_boxes().lease(view, "");
}

bool Runner::lease_kept_box(const RunLimits& limits) {
    if (program_->fork_server.empty()) return false;
    const fs::path sources = program_->files->path() / "source";
    const std::string& main = program_->values.at("main").at(0);
    if (has_text(main, "/") || std::distance(fs::directory_iterator(sources), {}) != 1) return false;

    // The script's name is part of it, since a fork can read the command line of its server.
    std::string purpose =
        fmt::format("{} {} {} {} {}", limits.memory, limits.stack, limits.output, limits.tasks, program_->fork_server);
    for (const Words& words : {program_->run, program_->environment}) purpose += '\0' + join(words, "\n");
    for (const auto& [name, words] : program_->values) purpose += '\0' + join(words, "\n");
    View view = program_->view();
    view.shares.at(0).folder.clear();
    view.scratch_bytes = scratch_bytes_;
    box_ = pool_.kept_boxes().lease(view, purpose);
    box_->replace_share({"built", "source"},
                        {{fs::path("source") / main, read_start(open_file(sources / main, O_RDONLY).get())}});
    return true;
}

bool Runner::has_own_files() const {
    return !program_->working_files.empty() || !program_->linked_files.empty() || program_->links_devices ||
           !program_->folder.input_file.empty();
}

bool Runner::can_start_next() const {
    return !has_own_files() && program_->folder.output_file.empty();
}

Command Runner::command(const std::vector<std::string>& args, const Limits& limits) const {
    RunLimits all = run_limits(limits);
    all.overtime = overtime_;
    return command(args, all);
}

Command Runner::command(const std::vector<std::string>& args, const RunLimits& limits) const {
    Command command = program_->command(*box_, limits);
    command.argv.insert(command.argv.end(), args.begin(), args.end());
    if (!args.empty()) command.fork_server.clear();
    command.directory = directory_;
    return command;
}

void Runner::reset_folder(const std::vector<SourceFile>& files) {
    const FolderRules& rules = program_->folder;
    const fs::path built = box_->path_of("program") / "built";
    box_->clear();
    // A program that may not write starts elsewhere, and keeps the scratch folder as its runtime's TMPDIR.
    const fs::path folder = rules.writable ? "" : "work";
    directory_ = rules.writable ? "" : files.empty() && !has_own_files() ? built : box_->scratch_path() / folder;
    if (files.empty() && !has_own_files()) return;

    if (!rules.input_file.empty() && &files != &test_files_) test_files_ = files;
    for (const auto* list : {&program_->working_files, &files}) {
        for (const auto& [path, content] : *list) {
            if (path != rules.output_file)
                box_->put(folder / path, content, is_native_executable(content) || content.starts_with("#!"));
        }
    }
    for (const std::string& name : program_->linked_files) box_->put_link(folder / name, built / name);
    if (program_->links_devices) box_->put_link(folder / "dev", "/dev");
    if (!rules.writable) box_->make_read_only(folder);
}

int Runner::stage_input(int input) {
    if (program_->folder.input_file.empty() || input < 0) return input;
    if (size_of(input) > input_room_) {
        input_room_ = size_of(input) + 4 * KiB;
        open_box();
        reset_folder(test_files_);
    }
    box_->put_copy(program_->folder.input_file, input);
    return -1;
}

Runner::Output Runner::run(int input, const std::vector<std::string>& args, const Limits& limits,
                           const std::stop_token& stop) {
    throw_if_stopped(stop);
    return finish(start(input, args, limits), stop);
}

Fd Runner::start(int input, const std::vector<std::string>& args, const Limits& limits) {
    const int standard_input = stage_input(input);
    Fd output = make_memory_file();
    Command call = command(args, limits);
    call.input = standard_input;
    call.output = output.get();
    box_->start(call);
    return output;
}

Fd Runner::start_next(int input, const std::vector<std::string>& args, const Limits& limits) {
    Fd output = make_memory_file();
    Command call = command(args, limits);
    call.input = input;
    call.output = output.get();
    if (!directory_.empty()) call.directory = box_->path_of("program") / "built";
    box_->start_next(call);
    return output;
}

Runner::Output Runner::finish(Fd printed, const std::stop_token& stop) {
    return collect(box_->finish(stop), std::move(printed));
}

Runner::Output Runner::collect(RunResult result, Fd printed) {
    if (program_->folder.output_file.empty()) return {std::move(result), std::move(printed)};
    const Fd written = box_->open(program_->folder.output_file);
    return {std::move(result), written ? sealed_copy(written.get()) : sealed_file(""), !written};
}

}  // namespace grader
