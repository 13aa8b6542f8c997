#pragma once

#include <map>
#include <string>

namespace grader::sql {

struct PostgresAddress {
    std::map<std::string, std::string> options;  ///< By libpq's keywords; the password is among them.
    std::string name;                            ///< The URL's user, host, port and database, and nothing else.
};

/// Throws InputError("bad_store"), which repeats no part of the URL: in a malformed one, any part may be a password.
PostgresAddress parse_postgres_url(const std::string& url);

}  // namespace grader::sql
