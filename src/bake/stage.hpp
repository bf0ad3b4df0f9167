// One product of a bake. Each stage starts when the one before it has stored its result.
#pragma once

#include <sconce/scene.hpp>

namespace sconce::baking {

class Stage {
public:
    virtual ~Stage() = default;

    /// Works for a few hundredths of a second, and returns whether work remains.
    virtual bool advance() = 0;
    /// Rises from 0 to 1.
    [[nodiscard]] virtual float progress() const = 0;
    /// Puts the result into `scene`. Before the work is done it stores a preview, or nothing.
    virtual void store(Scene& scene) = 0;
};

}  // namespace sconce::baking
