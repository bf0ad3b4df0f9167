// The unwrapper's baseline: xatlas on two cores, with default chart options, one page of 1024 texels and padding 2.
#pragma once

#include <algorithm>
#include <string_view>

namespace sconce::measure {

struct XatlasResult {
    std::string_view scene;
    double seconds;
    double charts;
    double percent_covered;
};

/// Null for a scene on which it was not measured.
inline const XatlasResult* xatlas_on(std::string_view scene) {
    static constexpr XatlasResult results[] = {
        {"sponza", 6.1, 10'692, 18.8},   {"grey_white_room", 3.6, 2'925, 32.7}, {"tatami_room", 1.0, 888, 63.2},
        {"modern_hall", 0.8, 944, 68.0}, {"zdm2", 0.8, 12'294, 12.7},
    };
    const auto* found = std::ranges::find(results, scene, &XatlasResult::scene);
    return found == std::end(results) ? nullptr : found;
}

}  // namespace sconce::measure
