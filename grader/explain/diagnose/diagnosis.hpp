#pragma once

#include "grader/explain/tester.hpp"

namespace grader::explaining {

/// Runs a failure again in `debugging`, a build of `source`, and reads the cause from what it says. Without that build,
/// or if it says nothing, goes by how the real run ended. A timeout gets no message.
std::optional<Diagnosis> diagnose(Engine& engine, const Harness& harness, const Source& source,
                                  const std::shared_ptr<const Program>& debugging, const Failure& failure,
                                  const std::stop_token& stop);

/// A line of a file as people see it: decoded, trimmed and shortened. Empty if there is no such line.
std::string source_line_of(const SourceFile& file, const std::string& encoding, std::size_t line);

}  // namespace grader::explaining
