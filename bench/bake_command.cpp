// `sconce bake` as a user runs it: a new process, from file to file.
#include <sconce/io.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.hpp"
#include "stage.hpp"

namespace sconce::bench {
namespace {

namespace fs = std::filesystem;

/// Runs the `sconce` that is beside this program.
double seconds_to_run(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), fs::read_symlink("/proc/self/exe").replace_filename("sconce"));
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    const auto start = std::chrono::steady_clock::now();
    pid_t process = 0;
    int status = posix_spawn(&process, pointers[0], &quiet, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&quiet);
    if (status != 0 || waitpid(process, &status, 0) != process || status != 0) throw Error{arguments[0] + " failed"};
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

void bake_command(measure::Run& run, const Options& options) {
    for (const fs::path& path : measure::find_scenes(options.scene)) {
        if (measure::scene_name(path) != "sponza" || !run.wants("bake/sponza")) continue;
        const fs::path output = fs::temp_directory_path() / ("sconce-bench-" + std::to_string(getpid()) + ".glb");
        const double seconds =
            seconds_to_run({"bake", path, "-o", output, "--atlas", "2048", "--adapter", run.adapter()});
        fs::remove(output);
        run.add({"bake/sponza", seconds, "s", 5, "2048 texels, with probes"});
    }
}

}  // namespace sconce::bench
