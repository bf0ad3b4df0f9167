#include <CLI/CLI.hpp>

#include <csignal>
#include <new>
#include <thread>

#include "command.hpp"

namespace sconce::cli {
namespace {

struct Entry {
    const char* name;
    const char* summary;
    std::unique_ptr<Command> (*make)();
};

constexpr Entry commands[] = {
    {"compare", "Score an image against a reference", make_compare},
};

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

void declare_common(Arguments& arguments, CommonOptions& common) {
    arguments.flag("--json", common.json, "Print the result as one JSON object");
    arguments.option("--adapter", "NAME", "Use the GPU whose name contains this",
                     [&common](const std::string& name) { common.adapter = name; });
    arguments.flag("--allow-outside-files", common.open.allow_outside_files,
                   "Let an input refer to files outside its own folder");
}

void run(int argc, char** argv) {
    CLI::App app{"Sconce: the image quality of a shipped game, on WebGPU", "sconce"};
    app.set_version_flag("--version", "sconce " SCONCE_VERSION);
    app.require_subcommand(0, 1);
    app.footer("\"sconce COMMAND --help\" lists a command's options, with examples.");
    app.get_formatter()->enable_footer_formatting(false);

    CommonOptions common;
    std::vector<std::unique_ptr<Command>> instances;
    Command* chosen = nullptr;
    for (const Entry& entry : commands) {
        Command* command = instances.emplace_back(entry.make()).get();
        CLI::App* subcommand = app.add_subcommand(entry.name, entry.summary);
        subcommand->callback([&chosen, command] { chosen = command; });
        Arguments arguments{*subcommand};
        command->declare(arguments);
        declare_common(arguments, common);
    }

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return;
    } catch (const CLI::ParseError& error) {
        throw UsageError{std::string{error.what()} + " (see --help)"};
    }
    if (chosen == nullptr) {
        std::cerr << app.help();
        throw UsageError{"name a command"};
    }
    Report report;
    chosen->run(common, report);
    report.print(common.json);
}

}  // namespace
}  // namespace sconce::cli

int main(int argc, char** argv) {
    using namespace sconce::cli;
    try {
        clean_up_on_signals();
        run(argc, argv);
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
