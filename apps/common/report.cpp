#include "report.hpp"

#include <sconce/core.hpp>

#include <unistd.h>
#include <indicators/progress_bar.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>
#include <iostream>

namespace sconce::cli {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const Report::Value& value) {
    return std::visit([](const auto& alternative) { return Json(alternative); }, value);
}

/// Names come from files, and must not steer the terminal.
std::string printable(std::string text) {
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
    return text;
}

}  // namespace

Report::Report() : fields_{std::make_unique<Json>()} {}
Report::~Report() = default;

void Report::set(const std::string& key, const Value& value) { (*fields_)[key] = to_json(value); }

void Report::set(const std::string& group, const std::string& key, const Value& value) {
    (*fields_)[group][key] = to_json(value);
}

void Report::line(const std::string& text) { lines_ += printable(text) + '\n'; }

void Report::print(bool as_json) {
    fields_->emplace("seconds", seconds());
    std::cout << (as_json ? fields_->dump(-1, ' ', false, Json::error_handler_t::replace) + '\n' : lines_);
    if (!std::cout.flush()) throw Error{"cannot write to standard output"};
}

std::string counted(size_t count, const std::string& noun) {
    return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

void notice(const std::string& text) { std::cerr << "sconce: " + printable(text) + '\n'; }

struct Progress::Bar : indicators::ProgressBar {
    explicit Bar(const std::string& label)
        : ProgressBar{indicators::option::PrefixText{label + ' '}, indicators::option::BarWidth{30},
                      indicators::option::ShowPercentage{true}, indicators::option::ShowRemainingTime{true},
                      indicators::option::Stream{std::cerr}} {}
};

Progress::Progress(const std::string& label) {
    if (isatty(STDERR_FILENO) != 0) bar_ = std::make_unique<Bar>(label);
}

Progress::~Progress() {
    if (bar_) std::fputs("\r\033[K", stderr);
}

void Progress::set(double fraction, std::string_view activity) {
    // At 100 the bar would end its line, and could no longer be erased.
    const auto percent = static_cast<size_t>(std::clamp(fraction * 100, 0.0, 99.0));
    if (!bar_ || percent == bar_->current()) return;
    bar_->set_option(indicators::option::PostfixText{std::string{activity}});
    bar_->set_progress(percent);
}

}  // namespace sconce::cli
