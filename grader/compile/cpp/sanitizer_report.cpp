#include "grader/base/text.hpp"
#include "grader/compile/convention.hpp"

// Reads what UBSan, ASan, libstdc++ and assert() print.
namespace grader {
namespace {

/// Those of the first stack in the text, whose lines are like "    #3 0x401b2c (...)".
std::vector<std::uint64_t> stack_addresses(std::string_view text) {
    std::vector<std::uint64_t> addresses;
    for (const std::string_view line : split(text, '\n')) {
        const std::string_view digits = trim(line).starts_with('#') ? text_after(line, " 0x", " ") : "";
        if (const auto address = parse_integer<std::uint64_t>(digits, 16)) {
            addresses.push_back(*address);
        } else if (!addresses.empty()) {
            break;
        }
    }
    return addresses;
}

Crash read_undefined_behaviour(std::string_view what) {
    if (has_text(what, "out of bounds for type")) {
        // Deeper declarations print as "int [10][20]" or "int [*]": the first bound is the one that was passed.
        const std::string_view size = text_after(what, "[", "]");
        const std::string index(text_after(what, "index ", " "));
        if (size.empty() || !is_digit(size[0])) return crash_of_kind("index_out_of_range", what);
        return crash_of_kind("index_out_of_range",
                             "index " + index + " in an array of " + std::string(size) + " elements");
    }
    if (has_text(what, "division by zero")) return crash_of_kind("division_by_zero", "");
    if (what.starts_with("signed integer overflow: ")) return crash_of_kind("signed_overflow", text_after(what, ": "));
    if (has_text(what, "shift")) return crash_of_kind("invalid_shift", what);
    if (has_text(what, "cannot be represented")) return crash_of_kind("signed_overflow", what);
    if (has_text(what, "null pointer")) return crash_of_kind("null_pointer", what);
    if (has_text(what, "without returning a value")) return crash_of_kind("missing_return", "");
    if (has_text(what, "insufficient space")) return crash_of_kind("index_out_of_range", "");
    if (has_text(what, "not a valid value for type 'bool'")) {
        return crash_of_kind("undefined_behaviour", "a bool is read that was never set");
    }
    return crash_of_kind("undefined_behaviour", what);
}

Crash read_overrun(std::string_view report) {
    std::string name(text_after(report, "global variable '", "'"));
    for (const std::string_view line : split(report, '\n')) {
        if (has_text(line, "<== Memory access")) name = text_after(line, "'", "'");
    }
    const std::string action = has_text(report, "\nWRITE of size") ? "a write" : "a read";
    return crash_of_kind("index_out_of_range",
                         action + " outside " + (name.empty() ? "an array" : "the array " + name));
}

/// What the program said before it aborted.
std::optional<Crash> read_abort_message(std::string_view errors) {
    if (const std::string_view type = text_after(errors, "after throwing an instance of '", "'"); !type.empty()) {
        // A negative index shows as a huge unsigned one, most often this.
        const std::string what = replace_all(text_after(errors, "  what():  "), "18446744073709551615", "-1");
        const bool index = type == "std::out_of_range" && (has_text(what, "__n") || has_text(what, "__pos"));
        const std::string_view kind = index                      ? "index_out_of_range"
                                      : type == "std::bad_alloc" ? "out_of_memory"
                                                                 : "uncaught_exception";
        Crash crash = crash_of_kind(kind, std::string(type) + (what.empty() || what == type ? "" : ": " + what));
        if (index && has_text(what, "__n (which is ")) {
            const std::string size(text_after(text_after(what, ") >"), "(which is ", ")"));
            crash = crash_of_kind(
                kind, "index " + std::string(text_after(what, "(which is ", ")")) + " where the size is " + size);
        }
        crash.exception = type;
        return crash;
    }
    if (const std::string_view claim = text_after(errors, "Assertion '", "' failed"); !claim.empty()) {
        if (has_text(claim, "empty()")) return crash_of_kind("empty_container", "");
        if (has_text(claim, "size()") || has_text(claim, "_Nm")) {
            return crash_of_kind("index_out_of_range", "it is negative, or not below the container's size");
        }
        return crash_of_kind("library_misuse", "it requires " + std::string(claim));
    }
    if (const std::string_view claim = text_after(errors, "Assertion `", "' failed"); !claim.empty()) {
        return crash_of_kind("assertion_failed", claim);
    }
    return std::nullopt;
}

std::optional<Crash> read_address_error(std::string_view report, std::string_view before) {
    const std::string_view what = text_after(report, "AddressSanitizer: ");
    if (has_text(what, "buffer-overflow") || has_text(what, "buffer-underflow")) return read_overrun(report);
    if (what.starts_with("stack-overflow")) return crash_of_kind("stack_overflow", "");
    if (has_text(what, "use-after") || has_text(what, "double-free")) return crash_of_kind("use_after_free", "");
    if (what.starts_with("FPE")) return crash_of_kind("division_by_zero", "");
    if (what.starts_with("ABRT")) return read_abort_message(before).value_or(Crash());
    if (what.starts_with("SEGV") || what.starts_with("BUS") || what.starts_with("unknown-crash")) {
        return crash_of_kind(has_text(report, "points to the zero page") ? "null_pointer" : "invalid_memory_access",
                             "");
    }
    if (has_text(what, "allocation size") || has_text(what, "out of memory")) return crash_of_kind("out_of_memory", "");
    if (what.starts_with("failed to") || what.starts_with("CHECK")) return std::nullopt;
    return crash_of_kind("undefined_behaviour", what.substr(0, std::min(what.find(" on "), what.find(':'))));
}

}  // namespace

std::optional<Crash> Convention::read_crash(std::string_view errors) const {
    constexpr std::string_view undefined = ": runtime error: ";
    if (const std::size_t at = errors.rfind(undefined); at != std::string_view::npos) {
        const std::string_view report = errors.substr(errors.rfind('\n', at) + 1);
        Crash crash = read_undefined_behaviour(text_after(report, undefined));
        crash.places = places_in(text_after(report, ""));
        crash.addresses = stack_addresses(report);
        return crash;
    }
    const std::size_t at = errors.rfind("ERROR: AddressSanitizer: ");
    if (at == std::string_view::npos) return read_abort_message(errors);
    std::optional<Crash> crash = read_address_error(errors.substr(at), errors.substr(0, at));
    if (crash) crash->addresses = stack_addresses(errors.substr(at));
    return crash;
}

}  // namespace grader
