// What a command tells its user: a result on standard output, notices and progress on standard error.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace sconce::cli {

/// A command gives its result both as fields and as lines, and the user's --json picks which is printed.
class Report {
public:
    using Value = std::variant<bool, int64_t, uint64_t, uint32_t, double, std::string, std::vector<std::string>,
                               std::vector<double>>;

    Report();
    ~Report();

    void set(const std::string& key, const Value& value);
    /// A field of the object `group`.
    void set(const std::string& group, const std::string& key, const Value& value);
    void line(const std::string& text);

    /// Runs `work` and returns its result. The time counts towards the field "seconds".
    template <typename Work>
    decltype(auto) timed(const Work& work) {
        const Stopwatch stopwatch{elapsed_};
        return work();
    }
    [[nodiscard]] double seconds() const { return elapsed_.count(); }

    void print(bool as_json);

private:
    struct Stopwatch {
        std::chrono::duration<double>& total;
        std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
        ~Stopwatch() { total += std::chrono::steady_clock::now() - start; }
    };

    std::unique_ptr<nlohmann::ordered_json> fields_;
    std::string lines_;
    std::chrono::duration<double> elapsed_{0};
};

/// "1 page", "2 pages".
std::string counted(size_t count, const std::string& noun);

/// "sconce: text" on standard error, as one line whatever the text holds.
void notice(const std::string& text);

/// A bar on standard error if that is a terminal. It is erased at the end of its life.
class Progress {
public:
    explicit Progress(const std::string& label);
    ~Progress();

    /// From 0 to 1; `activity` follows the bar. Cheap enough to call often, from one thread at a time.
    void set(double fraction, std::string_view activity = {});

private:
    struct Bar;
    std::unique_ptr<Bar> bar_;
};

}  // namespace sconce::cli
