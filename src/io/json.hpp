// Checked reading of JSON, with messages that say where the fault is.
#pragma once

#include <sconce/core.hpp>

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace sconce::io {

using Json = nlohmann::json;

/// Throws an Error unless `text` is one JSON object, nested no deeper than recursive code can bear.
Json parse_json(std::string_view text);

/// A value in a document, or the absence of one; null counts as absent. Reading it as what it is not throws an Error
/// such as "meshes[2].primitives must be an array". Numbers all fit a float.
class Field {
public:
    explicit Field(const Json& root) : root_{&root}, value_{&root} {}

    explicit operator bool() const;
    [[nodiscard]] bool is_object() const;
    /// Whether it is this text.
    [[nodiscard]] bool is(std::string_view text) const;
    [[noreturn]] void fail(const std::string& fault) const;
    /// Runs `work`, and puts this field's location before the message of an Error that it throws.
    template <typename Work>
    decltype(auto) blaming(const Work& work) const {
        try {
            return work();
        } catch (const Error& error) {
            throw Error{location() + ": " + error.what()};
        }
    }
    /// "meshes[2].primitives". It searches the document, so it is for messages only.
    [[nodiscard]] std::string location() const;

    /// An absent object's members are absent. `key` must outlive the result.
    Field operator[](std::string_view key) const;
    [[nodiscard]] Field extension(std::string_view name) const { return (*this)["extensions"][name]; }
    [[nodiscard]] std::vector<std::pair<std::string, Field>> members() const;

    /// An absent array is empty.
    [[nodiscard]] size_t size() const;
    [[nodiscard]] Field at(size_t index) const;
    [[nodiscard]] std::vector<Field> items() const;

    // Without a fallback, the value is required.
    [[nodiscard]] bool boolean(bool fallback) const;
    [[nodiscard]] double number(std::optional<double> fallback = {}) const;
    [[nodiscard]] double positive(std::optional<double> fallback = {}) const;
    /// From 0 to 2^40, so that sums, and products with a stride, cannot overflow.
    [[nodiscard]] size_t integer(std::optional<size_t> fallback = {}) const;
    [[nodiscard]] std::string_view text(std::optional<std::string_view> fallback = {}) const;

    /// An index into a list of `count` things.
    [[nodiscard]] uint32_t index(size_t count) const;
    [[nodiscard]] std::optional<uint32_t> optional_index(size_t count) const;
    /// The item of `list` that this index refers to.
    [[nodiscard]] Field lookup(const Field& list) const { return list.at(index(list.size())); }

    /// A glm vector or matrix.
    template <typename Vector>
    [[nodiscard]] Vector numbers() const {
        constexpr size_t count = sizeof(Vector) / sizeof(typename Vector::value_type);
        if (size() != count) fail("must be " + std::to_string(count) + " numbers");
        Vector result{};
        for (size_t i = 0; i < count; ++i) glm::value_ptr(result)[i] = at(i).number();
        return result;
    }
    template <typename Vector>
    [[nodiscard]] Vector numbers(const Vector& fallback) const {
        return *this ? numbers<Vector>() : fallback;
    }

    /// The value that goes with this text. If the field is absent, the first.
    template <typename Value>
    [[nodiscard]] Value choice(std::initializer_list<std::pair<std::string_view, Value>> choices) const {
        std::string names;
        for (const auto& [name, value] : choices) {
            if (text(name) == name) return value;
            names.append(names.empty() ? "" : ", ").append(name);
        }
        fail("must be one of " + names);
    }

private:
    Field(const Json* root, const Json* value, std::string_view missing = {})
        : root_{root}, value_{value}, missing_{missing} {}
    [[noreturn]] void fail_to_be(const std::string& kind) const;

    const Json* root_;
    const Json* value_;         ///< for an absent member, the object that lacks it
    std::string_view missing_;  ///< the key of an absent member
};

}  // namespace sconce::io
