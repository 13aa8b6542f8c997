#pragma once

#include <libpq-fe.h>

#include "grader/base/library.hpp"

/// A function of PostgreSQL's client library, as in LIBPQ(PQclear)(result).
#define LIBPQ(function) GRADER_LOAD("libpq.so.5", "libpq5", function)
