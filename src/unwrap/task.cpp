#include "unwrap/task.hpp"

#include <algorithm>

namespace sconce::unwrapping {

void Task::resume() {
    Promise& promise = handle_.promise();
    if (promise.awaited != nullptr) {
        promise.awaited->resume();
        if (promise.awaited->done()) promise.awaited = nullptr;
        return;
    }
    if (!handle_.done()) handle_.resume();
    if (promise.failure) std::rethrow_exception(promise.failure);
}

void Scheduler::run(Task& task, std::chrono::milliseconds slice) {
    deadline_ = Clock::now() + slice;
    work_on(task);
}

void Scheduler::work_on(Task& task) const {
    do {
        task.resume();
    } while (!task.done() && Clock::now() < deadline_);
}

Task Scheduler::all(std::vector<Task> tasks) {
    constexpr size_t most_at_once = 1024;  // keeps a slice's overhead apart from the number of tasks
    const size_t total = tasks.size();
    std::ranges::reverse(tasks);
    while (!tasks.empty()) {
        progress_ = 1 - static_cast<float>(tasks.size()) / static_cast<float>(total);
        const size_t count = std::min(tasks.size(), most_at_once);
        threads_(count, [&](size_t i) {
            if (i == 0 || Clock::now() < deadline_) work_on(tasks[tasks.size() - 1 - i]);
        });
        const auto started = tasks.end() - static_cast<ptrdiff_t>(count);
        tasks.erase(std::remove_if(started, tasks.end(), std::mem_fn(&Task::done)), tasks.end());
        co_await Pause{};
    }
    progress_ = 0;
}

}  // namespace sconce::unwrapping
