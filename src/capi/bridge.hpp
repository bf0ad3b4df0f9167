// What the functions of sconce.h share: their handles, argument checks, and conversions to and from C++.
#pragma once

#include <sconce/sconce.h>
#include <sconce/upscale.hpp>

#include <cstring>

struct SconceContext : sconce::Context {
    using Context::Context;
};

struct SconceGuides : sconce::TemporalGuides {
    using TemporalGuides::TemporalGuides;
};

namespace sconce::capi {

/// Keeps the message of the exception being handled, and returns its status.
SconceStatus report_exception() noexcept;

/// Runs `body`, and lets no exception into C.
SconceStatus guarded(auto&& body) noexcept {
    try {
        body();
        return sconce_ok;
    } catch (...) {
        return report_exception();
    }
}

[[noreturn]] void refuse(const char* argument, const char* reason);

template <class T>
T& required(T* pointer, const char* name) {
    if (pointer == nullptr) refuse(name, "is null");
    return *pointer;
}

/// Stores a new object in `*handle`, which is null after a failure.
template <class Handle>
void create(Handle** handle, auto&&... arguments) {
    required(handle, "the result") = nullptr;
    *handle = new Handle(arguments...);
}

/// The C++ enumerator in the same position. C allows any integer in an enum, so it is read as one.
template <class Enum>
Enum enumerator(const auto& value, Enum last, const char* name) {
    uint32_t position = 0;
    static_assert(sizeof value == sizeof position);
    std::memcpy(&position, &value, sizeof position);
    if (position > static_cast<uint32_t>(last)) refuse(name, "is none of its enumerators");
    return static_cast<Enum>(position);
}

inline Size from_c(SconceSize size) { return {size.width, size.height}; }
inline SconceSize to_c(Size size) { return {size.width, size.height}; }

inline Jitter from_c(SconceJitter jitter) { return {jitter.x, jitter.y}; }

inline TextureRef from_c(const SconceTexture& ref) {
    return {ref.texture, {ref.x, ref.y, from_c(ref.size)}, ref.mip, ref.layer};
}
inline SconceTexture to_c(const TextureRef& ref) {
    return {ref.texture, ref.viewport.x, ref.viewport.y, to_c(ref.size()), ref.mip, ref.layer};
}

inline GeometryInputs from_c(const SconceGeometryInputs& inputs) {
    return {.depth = from_c(inputs.depth),
            .motion = from_c(inputs.motion),
            .camera = {inputs.camera.view, inputs.camera.projection},
            .motion_scale = std::to_array(inputs.motion_scale),
            .motion_is_jittered = inputs.motion_is_jittered};
}

}  // namespace sconce::capi
