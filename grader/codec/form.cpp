#include "grader/codec/form.hpp"

#include <fmt/core.h>

#include <cmath>

#include "grader/base/text.hpp"
#include "grader/codec/base64.hpp"

namespace grader {

std::string Form::name() const {
    const std::string outer = parent_ == nullptr ? "" : parent_->name();
    if (parent_ != nullptr && key_.empty()) return fmt::format("{}[{}]", outer, parent_->index_);
    return outer + (outer.empty() ? "" : ".") + std::string(key_);
}

void Form::refuse(std::string_view reason) const {
    throw InputError("bad_field", fmt::format("{} {}", parent_ == nullptr ? "the body" : quote(name()), reason));
}

void Form::require(bool (Json::*is_right)() const noexcept, std::string_view reason) const {
    if (!given()) refuse("is missing");
    if (!(json_->*is_right)()) refuse(reason);
}

Form Form::at(const char* key) {
    if (!reads()) {
        Json* member = &(*target_)[key];
        return {member, member, exact_, this, key};
    }
    require(&Json::is_object, "must be an object");
    if (std::ranges::count(asked_, key) == 0) asked_.emplace_back(key);
    const auto found = json_->find(key);
    return {found == json_->end() ? nullptr : &*found, nullptr, exact_, this, key};
}

void Form::refuse_others() const {
    if (!reads()) return;
    for (auto member = json_->begin(); member != json_->end(); ++member) {
        if (std::ranges::count(asked_, member.key()) > 0) continue;
        const std::vector<std::string> known(asked_.begin(), asked_.end());
        const std::optional<std::string> meant = nearest(shorten(member.key(), 100), known);
        Form(nullptr, nullptr, false, this, member.key())
            .refuse("is not a known field; " +
                    (meant ? "did you mean " + quote(*meant) + "?" : "those are: " + join(known, ", ")));
    }
}

Form& Form::derived(const char* key, Json value) {
    if (!reads()) (*target_)[key] = std::move(value);
    return *this;
}

Form& Form::number(const char* key, double& value, Range range) {
    Form field = at(key);
    if (reads() && field.given() &&
        (!field.json_->is_number() || *field.json_ < range.least || *field.json_ > range.most)) {
        field.refuse(fmt::format("must be a number from {} to {}", range.least, range.most));
    }
    field.transfer(value);
    return *this;
}

Form& Form::milliseconds(const char* key, Duration& value, Range range) {
    double amount = in_milliseconds(value);
    number(key, amount, range);
    if (reads()) value = Duration(std::llround(amount * 1000));
    return *this;
}

Form& Form::kibibytes(const char* key, std::uint64_t& bytes, Range range) {
    double amount = std::floor(static_cast<double>(bytes) / KiB);
    number(key, amount, range);
    if (reads()) bytes = static_cast<std::uint64_t>(amount) * KiB;
    return *this;
}

void Form::transfer(bool& value) {
    if (!reads()) *target_ = value;
    require(&Json::is_boolean, "must be true or false");
    if (reads()) value = json_->get<bool>();
}

void Form::transfer(double& value) {
    if (reads() && exact_ && given() && json_->is_object()) {
        value = std::strtod(get<std::string>("real").c_str(), nullptr);
    } else if (reads()) {
        require(&Json::is_number, "must be a number");
        value = json_->get<double>();
    } else if (exact_) {
        *target_ = std::isfinite(value) ? Json(value) : Json{{"real", fmt::format("{}", value)}};
    } else {
        const bool whole = std::abs(value) < 1e15 && value == std::floor(value);
        *target_ = whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
    }
}

void Form::transfer(std::int64_t& value, std::int64_t least) {
    if (!reads()) *target_ = value;
    if (!reads()) return;
    require(&Json::is_number, "must be a whole number");
    const auto amount = json_->get<double>();
    if (json_->is_number_float() && (amount != std::floor(amount) || std::abs(amount) > 1e18)) {
        refuse("must be a whole number");
    }
    value = json_->get<std::int64_t>();
    if (value < least && !exact_) refuse("is out of range");
}

void Form::transfer(std::string& bytes) {
    if (!reads()) {
        *target_ = exact_ && !is_utf8(bytes) ? Json{{"base64", to_base64(bytes)}} : Json(bytes);
    } else if (exact_ && given() && json_->is_object()) {
        const std::optional<std::string> decoded = from_base64(get<std::string>("base64"));
        if (!decoded) refuse("is not Base64");
        bytes = *decoded;
    } else {
        require(&Json::is_string, "must be a string");
        bytes = json_->get<std::string>();
    }
}

void Form::transfer(fs::path& path) {
    std::string text = path;
    transfer(text);
    if (reads()) path = text;
}

void Form::transfer(Duration& microseconds) {
    std::int64_t count = microseconds.count();
    transfer(count);
    if (reads()) microseconds = Duration(count);
}

void Form::transfer(Verdict& verdict) {
    std::string code(to_string(verdict));
    transfer(code);
    if (!reads()) return;
    const std::optional<Verdict> known = parse_verdict(code);
    if (!known) refuse("is not a verdict");
    verdict = *known;
}

void Form::transfer(Scope& scope) {
    if (!reads()) *target_ = scope;
    require(&Json::is_string, "must be a string");
    if (reads()) scope = json_->get<Scope>();
}

}  // namespace grader
