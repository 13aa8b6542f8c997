#pragma once

#include <span>
#include <string_view>

#include "grader/store/database.hpp"

namespace grader {

/// The scripts that each take a store to the next version; the first makes version 1. None may change once released.
std::span<const std::string_view> schema_migrations();

/// Applies those that the store lacks, all or none, however many processes try at once. Throws
/// InputError("store_too_new") or InputError("store_damaged") before it changes anything.
void migrate(Database& database, std::span<const std::string_view> migrations, bool create);

}  // namespace grader
