// Work that can stop and go on later, so that a long job reads top to bottom and still runs in short slices.
#pragma once

#include <sconce/core.hpp>

#include <chrono>
#include <coroutine>
#include <exception>
#include <utility>
#include <vector>

namespace sconce::unwrapping {

/// `co_await Pause{}` marks a place where a task may stop.
using Pause = std::suspend_always;

/// A pause that is taken only after about a millisecond's worth of small steps.
class Pacer {
public:
    struct Awaiter : Pause {
        bool go_on;
        [[nodiscard]] bool await_ready() const { return go_on; }
    };

    Awaiter step(size_t steps = 1) {
        steps_ += steps;
        if (steps_ < steps_per_pause) return {{}, true};
        steps_ = 0;
        return {{}, false};
    }

private:
    static constexpr size_t steps_per_pause = 4096;
    size_t steps_ = 0;
};

/// A coroutine that starts paused. Awaiting another Task runs that one to its end, pausing whenever it does.
class [[nodiscard]] Task {
public:
    struct Promise;
    using promise_type = Promise;
    using Handle = std::coroutine_handle<Promise>;

    struct Promise {
        Task* awaited = nullptr;
        std::exception_ptr failure;

        Task get_return_object() { return Task{Handle::from_promise(*this)}; }
        static Pause initial_suspend() { return {}; }
        static Pause final_suspend() noexcept { return {}; }
        static void return_void() {}
        void unhandled_exception() { failure = std::current_exception(); }
    };

    Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    Task& operator=(Task&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Task() {
        if (handle_) handle_.destroy();
    }

    /// Runs to the next pause, and throws what the coroutine has thrown.
    void resume();
    [[nodiscard]] bool done() const { return handle_.done() && !handle_.promise().failure; }

    static bool await_ready() { return false; }
    void await_suspend(Handle parent) { parent.promise().awaited = this; }
    static void await_resume() {}

private:
    explicit Task(Handle handle) : handle_(handle) {}
    Handle handle_;
};

/// Spreads tasks over threads, a slice of time at once.
class Scheduler {
public:
    explicit Scheduler(ParallelFor threads) : threads_(std::move(threads)) {}

    /// Resumes `task` at least once, then until it is done or the slice is over.
    void run(Task& task, std::chrono::milliseconds slice);
    /// Ends when all of `tasks` have. They must not call this themselves.
    Task all(std::vector<Task> tasks);
    /// The share of the latest `all` that is done.
    [[nodiscard]] float progress() const { return progress_; }

private:
    using Clock = std::chrono::steady_clock;
    void work_on(Task& task) const;

    ParallelFor threads_;
    Clock::time_point deadline_;
    float progress_ = 0;
};

}  // namespace sconce::unwrapping
