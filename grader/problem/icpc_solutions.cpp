#include "grader/problem/icpc.hpp"
#include "grader/problem/solutions.hpp"

namespace grader {

void read_icpc_solutions(Package& package, const std::string& folder, const IcpcConfig& /*config*/, Problem& problem) {
    add_solution_folders(package, folder, problem);
}

}  // namespace grader
