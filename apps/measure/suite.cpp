#include "suite.hpp"

#include <fmt/format.h>
#include <fnmatch.h>
#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "program.hpp"
#include "report.hpp"

extern const char* const sconce_commit;  // from commit.cmake

namespace sconce::measure {
namespace {

void print_json(const Run& run, const AdapterInfo& adapter) {
    using Json = nlohmann::ordered_json;
    Json results = Json::array();
    for (const Result& result : run.results()) {
        results.push_back({{"name", result.name}, {"value", result.value}, {"unit", result.unit}});
        if (result.at_most) results.back()["target"] = *result.at_most;
    }
    const Json json{{"commit", sconce_commit}, {"adapter", adapter.name}, {"results", results}};
    fmt::println("{}", json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void run_or_throw(const Suite& suite, int argc, char** argv) {
    CLI::App app{suite.summary, suite.name};
    app.get_formatter()->enable_footer_formatting(false);
    cli::Arguments arguments{app};
    std::string filter;
    DeviceOptions device_options;
    bool json = false;
    arguments.option("FILTER", "", "Parts of the names to measure, with commas between them; * stands for anything",
                     [&](const std::string& text) { filter = text; });
    suite.declare(arguments);
    arguments.flag("--json", json, "Print the results as one JSON object");
    arguments.option("--adapter", "NAME", "Use the GPU whose name contains this",
                     [&](const std::string& name) { device_options.adapter = name; });
    if (!cli::parse_command_line(app, argc, argv)) return;

    const Device device{device_options};
    if (!json) fmt::println("{}, commit {}", device.adapter().name, sconce_commit);
    if (device.adapter().is_software && filter.empty())
        cli::notice("this adapter is software: a whole run is slow, and a FILTER picks a part");
    Run run{device, filter, !json};
    suite.measure(run);
    if (!run.wanted_any()) throw cli::UsageError{"no measurement has \"" + filter + "\" in its name"};
    if (json) print_json(run, device.adapter());
}

}  // namespace

bool Run::wants(const std::string& name) {
    const auto matches = [&](const std::string& part) {
        return fnmatch(("*" + part + "*").c_str(), name.c_str(), 0) == 0;
    };
    const bool wanted = filter_.empty() || std::ranges::any_of(cli::split_list(filter_), matches);
    wanted_any_ |= wanted;
    return wanted;
}

void Run::add(const Result& result) {
    results_.push_back(result);
    if (!prints_table_) return;
    std::string line = fmt::format("{:<58}{:>10.4f} {:<4}", result.name, result.value, result.unit);
    if (result.at_most)
        line += fmt::format(" target {:<6} {:<7}", *result.at_most, result.value <= *result.at_most ? "met" : "MISSED");
    fmt::println("{}", CLI::detail::trim_copy(line + " " + result.note));
    std::fflush(stdout);
}

int run_suite(const Suite& suite, int argc, char** argv) {
    return cli::run_program([&] { run_or_throw(suite, argc, argv); });
}

std::vector<std::filesystem::path> find_files(const std::filesystem::path& folder, const std::string& kind,
                                              const std::function<bool(const std::filesystem::path&)>& is_kind) {
    namespace fs = std::filesystem;
    std::vector<fs::path> found;
    std::error_code error;
    for (const fs::path& path :
         fs::recursive_directory_iterator{folder, fs::directory_options::follow_directory_symlink, error}) {
        if (is_kind(path)) found.push_back(path);
    }
    if (found.empty()) throw Error{folder.string() + ": " + (error ? error.message() : "holds no " + kind)};
    std::ranges::sort(found);
    return found;
}

std::vector<std::filesystem::path> find_sequences(const std::filesystem::path& folder) {
    return find_files(folder, "sequence.json", [](const auto& path) { return path.filename() == "sequence.json"; });
}

}  // namespace sconce::measure
