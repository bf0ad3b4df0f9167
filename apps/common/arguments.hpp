// A command's options. CLI11 does the work behind this header, which keeps it out of every command's compile time.
#pragma once

#include <sconce/core.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace sconce::cli {

/// A mistake in the command line itself. The program ends with status 2.
class UsageError : public Error {
public:
    using Error::Error;
};

// Each throws a UsageError that says what was expected.
double parse_number(const std::string& text, double least, double most, bool whole);
/// "1,2.5,3": exactly `count` finite numbers.
std::vector<double> parse_numbers(const std::string& text, size_t count);
/// "1920x1080".
Size parse_size(const std::string& text);
/// The place of `text` among `names`.
size_t parse_choice(const std::string& text, const std::vector<std::string>& names);
/// "a,b" as its items.
std::vector<std::string> split_list(const std::string& text);

class Option {
public:
    explicit Option(CLI::Option* option) : option_{option} {}

    Option required() const;
    Option excludes(Option other) const;
    Option needs(Option other) const;

private:
    CLI::Option* option_;
};

/// `names` is "-o,--output" for an option and "SCENE" for a positional argument. A target may be a std::optional, and
/// keeps its value if the option is not given.
class Arguments {
public:
    explicit Arguments(CLI::App& app) : app_{app} {}

    /// Calls `parse` with each value given, which --help shows as `placeholder`.
    Option option(const std::string& names, const std::string& placeholder, const std::string& help,
                  const std::function<void(const std::string&)>& parse);
    Option flag(const std::string& names, bool& target, const std::string& help);
    Option path(const std::string& names, std::filesystem::path& target, const std::string& help);

    /// A whole number if `least` and `most` are integers.
    template <typename Target, typename Number>
    Option number(const std::string& names, Target& target, Number least, Number most, const std::string& help) {
        constexpr bool whole = std::is_integral_v<Number>;
        return option(names, whole ? "N" : "X", help, [&target, least, most](const std::string& text) {
            target = static_cast<Number>(parse_number(text, least, most, whole));
        });
    }

    template <typename Target>
    Option size(const std::string& names, Target& target, const std::string& help) {
        return option(names, "WxH", help, [&target](const std::string& text) { target = parse_size(text); });
    }

    /// The names of the choices are added to the help.
    template <typename Value, typename Target>
    Option choice(const std::string& names, Target& target, const std::vector<std::pair<std::string, Value>>& choices,
                  std::string help) {
        std::vector<std::string> labels;
        for (const auto& [label, value] : choices) {
            help += (labels.empty() ? ": " : ", ") + label;
            labels.push_back(label);
        }
        return option(names, "NAME", help, [&target, choices, labels](const std::string& text) {
            target = choices[parse_choice(text, labels)].second;
        });
    }

    /// Lines for the end of --help.
    void examples(const std::vector<std::string>& lines);

private:
    CLI::App& app_;
};

/// False if all that was asked for, such as --help, is done. Throws a UsageError.
bool parse_command_line(CLI::App& app, int argc, char** argv);

}  // namespace sconce::cli
