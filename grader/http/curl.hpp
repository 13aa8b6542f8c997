#pragma once

#include <curl/curl.h>

#include "grader/base/library.hpp"

/// A function of libcurl, as in LIBCURL(curl_easy_init)().
#define LIBCURL(function) GRADER_LOAD("libcurl.so.4", "libcurl4", function)
