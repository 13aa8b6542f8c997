#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/instant.hpp"

namespace grader::intake {

/// What a course platform's download says of one file.
struct HandIn {
    enum class Kind {
        File,
        TypedText,  ///< What was typed into the platform's page, or a link.
        Record,     ///< The platform's own, such as a receipt.
    };

    std::string id;    ///< The platform's, of the person or group.
    std::string name;  ///< Of the same.
    Kind kind = Kind::File;
    std::size_t level = 0;    ///< The index of the name in the path that tells all this.
    std::string own_name;     ///< What is left of that name: the file's own, or nothing for a folder.
    std::string attempt;      ///< Tells one person's uploads apart, where their files lie side by side.
    std::string title;        ///< Of the assignment.
    std::uint64_t order = 0;  ///< Rises with time.
    std::optional<Instant> time;
    bool time_is_local = true;  ///< It was written without a zone, and is read as if that were UTC.
    bool late = false;
};

}  // namespace grader::intake
