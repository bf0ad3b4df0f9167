#pragma once

#include <sconce/device.hpp>
#include <sconce/io.hpp>

#include "arguments.hpp"
#include "report.hpp"

namespace sconce::cli {

/// The options that every command takes.
struct CommonOptions {
    bool json = false;
    std::string adapter;  ///< part of its name; empty: the best
    OpenOptions open;
};

/// One file for each command, and one line in main.cpp's table.
class Command {
public:
    virtual ~Command() = default;

    /// Binds options to the command's members.
    virtual void declare(Arguments& arguments) = 0;
    /// Fails by throwing: a UsageError for status 2, anything else for status 1.
    virtual void run(const CommonOptions& common, Report& report) = 0;
};

std::unique_ptr<Command> make_render();
std::unique_ptr<Command> make_upscale();
std::unique_ptr<Command> make_unwrap();
std::unique_ptr<Command> make_bake();
std::unique_ptr<Command> make_convert();
std::unique_ptr<Command> make_compare();
std::unique_ptr<Command> make_info();

/// Opens the adapter that --adapter names, or the best, and tells the user which.
Device open_device(const CommonOptions& common, Report& report);

/// Throw a UsageError unless the name's extension is of that kind. Call them before the work, not after.
void check_image_output(const std::filesystem::path& path);
void check_gltf_output(const std::filesystem::path& path);
/// Throws now what writing there would throw after long work.
void check_writable(const std::filesystem::path& path);

}  // namespace sconce::cli
