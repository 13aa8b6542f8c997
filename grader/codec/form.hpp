#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "grader/codec/json.hpp"
#include "grader/model/job.hpp"

namespace grader {

/// One place in a JSON document that is being written or read. A type's describe() lists its fields on a Form once,
/// and so gives both directions. Reading throws InputError("bad_field"), naming the field.
class Form {
public:
    struct Range {
        double least;
        double most;
    };
    static constexpr Range any_amount{0, 1e12};

    /// With `exact`, text that is not UTF-8 and numbers that JSON lacks are kept as they are.
    static Form writing(Json& json, bool exact = false) { return {&json, &json, exact, nullptr, ""}; }
    static Form reading(const Json& json, bool exact = false) { return {&json, nullptr, exact, nullptr, ""}; }

    [[nodiscard]] bool reads() const { return target_ == nullptr; }

    /// A member of this object. Use it up before asking for the next.
    Form at(const char* key);

    /// While reading: whether the member is there and not null.
    bool has(const char* key) { return at(key).given(); }

    /// A field that is always there.
    template <typename T>
    Form& operator()(const char* key, T& value) {
        at(key).transfer(value);
        return *this;
    }

    /// A field that is left out while it is empty, and that leaves `value` alone if it is absent or null.
    template <typename T>
    Form& optional(const char* key, T& value) {
        if (reads()) return has(key) ? (*this)(key, value = T()) : *this;
        if constexpr (requires { value.has_value(); }) return value ? (*this)(key, value) : *this;
        if constexpr (requires { value.empty(); }) return value.empty() ? *this : (*this)(key, value);
        return (*this)(key, value);
    }

    /// A field that follows from the others, and so is only written.
    Form& derived(const char* key, Json value);

    Form& milliseconds(const char* key, Duration& value, Range range = any_amount);
    Form& kibibytes(const char* key, std::uint64_t& bytes, Range range = any_amount);
    Form& number(const char* key, double& value, Range range);

    /// Whether an optional value has to be transferred under `key`. Reading makes room for it.
    template <typename T>
    bool holds(const char* key, std::optional<T>& value) {
        if (reads() && has(key)) value.emplace();
        return value.has_value();
    }

    /// While reading: a member's value, or `otherwise` if it is absent or null.
    template <typename T>
    T get(const char* key, T otherwise = T()) {
        optional(key, otherwise);
        return otherwise;
    }

    /// Refuses any member that was not asked for, so that a misspelt one is not ignored in silence.
    void refuse_others() const;
    [[noreturn]] void refuse(std::string_view reason) const;

private:
    Form(const Json* json, Json* target, bool exact, const Form* parent, std::string_view key)
        : json_(json), target_(target), exact_(exact), parent_(parent), key_(key) {}

    [[nodiscard]] bool given() const { return json_ != nullptr && !json_->is_null(); }
    [[nodiscard]] std::string name() const;
    void require(bool (Json::*is_right)() const noexcept, std::string_view reason) const;

    void transfer(bool& value);
    void transfer(double& value);
    void transfer(std::int64_t& value, std::int64_t least = INT64_MIN);
    void transfer(std::string& bytes);
    void transfer(fs::path& path);
    void transfer(Duration& microseconds);
    void transfer(Verdict& verdict);
    void transfer(Scope& scope);

    template <typename T>
    void transfer(T& value) {
        if constexpr (std::is_class_v<T>) {
            if (!reads()) *target_ = Json::object();
            require(&Json::is_object, "must be an object");
            describe(*this, value);
        } else {
            auto number = static_cast<std::int64_t>(value);
            transfer(number, std::is_signed_v<T> ? INT64_MIN : 0);
            if (reads()) value = static_cast<T>(number);
        }
    }

    template <typename T>
    void transfer(std::optional<T>& value) {
        if (reads()) value = given() ? std::optional<T>(T()) : std::nullopt;
        if (value) transfer(*value);
    }

    /// Bundle format 2 has null for an empty list.
    template <typename T>
    void transfer(std::vector<T>& list) {
        if (!reads()) *target_ = Json::array_t(list.size());
        if (json_ == nullptr || given()) require(&Json::is_array, "must be a list");
        if (reads()) list.resize(json_->size());
        for (index_ = 0; index_ < list.size(); ++index_) {
            Form(&(*json_)[index_], reads() ? nullptr : &(*target_)[index_], exact_, this, "").transfer(list[index_]);
        }
    }

    template <typename T>
    void transfer(std::pair<std::string, T>& entry) {
        (*this)("key", entry.first)("value", entry.second);
    }

    template <typename T>
    void transfer(std::map<std::string, T>& map) {
        std::vector<std::pair<std::string, T>> entries(map.begin(), map.end());
        transfer(entries);
        if (reads()) map.insert(entries.begin(), entries.end());
    }

    const Json* json_;  ///< Null if it is absent.
    Json* target_;      ///< The same while writing, and null while reading.
    bool exact_;
    const Form* parent_;
    std::string_view key_;  ///< Empty for an item of a list, which is at its parent's `index_`.
    std::size_t index_ = 0;
    std::vector<std::string_view> asked_;
};

NLOHMANN_JSON_SERIALIZE_ENUM(Scope, {{Scope::Host, "host"},
                                     {Scope::Submission, "submission"},
                                     {Scope::Problem, "problem"},
                                     {Scope::Request, "request"}})

void describe(Form& form, TestResult& test);
void describe(Form& form, CompileResult& compile);
void describe(Form& form, Report& report);
void describe(Form& form, Assignment& assignment);
void describe(Form& form, Assignment::Person& person);
void describe(Form& form, GradeOverride& given);
void describe(Form& form, SkippedFile& file);
void describe(Form& form, BatchManifest& manifest);
void describe(Form& form, BatchRequest& request);
void describe(Form& form, OpenedBatch& batch);
void describe(Form& form, Judge0Rules& rules);

/// An optional field in ISO 8601, which must name its zone. It is written in `utc_offset`; reading returns its own.
std::optional<std::chrono::minutes> describe_time(Form& form, const char* key, std::optional<Instant>& time,
                                                  std::chrono::minutes utc_offset = {});

/// The body of a request for a job of the kind that `job.task` holds. It ends with the fields of the next two.
void describe(Form& form, Job& job);
void describe_options(Form& form, Job& job);
void describe_labels(Form& form, Job& job);

template <typename T>
concept Described = requires(Form& form, T& value) {
    describe(form, value);
};

/// With these, `Json(value)` and `json.get<T>()` work for every type that is described.
template <Described T>
void to_json(Json& json, const T& value) {
    Form form = Form::writing(json);
    describe(form, const_cast<T&>(value));  // Writing changes nothing.
}

template <Described T>
void from_json(const Json& json, T& value) {
    Form form = Form::reading(json);
    describe(form, value);
}

/// Returns what `read` does with JSON that we wrote ourselves. Any fault in it is Error(code).
template <typename Read>
auto reading_own(const char* code, const char* what, const Read& read) {
    const auto fault = [&](const std::exception& error) {
        return Error(code, std::string(what) + " cannot be read: " + error.what());
    };
    try {
        return read();
    } catch (const Json::exception& error) {
        throw fault(error);
    } catch (const InputError& error) {
        throw fault(error);
    }
}

}  // namespace grader
