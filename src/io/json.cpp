#include "io/json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <limits>

namespace sconce::io {
namespace {

constexpr int max_depth = 256;
constexpr size_t max_message_length = 200;

void check_depth(const Json& value, int depth) {
    if (!value.is_structured()) return;
    if (depth > max_depth) throw Error{fmt::format("the JSON is nested more than {} levels deep", max_depth)};
    for (const Json& child : value) check_depth(child, depth + 1);
}

std::optional<std::string> path_to(const Json* target, const Json& from) {
    if (target == &from) return "";
    if (!from.is_structured()) return std::nullopt;
    for (const auto& child : from.items()) {
        if (const auto rest = path_to(target, child.value())) {
            return (from.is_array() ? "[" + child.key() + "]" : "." + child.key()) + *rest;
        }
    }
    return std::nullopt;
}

}  // namespace

Json parse_json(std::string_view text) {
    Json json;
    try {
        json = Json::parse(text);
    } catch (const Json::exception& error) {
        // Leave out the library's error code, and its quotation of the input.
        std::string_view message = error.what();
        message = message.substr(0, message.find("; last read"));
        throw Error{fmt::format("invalid JSON: {}", message.substr(message.find("] ") + 2, max_message_length))};
    }
    if (!json.is_object()) throw Error{"the JSON must be an object"};
    check_depth(json, 1);
    return json;
}

Field::operator bool() const { return missing_.empty() && !value_->is_null(); }

bool Field::is_object() const { return *this && value_->is_object(); }

bool Field::is(std::string_view text) const { return *this && value_->is_string() && this->text() == text; }

std::string Field::location() const {
    std::string path = path_to(value_, *root_).value_or("");
    if (!missing_.empty()) path.append(".").append(missing_);
    return path.starts_with('.') ? path.substr(1) : path;
}

void Field::fail(const std::string& fault) const { throw Error{location() + " " + fault}; }

void Field::fail_to_be(const std::string& kind) const { fail(*this ? "must be " + kind : "is missing"); }

Field Field::operator[](std::string_view key) const {
    if (!*this) return *this;
    if (!value_->is_object()) fail_to_be("an object");
    const auto member = value_->find(key);
    return member == value_->end() ? Field{root_, value_, key} : Field{root_, &*member};
}

std::vector<std::pair<std::string, Field>> Field::members() const {
    std::vector<std::pair<std::string, Field>> result;
    if (!*this) return result;
    if (!value_->is_object()) fail_to_be("an object");
    for (const auto& member : value_->items()) result.emplace_back(member.key(), Field{root_, &member.value()});
    return result;
}

size_t Field::size() const {
    if (!*this) return 0;
    if (!value_->is_array()) fail_to_be("an array");
    return value_->size();
}

Field Field::at(size_t index) const {
    if (index >= size()) fail_to_be(fmt::format("an array of at least {}", index + 1));
    const Field item{root_, &(*value_)[index]};
    if (!item) item.fail("is null");
    return item;
}

std::vector<Field> Field::items() const {
    std::vector<Field> result;
    result.reserve(size());
    for (size_t i = 0; i < size(); ++i) result.push_back(at(i));
    return result;
}

bool Field::boolean(bool fallback) const {
    if (!*this) return fallback;
    if (!value_->is_boolean()) fail_to_be("true or false");
    return value_->get<bool>();
}

double Field::number(std::optional<double> fallback) const {
    if (!*this && fallback) return *fallback;
    if (!*this || !value_->is_number()) fail_to_be("a number");
    const auto value = value_->get<double>();
    if (!std::isfinite(static_cast<float>(value))) fail("is too large");
    return value;
}

double Field::positive(std::optional<double> fallback) const {
    const double value = number(fallback);
    if (value < std::numeric_limits<float>::min()) fail_to_be("above 0");
    return value;
}

size_t Field::integer(std::optional<size_t> fallback) const {
    if (!*this && fallback) return *fallback;
    const double value = number();
    if (value < 0 || value != std::floor(value)) fail_to_be("a whole number, 0 or more");
    if (value > 0x1p40) fail("is too large");
    return static_cast<size_t>(value);
}

std::string_view Field::text(std::optional<std::string_view> fallback) const {
    if (!*this && fallback) return *fallback;
    if (!*this || !value_->is_string()) fail_to_be("a string");
    return value_->get_ref<const std::string&>();
}

uint32_t Field::index(size_t count) const {
    const size_t value = integer();
    if (value >= count) fail(fmt::format("is {}, but the list that it refers to has {} items", value, count));
    return static_cast<uint32_t>(value);
}

std::optional<uint32_t> Field::optional_index(size_t count) const {
    return *this ? std::optional{index(count)} : std::nullopt;
}

}  // namespace sconce::io
