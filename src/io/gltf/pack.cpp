#include "io/gltf/pack.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace sconce::gltf {
namespace {

/// Offsets keep their remainder by this, which is the strictest alignment that an extension asks for.
constexpr size_t alignment = 8;

/// A buffer view, or an extension's object of the same shape.
struct Range {
    size_t buffer;
    size_t begin;
    size_t end;
    Json* owner;
};

std::optional<size_t> size_in(const Json& object, const char* key) {
    const auto member = object.find(key);
    if (member == object.end() || !member->is_number() || *member < 0 || *member > 0x1p40) return std::nullopt;
    return member->get<size_t>();
}

void find_ranges(const Asset& asset, Json& json, std::vector<Range>& ranges) {
    if (!json.is_structured()) return;
    const auto buffer = size_in(json, "buffer");
    const auto length = size_in(json, "byteLength");
    if (buffer && length && *buffer < asset.buffers.size()) {
        const size_t begin = size_in(json, "byteOffset").value_or(0);
        const ByteSpan bytes = asset.buffers[*buffer];
        if (bytes.empty() || begin + *length <= bytes.size())
            ranges.push_back({*buffer, begin, begin + *length, &json});
    }
    for (auto child = json.begin(); child != json.end(); ++child) {
        if (json.is_array() || child.key() != "extras") find_ranges(asset, *child, ranges);
    }
}

/// Lays sorted ranges end to end in buffer `target`, and returns its length. Ranges that overlapped still do.
size_t lay_out(std::span<const Range> ranges, size_t target, const std::function<void(const Range&, size_t)>& place) {
    size_t length = 0;
    Range run{.buffer = std::numeric_limits<size_t>::max()};
    size_t run_offset = 0;
    for (const Range& range : ranges) {
        if (range.buffer != run.buffer || range.begin > run.end) {
            run = range;
            run_offset = length + (range.begin - length) % alignment;
        }
        run.end = std::max(run.end, range.end);
        length = run_offset + run.end - run.begin;
        const size_t offset = run_offset + range.begin - run.begin;
        (*range.owner)["buffer"] = target;
        if (offset > 0 || range.owner->contains("byteOffset")) (*range.owner)["byteOffset"] = offset;
        place(range, offset);
    }
    return length;
}

/// What a buffer's entry says beyond where its bytes are.
Json remarks_of(Json buffer) {
    buffer.erase("uri");
    buffer.erase("byteLength");
    if (buffer.contains("extensions") && buffer["extensions"].is_object()) {
        for (const char* name : meshopt_extensions) buffer["extensions"].erase(name);
        if (buffer["extensions"].empty()) buffer.erase("extensions");
    }
    return buffer;
}

}  // namespace

Bytes pack_buffers(Asset& asset) {
    Json& root = *asset.json;
    std::vector<Range> ranges;
    find_ranges(asset, root, ranges);
    const auto is_placeholder = [&](const Range& range) { return asset.buffers[range.buffer].empty(); };
    std::ranges::sort(ranges, {},
                      [&](const Range& range) { return std::tuple{is_placeholder(range), range.buffer, range.begin}; });
    const std::span<const Range> stored{ranges.begin(), std::ranges::find_if(ranges, is_placeholder)};
    const auto placeholders = std::span{ranges}.subspan(stored.size());

    Json old = root.value("buffers", Json::array());
    Json buffers = Json::array();
    Bytes bytes;
    if (!stored.empty()) {
        size_t capacity = 0;
        for (const ByteSpan buffer : asset.buffers) capacity += buffer.size() + alignment;
        bytes.reserve(capacity);
        const size_t length = lay_out(stored, 0, [&](const Range& range, size_t offset) {
            if (offset > bytes.size()) bytes.resize(offset);
            const size_t first_new = std::min(range.begin + bytes.size() - offset, range.end);
            io::append(bytes, asset.buffers[range.buffer].subspan(first_new, range.end - first_new));
        });
        buffers.emplace_back(remarks_of(std::exchange(old[stored[0].buffer], Json::object())))["byteLength"] = length;
    }
    if (!placeholders.empty()) {
        const size_t length = lay_out(placeholders, buffers.size(), [](const Range&, size_t) {});
        buffers.emplace_back(std::exchange(old[placeholders[0].buffer], Json::object()))["byteLength"] = length;
    }
    // The names and extras of the other buffers live on, with one byte each.
    for (const Json& buffer : old) {
        Json entry = remarks_of(buffer);
        if (entry.empty()) continue;
        entry["byteLength"] = 1;
        entry["uri"] = "data:application/octet-stream;base64,AA==";
        buffers.push_back(std::move(entry));
    }
    root.erase("buffers");
    if (!buffers.empty()) root["buffers"] = std::move(buffers);
    return bytes;
}

}  // namespace sconce::gltf
