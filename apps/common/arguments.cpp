#include "arguments.hpp"

#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sconce::cli {
namespace {

template <typename Number>
std::optional<Number> to_number(std::string_view text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error != std::errc{} || end != text.end() || !std::isfinite(value)) return std::nullopt;
    return value;
}

}  // namespace

double parse_number(const std::string& text, double least, double most, bool whole) {
    const auto value = to_number<double>(text);
    // The limits may be floats, which the text's nearest double can miss by a hair.
    const auto within = [&](float rounded) { return rounded >= float(least) && rounded <= float(most); };
    if (!value || !within(*value) || (whole && *value != std::floor(*value))) {
        throw UsageError{fmt::format("expected a {}number from {:.7g} to {:.7g}, not \"{}\"", whole ? "whole " : "",
                                     least, most, text)};
    }
    return std::clamp(*value, least, most);
}

std::vector<double> parse_numbers(const std::string& text, size_t count) {
    const std::vector<std::string> items = split_list(text);
    std::vector<double> values;
    for (const std::string& item : items) {
        if (const auto value = to_number<double>(item)) values.push_back(*value);
    }
    if (items.size() != count || values.size() != count) {
        throw UsageError{fmt::format("expected {} numbers with commas between them, not \"{}\"", count, text)};
    }
    return values;
}

Size parse_size(const std::string& text) {
    const size_t cross = text.find_first_of("xX");
    const Size size{to_number<uint32_t>(text.substr(0, cross)).value_or(0),
                    to_number<uint32_t>(text.substr(cross + 1)).value_or(0)};
    if (cross == std::string::npos || size.empty()) {
        throw UsageError{fmt::format("expected a size such as 1920x1080, not \"{}\"", text)};
    }
    return size;
}

size_t parse_choice(const std::string& text, const std::vector<std::string>& names) {
    const auto found = std::ranges::find(names, text);
    if (found == names.end()) {
        throw UsageError{fmt::format("expected one of {}, not \"{}\"", fmt::join(names, ", "), text)};
    }
    return found - names.begin();
}

std::vector<std::string> split_list(const std::string& text) {
    std::vector<std::string> items = CLI::detail::split(text, ',');
    for (std::string& item : items) CLI::detail::trim(item);
    return items;
}

Option Option::required() const { return Option{option_->required()}; }
Option Option::excludes(Option other) const { return Option{option_->excludes(other.option_)}; }
Option Option::needs(Option other) const { return Option{option_->needs(other.option_)}; }

Option Arguments::option(const std::string& names, const std::string& placeholder, const std::string& help,
                         const std::function<void(const std::string&)>& parse) {
    const auto parse_named = [name = split_list(names).back(), parse](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) parse(value);
        } catch (const UsageError& error) {
            throw UsageError{name + ": " + error.what()};
        }
        return true;
    };
    CLI::Option* option = app_.add_option(names, parse_named, help)->type_name(placeholder);
    if (names.starts_with('-')) option->take_all();  // a later value overrides, and a later list adds
    return Option{option};
}

Option Arguments::flag(const std::string& names, bool& target, const std::string& help) {
    return Option{app_.add_flag_callback(names, [&target] { target = true; }, help)};
}

Option Arguments::path(const std::string& names, std::filesystem::path& target, const std::string& help) {
    return option(names, names.starts_with('-') ? "PATH" : "", help, [&target](const std::string& text) {
        if (text.empty()) throw UsageError{"the path is empty"};
        target = text;
    });
}

void Arguments::examples(const std::vector<std::string>& lines) {
    app_.footer(fmt::format("Examples:\n  {}", fmt::join(lines, "\n  ")));
}

bool parse_command_line(CLI::App& app, int argc, char** argv) {
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return false;
    } catch (const CLI::ParseError& error) {
        throw UsageError{std::string{error.what()} + " (see --help)"};
    }
    return true;
}

}  // namespace sconce::cli
