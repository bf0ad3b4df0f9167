#include <CLI/CLI.hpp>

#include "command.hpp"
#include "program.hpp"

namespace sconce::cli {
namespace {

struct Entry {
    const char* name;
    const char* summary;
    std::unique_ptr<Command> (*make)();
};

constexpr Entry commands[] = {
    {"render", "Draw a scene", make_render},
    {"upscale", "Enlarge an image, or a sequence of recorded frames", make_upscale},
    {"unwrap", "Give a scene lightmap coordinates", make_unwrap},
    {"bake", "Give a scene lightmaps and probes", make_bake},
    {"convert", "Convert between .gltf and .glb, or between image formats", make_convert},
    {"compare", "Score an image against a reference", make_compare},
    {"info", "Describe a file, or the GPU", make_info},
};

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

    if (!parse_command_line(app, argc, argv)) return;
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
    return sconce::cli::run_program([&] { sconce::cli::run(argc, argv); });
}
