#include "program.hpp"

#include <sconce/io.hpp>

#include <csignal>
#include <new>
#include <thread>

#include "arguments.hpp"
#include "report.hpp"

namespace sconce::cli {
namespace {

constexpr int status_failure = 1;
constexpr int status_usage = 2;

/// Must run before any other thread starts. A thread that waits for signals may take locks, which a handler may not.
void clean_up_on_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited{};
        sigaction(signal, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN) sigaddset(&signals, signal);
    }
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::thread{[signals] {
        int signal = 0;
        sigwait(&signals, &signal);
        abandon_writes();
        pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
        std::raise(signal);
    }}.detach();
    std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size becomes an ordinary failed write.
}

}  // namespace

int run_program(const std::function<void()>& body) {
    try {
        clean_up_on_signals();
        body();
        return 0;
    } catch (const UsageError& error) {
        notice(error.what());
        return status_usage;
    } catch (const std::bad_alloc&) {
        notice("out of memory");
    } catch (const std::exception& error) {
        notice(error.what());
    }
    return status_failure;
}

}  // namespace sconce::cli
