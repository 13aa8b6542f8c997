#include "grader/store/postgres_url.hpp"

#include <algorithm>
#include <memory>

#include "grader/base/error.hpp"
#include "grader/base/text.hpp"
#include "grader/store/libpq.hpp"

namespace grader::sql {

PostgresAddress parse_postgres_url(const std::string& url) {
    const auto malformed = [] {
        return InputError("bad_store",
                          "the store's URL is not of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE; in a "
                          "password, write @ as %40, / as %2F, ? as %3F, & as %26 and % as %25");
    };
    const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> parsed(
        LIBPQ(PQconninfoParse)(url.c_str(), nullptr), LIBPQ(PQconninfoFree));
    if (!parsed) throw malformed();
    PostgresAddress address;
    for (const PQconninfoOption* option = parsed.get(); option->keyword != nullptr; ++option) {
        if (option->val != nullptr) address.options[option->keyword] = option->val;
    }
    const auto part = [&](const char* keyword) {
        const auto found = address.options.find(keyword);
        return found == address.options.end() ? std::string() : found->second;
    };

    // An unescaped character in a password moves the rest of it into a part that messages show.
    const std::string user = part("user");
    const std::string host = part("host");
    const std::string port = part("port");
    const std::string database = part("dbname");
    const bool numeric_port = std::all_of(port.begin(), port.end(), [](char c) { return is_digit(c) || c == ','; });
    if (!numeric_port || (host + database).find('@') != std::string::npos ||
        (user + host + database).find('=') != std::string::npos) {
        throw malformed();
    }
    address.name =
        "postgresql://" + user + (user.empty() ? "" : "@") + host + (port.empty() ? "" : ":") + port + "/" + database;
    return address;
}

}  // namespace grader::sql
