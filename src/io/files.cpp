#include "io/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <mutex>
#include <random>
#include <set>

namespace sconce {
namespace fs = std::filesystem;

namespace {

constexpr uintmax_t max_file_bytes = uintmax_t{8} << 30;

using File = std::unique_ptr<std::FILE, decltype([](std::FILE* file) { std::fclose(file); })>;

/// The temporary files that exist now. Whoever holds the mutex may make, rename or delete one.
struct Temporaries {
    std::mutex mutex;
    std::set<fs::path> paths;
};

Temporaries& temporaries() {
    static auto& instance = *new Temporaries;  // Never destroyed: a signal may arrive during exit.
    return instance;
}

void check(std::error_code error) {
    if (error) throw Error{error.message()};
}

void check_errno(bool succeeded) {
    if (!succeeded) throw Error{std::generic_category().message(errno)};
}

void check_regular(fs::file_status status) {
    if (!fs::is_regular_file(status)) throw Error{fs::is_directory(status) ? "is a folder" : "is not a regular file"};
}

void remove_quietly(const fs::path& path) {
    std::error_code ignored;
    fs::remove(path, ignored);
}

}  // namespace

Bytes read_file(const fs::path& path) {
    return io::blaming(path.string(), [&] {
        std::error_code error;
        const fs::file_status status = fs::status(path, error);
        check(error);
        check_regular(status);
        const uintmax_t size = fs::file_size(path);
        if (size > max_file_bytes) throw Error{fmt::format("is over the limit of {} GiB", max_file_bytes >> 30)};

        const File file{std::fopen(path.c_str(), "rb")};
        check_errno(file != nullptr);
        Bytes bytes(size);
        if (size > 0 && std::fread(bytes.data(), 1, size, file.get()) != size) throw Error{"cannot be read to its end"};
        return bytes;
    });
}

void write_file(const fs::path& path, std::span<const uint8_t> bytes) {
    io::FileBatch batch;
    batch.add(path, {bytes});
    batch.commit();
}

void write_file(const fs::path& path, std::string_view text) { write_file(path, io::as_bytes(text)); }

void abandon_writes() {
    temporaries().mutex.lock();
    for (const fs::path& path : temporaries().paths) remove_quietly(path);
}

bool is_gltf_path(const fs::path& path) {
    const std::string extension = io::lowercase_extension(path);
    return extension == ".gltf" || extension == ".glb";
}

namespace io {

std::string lowercase_extension(const fs::path& path) {
    std::string extension = path.extension().string();
    for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return extension;
}

fs::path real_path(const fs::path& path) {
    std::error_code error;
    fs::path real = fs::weakly_canonical(fs::absolute(path), error);
    if (error) throw Error{path.string() + ": " + error.message()};
    return real;
}

bool is_beside(const fs::path& file, const fs::path& name) {
    const fs::path folder = fs::absolute(file).parent_path();
    const fs::path relative = real_path(folder / name).lexically_relative(real_path(folder));
    return !relative.empty() && *relative.begin() != "..";
}

fs::path resolve_beside(const fs::path& file, const fs::path& name, const OpenOptions& options) {
    if (name.native().find('\0') != std::string::npos) throw Error{"a file name holds a null character"};
    if (!options.allow_outside_files && !is_beside(file, name)) {
        throw Error{name.string() + " is outside the file's folder (--allow-outside-files permits that)"};
    }
    return file.parent_path() / name;
}

FileBatch::~FileBatch() {
    const std::scoped_lock lock{temporaries().mutex};
    for (const Pending& file : pending_) {
        if (temporaries().paths.erase(file.temporary) > 0) remove_quietly(file.temporary);
    }
}

void FileBatch::add(const fs::path& path, std::initializer_list<ByteSpan> parts) {
    const fs::path target = real_path(path);
    blaming(path.string(), [&] {
        std::error_code error;
        fs::create_directories(target.parent_path(), error);
        check(error);
        const fs::file_status existing = fs::status(target);
        if (fs::exists(existing)) check_regular(existing);

        std::random_device random;
        const fs::path temporary = target.parent_path() / fmt::format(".sconce-{:08x}{:08x}", random(), random());
        std::unique_lock lock{temporaries().mutex};
        File file{std::fopen(temporary.c_str(), "wbx")};
        check_errno(file != nullptr);
        temporaries().paths.insert(temporary);
        pending_.push_back({temporary, target});
        lock.unlock();

        // Some file systems have no permissions to carry over.
        if (fs::exists(existing)) fs::permissions(temporary, existing.permissions(), error);
        for (const ByteSpan part : parts) {
            check_errno(part.empty() || std::fwrite(part.data(), part.size(), 1, file.get()) == 1);
        }
        check_errno(std::fclose(file.release()) == 0);
    });
}

void FileBatch::commit() {
    const std::scoped_lock lock{temporaries().mutex};
    for (const Pending& file : pending_) {
        std::error_code error;
        fs::rename(file.temporary, file.target, error);
        if (error) throw Error{file.target.string() + ": " + error.message()};
        temporaries().paths.erase(file.temporary);
    }
}

}  // namespace io
}  // namespace sconce
