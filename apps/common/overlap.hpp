// Keeps file work off the thread that feeds the GPU.
#pragma once

#include <algorithm>
#include <deque>
#include <future>
#include <thread>

namespace sconce::cli {

/// A few frames are enough to hide the work, and each may take a hundred megabytes.
inline size_t frames_in_flight() { return std::clamp(std::thread::hardware_concurrency(), 2u, 6u); }

/// Runs jobs on other threads, a few at a time. A job's exception comes out of a later call.
class Background {
public:
    /// With a `width` of 1, jobs run in order.
    explicit Background(size_t width = frames_in_flight()) : width_{width} {}

    template <typename Job>
    void run(Job job) {
        wait_until(width_ - 1);
        running_.push_back(std::async(std::launch::async, std::move(job)));
    }
    void finish() { wait_until(0); }

private:
    void wait_until(size_t count) {
        for (; running_.size() > count; running_.pop_front()) running_.front().get();
    }

    size_t width_;
    std::deque<std::future<void>> running_;
};

/// Calls `use(i, make(i))` for each i in order, while other threads make the next few.
template <typename Make, typename Use>
void for_each_made_ahead(size_t count, const Make& make, const Use& use) {
    std::deque<std::future<decltype(make(count))>> ahead;
    for (size_t i = 0; i < count; ++i, ahead.pop_front()) {
        while (ahead.size() < std::min(frames_in_flight(), count - i))
            ahead.push_back(std::async(std::launch::async, make, i + ahead.size()));
        use(i, ahead.front().get());
    }
}

}  // namespace sconce::cli
