#include "grader/compile/job.hpp"

namespace grader {

Outcome compile_into(const CompileJob& job, const fs::path& target) {
    return job.workshop().build(job.layout, job.toolchain.linker_flags, target);
}

}  // namespace grader
