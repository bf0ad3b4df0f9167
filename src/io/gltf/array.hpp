// The elements of an accessor, in the numbers that the file stores.
#pragma once

#include "io/gltf/asset.hpp"

namespace sconce::gltf {

enum class Component { int8 = 5120, uint8, int16, uint16, uint32 = 5125, float32 };

/// Calls `work` with a zero of the C++ type that goes with `component`.
template <typename Work>
decltype(auto) with_type(Component component, const Work& work) {
    if (component == Component::int8) return work(int8_t{});
    if (component == Component::uint8) return work(uint8_t{});
    if (component == Component::int16) return work(int16_t{});
    if (component == Component::uint16) return work(uint16_t{});
    if (component == Component::uint32) return work(uint32_t{});
    return work(float{});
}

struct Format {
    Component component = Component::float32;
    uint32_t rows = 1;
    uint32_t columns = 1;
    bool normalized = false;

    /// Of an accessor.
    static Format of(const Field& accessor);
    /// Of a "componentType".
    static Component component_of(const Field& type);

    [[nodiscard]] size_t numbers() const { return size_t{rows} * columns; }
    /// In bytes. A matrix's columns start at multiples of 4.
    [[nodiscard]] size_t size() const;
    /// "VEC3".
    [[nodiscard]] std::string type() const;
};

/// Of a float, or of a vector or matrix of floats.
template <typename Element>
constexpr uint32_t floats_in = sizeof(Element) / 4;

inline size_t align_to_word(size_t size) { return (size + 3) / 4 * 4; }

/// Either borrows its bytes from an Asset or an ArrayReader, or shares them with its copies.
struct Array {
    Format format;
    size_t count = 0;
    const uint8_t* data = nullptr;
    size_t stride = 0;
    std::shared_ptr<const Bytes> storage;

    static Array owning(Format format, Bytes bytes, size_t stride);
    /// A copy of the elements, which are floats or vectors of floats unless `format` says otherwise.
    template <typename Element>
    static Array of(std::span<const Element> elements, Format format = {.rows = floats_in<Element>}) {
        const auto* first = reinterpret_cast<const uint8_t*>(elements.data());
        return owning(format, {first, first + elements.size_bytes()}, sizeof(Element));
    }

    [[nodiscard]] const uint8_t* element(size_t index) const { return data + index * stride; }
    /// The given elements, each at a multiple of 4 bytes.
    [[nodiscard]] Array gather(std::span<const uint32_t> indices) const;

    /// Writes each element's numbers to its row of `width` floats. The rest of the row is left alone.
    void to_floats(float* rows, size_t width) const;
    /// As floats, vectors or matrices. Components that the elements lack come from `fill`.
    template <typename Element>
    [[nodiscard]] std::vector<Element> floats(Element fill = Element{0}) const {
        std::vector<Element> elements(count, fill);
        to_floats(reinterpret_cast<float*>(elements.data()), floats_in<Element>);
        return elements;
    }
    /// Of an array of unsigned scalars.
    [[nodiscard]] std::vector<uint32_t> indices() const;
};

/// Reads accessors: interleaved, sparse or in compressed views. Safe to use from several threads.
class ArrayReader {
public:
    /// Decompresses the views, and checks that every accessor lies within its own.
    explicit ArrayReader(const Asset& asset);

    [[nodiscard]] const Asset& asset() const { return asset_; }
    /// `reference` holds an accessor's index.
    [[nodiscard]] Field accessor(const Field& reference) const { return reference.lookup(accessors_); }
    [[nodiscard]] Array read(const Field& reference) const;

private:
    [[nodiscard]] Array view_of(const Field& owner, Format format, size_t count) const;
    [[nodiscard]] Array dense(const Field& accessor) const;

    const Asset& asset_;
    Field accessors_;
    Field views_;
    std::vector<Bytes> decompressed_;
};

/// Throws unless the accessor that `reference` names has from `least` to `most` numbers in each element.
void check_width(const Array& array, const Field& reference, size_t least, size_t most);
void check_finite(const float* numbers, size_t count, const Field& reference);

/// `Array::floats`, checked to be finite and of the right type. Elements of `least` numbers will do.
template <typename Element>
std::vector<Element> finite_floats(const Array& array, const Field& reference, Element fill = Element{0},
                                   size_t least = floats_in<Element>) {
    constexpr size_t width = floats_in<Element>;
    check_width(array, reference, least, width);
    std::vector<Element> elements = array.floats(fill);
    check_finite(reinterpret_cast<const float*>(elements.data()), elements.size() * width, reference);
    return elements;
}

}  // namespace sconce::gltf
