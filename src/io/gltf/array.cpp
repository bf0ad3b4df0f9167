#include "io/gltf/array.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "io/gltf/meshopt.hpp"

namespace sconce::gltf {
namespace {

constexpr size_t max_stride = 252;

template <typename Number>
void convert(const Array& array, float* rows, size_t width) {
    const size_t numbers = std::min(array.format.numbers(), width);
    const bool normalized = std::is_integral_v<Number> && array.format.normalized;
    for (size_t i = 0; i < array.count; ++i, rows += width) {
        const uint8_t* element = array.element(i);
        for (size_t k = 0; k < numbers; ++k) {
            const float value = io::load<Number>(element + k * sizeof(Number));
            rows[k] = normalized ? std::max(value / float(std::numeric_limits<Number>::max()), -1.0f) : value;
        }
    }
}

}  // namespace

Component Format::component_of(const Field& type) {
    const size_t code = type.integer();
    constexpr size_t signed_int = 5124;
    if (code < size_t(Component::int8) || code > size_t(Component::float32) || code == signed_int) {
        type.fail(fmt::format("is {}, which glTF does not allow", code));
    }
    return static_cast<Component>(code);
}

Format Format::of(const Field& accessor) {
    if (!accessor["type"]) accessor["type"].fail("is missing");
    const auto [rows, columns] = accessor["type"].choice<std::pair<uint32_t, uint32_t>>({{"SCALAR", {1, 1}},
                                                                                         {"VEC2", {2, 1}},
                                                                                         {"VEC3", {3, 1}},
                                                                                         {"VEC4", {4, 1}},
                                                                                         {"MAT2", {2, 2}},
                                                                                         {"MAT3", {3, 3}},
                                                                                         {"MAT4", {4, 4}}});
    return {component_of(accessor["componentType"]), rows, columns, accessor["normalized"].boolean(false)};
}

size_t Format::size() const {
    const size_t column = rows * with_type(component, [](auto number) { return sizeof number; });
    return columns == 1 ? column : columns * align_to_word(column);
}

std::string Format::type() const {
    return rows == 1 ? "SCALAR" : fmt::format("{}{}", columns == 1 ? "VEC" : "MAT", rows);
}

Array Array::owning(Format format, Bytes bytes, size_t stride) {
    const auto storage = std::make_shared<const Bytes>(std::move(bytes));
    return {format, storage->size() / stride, storage->data(), stride, storage};
}

Array Array::gather(std::span<const uint32_t> indices) const {
    const size_t size = format.size();
    const size_t padded = align_to_word(size);
    Bytes bytes(indices.size() * padded);
    for (size_t i = 0; i < indices.size(); ++i) std::memcpy(&bytes[i * padded], element(indices[i]), size);
    return owning(format, std::move(bytes), padded);
}

void Array::to_floats(float* rows, size_t width) const {
    with_type(format.component, [&](auto number) { convert<decltype(number)>(*this, rows, width); });
}

std::vector<uint32_t> Array::indices() const {
    std::vector<uint32_t> result(count);
    with_type(format.component, [&](auto number) {
        if constexpr (std::is_unsigned_v<decltype(number)>) {
            for (size_t i = 0; i < count; ++i) result[i] = io::load<decltype(number)>(element(i));
        } else {
            throw Error{"indices must be unsigned integers"};
        }
    });
    return result;
}

ArrayReader::ArrayReader(const Asset& asset)
    : asset_{asset},
      accessors_{asset.root()["accessors"]},
      views_{asset.root()["bufferViews"]},
      decompressed_(views_.size()) {
    std::vector<size_t> compressed;
    for (size_t i = 0; i < views_.size(); ++i) {
        if (meshopt_extension(views_.at(i))) compressed.push_back(i);
    }
    parallel_for(compressed.size(), [&](size_t i) {
        const Field extension = meshopt_extension(views_.at(compressed[i]));
        decompressed_[compressed[i]] = decode_meshopt(extension, asset.range(extension));
    });
    for (const Field& accessor : accessors_.items()) std::ignore = dense(accessor);
}

/// `owner` has a "bufferView" and may have a "byteOffset".
Array ArrayReader::view_of(const Field& owner, Format format, size_t count) const {
    const uint32_t index = owner["bufferView"].index(views_.size());
    const Field view = views_.at(index);
    const ByteSpan bytes = decompressed_[index].empty() ? asset_.range(view) : decompressed_[index];
    size_t stride = view["byteStride"].integer(0);
    if (stride == 0) stride = format.size();
    if (stride < format.size() || stride > max_stride) {
        view["byteStride"].fail(
            fmt::format("must be from {} to {} for {}", format.size(), max_stride, owner.location()));
    }
    const size_t offset = owner["byteOffset"].integer(0);
    const size_t end = offset + (count - 1) * stride + format.size();
    if (end > bytes.size()) owner.fail(fmt::format("ends at byte {}, but its buffer view has {}", end, bytes.size()));
    return {format, count, &bytes[offset], stride};
}

Array ArrayReader::dense(const Field& accessor) const {
    static constexpr uint8_t zeros[sizeof(glm::mat4)]{};
    const size_t count = accessor["count"].integer();
    if (count == 0) accessor["count"].fail("must be at least 1");
    const Format format = Format::of(accessor);
    return accessor["bufferView"] ? view_of(accessor, format, count) : Array{format, count, zeros, 0};
}

Array ArrayReader::read(const Field& reference) const {
    Array base = dense(accessor(reference));
    const Field sparse = accessor(reference)["sparse"];
    if (!sparse) return base;

    const size_t count = sparse["count"].integer();
    if (count == 0) return base;
    const Array values = view_of(sparse["values"], base.format, count);
    const Array places = view_of(sparse["indices"], {Format::component_of(sparse["indices"]["componentType"])}, count);
    const size_t size = base.format.size();
    Bytes bytes(base.count * size);
    for (size_t i = 0; i < base.count && base.stride > 0; ++i) std::memcpy(&bytes[i * size], base.element(i), size);
    size_t next = 0;
    for (const uint32_t place : sparse.blaming([&] { return places.indices(); })) {
        if (place >= base.count) sparse.fail(fmt::format("replaces element {} of only {}", place, base.count));
        std::memcpy(&bytes[place * size], values.element(next++), size);
    }
    return Array::owning(base.format, std::move(bytes), size);
}

void check_width(const Array& array, const Field& reference, size_t least, size_t most) {
    const size_t numbers = array.format.numbers();
    if (numbers < least || numbers > most) reference.fail("cannot be an accessor of type " + array.format.type());
}

void check_finite(const float* numbers, size_t count, const Field& reference) {
    if (!std::all_of(numbers, numbers + count, [](float number) { return std::isfinite(number); })) {
        reference.fail("holds NaN or infinity");
    }
}

}  // namespace sconce::gltf
