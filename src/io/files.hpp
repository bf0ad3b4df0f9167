// What every reader and writer needs of the file system.
#pragma once

#include <sconce/io.hpp>

#include <cstring>
#include <new>

namespace sconce::io {

using ByteSpan = std::span<const uint8_t>;

inline std::string_view as_text(ByteSpan bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }
inline ByteSpan as_bytes(std::string_view text) { return {reinterpret_cast<const uint8_t*>(text.data()), text.size()}; }
inline void append(Bytes& bytes, ByteSpan more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

/// A little-endian value at any alignment.
template <typename T>
T load(const uint8_t* address) {
    T value;
    std::memcpy(&value, address, sizeof value);
    return value;
}

/// Runs `work`, and puts `subject` before the message of whatever it throws.
template <typename Work>
decltype(auto) blaming(const std::string& subject, const Work& work) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        throw Error{subject + ": out of memory"};
    } catch (const std::exception& error) {
        throw Error{subject + ": " + error.what()};
    }
}

/// With its dot.
std::string lowercase_extension(const std::filesystem::path& path);

/// Absolute, with links followed. The file need not exist.
std::filesystem::path real_path(const std::filesystem::path& path);
/// Whether `name` leads to somewhere in or below the folder of `file`, links followed.
bool is_beside(const std::filesystem::path& file, const std::filesystem::path& name);
/// Where `name` leads from the folder of `file`. Throws if that is outside the folder and `options` do not allow it.
std::filesystem::path resolve_beside(const std::filesystem::path& file, const std::filesystem::path& name,
                                     const OpenOptions& options);

/// Files that appear together. Until `commit` they have temporary names, and destruction deletes them.
class FileBatch {
public:
    FileBatch() = default;
    FileBatch(const FileBatch&) = delete;
    FileBatch& operator=(const FileBatch&) = delete;
    ~FileBatch();

    /// The file holds `parts`, one after another. Several threads may add at once.
    void add(const std::filesystem::path& path, std::initializer_list<ByteSpan> parts);
    void commit();

private:
    struct Pending {
        std::filesystem::path temporary;
        std::filesystem::path target;
    };
    std::vector<Pending> pending_;
};

}  // namespace sconce::io
