#include "io/gltf/side_files.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "io/gltf/uri.hpp"

namespace sconce::gltf {
namespace fs = std::filesystem;

namespace {

bool is_named_after(const fs::path& name, const fs::path& output) {
    const std::string stem = name.stem().string();
    const std::string numbered = output.stem().string() + '-';
    const bool has_number =
        stem.starts_with(numbered) && stem.find_first_not_of("0123456789", numbered.size()) == std::string::npos;
    return !name.has_parent_path() && (stem == output.stem() || has_number);
}

/// None if the file is missing or unreadable.
std::set<fs::path> files_owned_by(const fs::path& output) {
    std::set<fs::path> owned;
    if (io::lowercase_extension(output) != ".gltf") return owned;
    try {
        const Json json = io::parse_json(io::as_text(read_file(output)));
        for (const char* list : {"buffers", "images"}) {
            for (const Field& item : Field{json}[list].items()) {
                const auto name = uri_to_path(item["uri"].text(""));
                if (name && is_named_after(*name, output)) owned.insert(io::real_path(output.parent_path() / *name));
            }
        }
    } catch (const Error&) {
        owned.clear();
    }
    return owned;
}

bool holds(const fs::path& path, ByteSpan bytes) {
    std::error_code ignored;
    return fs::file_size(path, ignored) == bytes.size() && std::ranges::equal(read_file(path), bytes);
}

}  // namespace

SideFiles::SideFiles(const Asset& input, const fs::path& output, io::FileBatch& batch)
    : output_{output}, batch_{batch}, owned_{files_owned_by(output)} {
    if (io::real_path(input.path) == io::real_path(output)) return;
    for (const auto& [path, bytes] : input.side_files) owned_.erase(path);
    owned_by_input_ = files_owned_by(input.path);
}

std::string SideFiles::add(ByteSpan bytes, const fs::path& wanted, const std::string& extension) {
    fs::path name = wanted.lexically_normal();
    if (name.is_absolute() || (!name.empty() && *name.begin() == "..")) name = name.filename();
    while (name.empty() || !claim(name, bytes))
        name = fmt::format("{}-{}{}", output_.stem().string(), next_number_++, extension);
    return path_to_uri(name);
}

bool SideFiles::claim(const fs::path& name, ByteSpan bytes) {
    const fs::path path = output_.parent_path() / name;
    const fs::path real = io::real_path(path);
    if (!io::is_beside(output_, name) || real == io::real_path(output_) || owned_by_input_.contains(real)) return false;
    if (const auto other = claimed_.find(real); other != claimed_.end())
        return std::ranges::equal(other->second, bytes);

    if (!holds(path, bytes)) {
        if (fs::exists(fs::symlink_status(path)) && !owned_.contains(real)) return false;
        batch_.add(path, {bytes});
        written_.push_back(path);
    }
    claimed_[real] = bytes;
    return true;
}

}  // namespace sconce::gltf
