// What the benchmark and the harness share: a filter, a device, and a list of named results.
#pragma once

#include <sconce/device.hpp>

#include "arguments.hpp"

namespace sconce::measure {

struct Result {
    std::string name;
    double value = 0;
    std::string unit;
    std::optional<double> at_most;  ///< the target
    std::string note;               ///< for people: what to compare it with
};

class Run {
public:
    Run(const Device& device, std::string filter, bool prints_table)
        : device_{device}, filter_{std::move(filter)}, prints_table_{prints_table} {}

    [[nodiscard]] Context& context() const { return device_.context(); }
    [[nodiscard]] const std::string& adapter() const { return device_.adapter().name; }
    /// Whether the filter selects the measurement of that name.
    bool wants(const std::string& name);
    void add(const Result& result);

    [[nodiscard]] bool wanted_any() const { return wanted_any_; }
    [[nodiscard]] const std::vector<Result>& results() const { return results_; }

private:
    const Device& device_;
    std::string filter_;
    bool prints_table_;
    bool wanted_any_ = false;
    std::vector<Result> results_;
};

struct Suite {
    const char* name;
    const char* summary;
    std::function<void(cli::Arguments&)> declare;
    std::function<void(Run&)> measure;
};

/// A whole program, with FILTER, --json and --adapter. Returns its exit status.
int run_suite(const Suite& suite, int argc, char** argv);

/// Every file of a kind in `folder` or below it, sorted. Throws if there is none.
std::vector<std::filesystem::path> find_files(const std::filesystem::path& folder, const std::string& kind,
                                              const std::function<bool(const std::filesystem::path&)>& is_kind);
std::vector<std::filesystem::path> find_sequences(const std::filesystem::path& folder);

}  // namespace sconce::measure
