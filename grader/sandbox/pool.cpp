#include "grader/sandbox/pool.hpp"

#include "grader/base/files.hpp"
#include "grader/base/host.hpp"
#include "grader/base/log.hpp"
#include "grader/base/text.hpp"
#include "grader/sandbox/box.hpp"
#include "grader/sandbox/helper_process.hpp"
#include "grader/sandbox/host_support.hpp"

namespace grader {

Pool::Pool(unsigned slots, std::optional<Isolation> isolation)
    : scheduler_(std::max(slots, 1U)), kept_boxes_(*this, std::size_t{8} * std::max(slots, 1U)) {
    std::vector<std::string> remedies;
    for (const Isolation level :
         isolation ? std::vector{*isolation} : std::vector{Isolation::Namespaces, Isolation::Landlock}) {
        const std::optional<std::string> failure = try_level(level, std::max(slots, 1U));
        if (!failure) return;
        passed_over_.push_back(std::string(to_string(level)) + ": " + *failure);
        if (level != Isolation::None) remedies.push_back(remedy_for(level));
    }
    remedies.emplace_back("for programs that you trust, pass --isolation none");
    throw Error("sandbox_unavailable", "cannot confine programs here (" + join(passed_over_, "; ") + "). To mend it, " +
                                           join(remedies, ", or "));
}

Pool::~Pool() = default;

std::optional<std::string> Pool::try_level(Isolation isolation, unsigned slots) {
    protocol::Setup setup{isolation,
                          find_cgroup_home(),
                          temp_directory(),
                          landlock_version(),
                          try_read_file("/sys/devices/system/cpu/smt/active") == "1\n",
                          libexec_directory() / "grader-fork-server.so"};
    if (isolation == Isolation::Landlock && setup.landlock_version == 0) return "this kernel offers no Landlock";
    while (true) {
        helpers_.clear();
        while (helpers_.size() < slots) helpers_.push_back(std::make_unique<HelperProcess>(setup));
        isolation_ = isolation;
        accounting_ = setup.cgroups.accounting;
        try {
            // Namespaces are all set up when a box opens; the other levels do part of it for each run.
            Box probe(*this, {});
            if (isolation != Isolation::Namespaces) probe.run({.argv = {"/bin/true"}}, {});
            return std::nullopt;
        } catch (const Error& error) {
            log::debug(std::string(to_string(isolation)) + " with " + std::string(to_string(accounting_)) +
                       " accounting does not work: " + error.what());
            if (accounting_ == Accounting::Process) return error.what();
            setup.cgroups = {};
        }
    }
}

Fd Pool::request_box(const View& view) {
    return helpers_[next_helper_++ % helpers_.size()]->request_box(view);
}

}  // namespace grader
