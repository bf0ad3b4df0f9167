#include "scene/interior/furnishings.hpp"
#include "scene/interior/patterns.hpp"

#include <cmath>

namespace sconce::interior {
namespace {

/// A flat hoop about the y axis.
Primitive band(float radius, float width, float thickness) {
    const float inner = radius - thickness, half = width / 2;
    return lathe({{inner, -half}, {radius, -half}, {radius, half}, {inner, half}, {inner, -half}}, 40);
}

/// A stem that arches towards +z, with a leaflet to each side at every joint.
Model frond(float length, float reach) {
    const Path stem = sampled(18, [&](float t) {
        return length * vec3{0, t - 0.55f * reach * t * t * t, 0.65f * reach * t * t + 0.04f * t};
    });
    Model model;
    model.add(Finish::leaf, tube(stem, 0.005f, 3));
    for (size_t i = 6; i < stem.size(); ++i) {
        const vec3 along = glm::normalize(stem[i] - stem[i - 1]);
        const float size = 0.2f * length * std::sin(2.6f * float(i - 3) / float(stem.size() - 4));
        for (const float side : {-1.0f, 1.0f}) {
            model.add(Finish::leaf, loft(sampled(3, [&](float t) {
                          const vec3 rib =
                              stem[i] + size * (t * (vec3{side, 0, 0} + 0.7f * along) - vec3{0, 0.45f * t * t, 0});
                          const vec3 half_width = along * (0.003f + 0.022f * std::sin(pi * t));
                          return Path{rib - half_width, rib + half_width};
                      })));
        }
    }
    return model;
}

/// Open at both ends, so that its bulb throws light up and down.
Model lampshade(float radius, float candela) {
    const float half_height = 0.62f * radius;
    Model model;
    model.add(Finish::lampshade, lathe({{radius, -half_height}, {0.66f * radius, half_height}}, 20));
    model.add(Finish::brass, band(radius + 0.002f, 0.008f, 0.004f), at({0, -half_height, 0}));
    return model.add_lamp({}, candela);
}

Model candle() {
    Model model;
    model.add(Finish::brass, lathe({{0, -0.015f}, {0.045f, 0.005f}, {0, 0.006f}}, 8));
    model.add(Finish::ivory_paint, tube({{0, 0, 0}, {0, 0.12f, 0}}, 0.012f));
    return model.add(Finish::bulb, lathe({{0.008f, 0.12f}, {0.02f, 0.15f}, {0.012f, 0.18f}, {0, 0.205f}}, 8));
}

}  // namespace

Model picture(Finish painting, float width) {
    const vec2 size{width, width / 1.5f};
    const Outline frame{{0, 0.02f},     {0.004f, 0.036f}, {0.018f, 0.036f}, {0.024f, 0.026f}, {0.05f, 0.034f},
                        {0.07f, 0.06f}, {0.085f, 0.066f}, {0.1f, 0.055f},   {0.1f, 0}};
    Model model;
    model.add(painting, canvas(size), at({0, 0, 0.02f}));
    return model.add(Finish::brass, moulding(frame, rectangle(-size / 2.0f, size / 2.0f)));
}

Model vase(Finish finish, float height) {
    const Outline profile{{0, 0},         {0.16f, 0},     {0.15f, 0.05f}, {0.2f, 0.22f},  {0.27f, 0.42f},
                          {0.29f, 0.56f}, {0.26f, 0.68f}, {0.17f, 0.78f}, {0.11f, 0.84f}, {0.11f, 0.92f},
                          {0.16f, 1},     {0.14f, 1},     {0, 0.84f}};
    return Model{}.add(finish, lathe(profile, 20), scaled(height));
}

Model potted_palm(float height) {
    Model model;
    model.add(
        Finish::porcelain,
        lathe(
            {{0.15f, 0}, {0.22f, 0.14f}, {0.25f, 0.3f}, {0.23f, 0.42f}, {0.26f, 0.46f}, {0.22f, 0.46f}, {0.21f, 0.4f}},
            20));
    model.add(Finish::soot, lathe({{0.22f, 0.41f}, {0, 0.43f}}));
    constexpr int fronds = 13;
    for (int i = 0; i < fronds; ++i) {
        const float age = float(i) / fronds;  // old fronds are short, and droop
        model.add(frond((height - 0.4f) * (1.1f - 0.35f * age), 0.2f + 0.65f * age),
                  at({0, 0.4f, 0}, 137.5f * float(i)) * at({0, 0, 0.04f}));
    }
    return model;
}

void add_armillary_sphere(Scene& scene, const mat4& place) {
    constexpr float radius = 0.46f, hub = 1.24f;
    Model stand;
    stand.add(Finish::walnut, lathe({{0.3f, 0},
                                     {0.3f, 0.05f},
                                     {0.26f, 0.08f},
                                     {0.1f, 0.12f},
                                     {0.06f, 0.2f},
                                     {0.1f, 0.32f},
                                     {0.11f, 0.4f},
                                     {0.05f, 0.6f},
                                     {0.045f, 0.68f},
                                     {0.09f, 0.72f},
                                     {0.09f, 0.75f},
                                     {0, 0.79f}},
                                    20));
    stand.add(Finish::brass, band(radius, 0.02f, 0.035f), at({0, hub, 0}) * pitched(90));
    stand.add(Finish::brass, band(radius + 0.06f, 0.012f, 0.07f), at({0, hub, 0}));
    stand.add(Finish::brass, sphere(0.085f, 20), at({0, hub, 0}));
    stand.add(Finish::brass, tube({{0, -0.6f, 0}, {0, 0.6f, 0}}, 0.007f), at({0, hub, 0}) * rolled(23));
    Index parent = stand.place(scene, "armillary sphere", {place});

    // Gimbals: each ring turns on pivots in the one around it.
    mat4 pivot = at({0, hub, 0}) * rolled(23) * at({}, 50);
    for (int i = 0; i < 3; ++i) {
        const float size = radius - 0.05f - 0.075f * float(i);
        Model ring;
        ring.add(Finish::brass, band(size, 0.04f, 0.008f), pitched(90));
        ring.add(i == 1 ? Finish::marble : Finish::porcelain, sphere(0.034f, 12), rolled(35) * at({size, 0, 0}));
        if (i > 0) {
            for (const float end : {-1.0f, 1.0f})
                ring.add(Finish::brass, tube({{0, end * size, 0}, {0, end * (size + 0.075f), 0}}, 0.006f));
        }
        parent = ring.place(scene, "armillary ring", {pivot}, parent);
        spin(scene, parent, i == 1 ? -3 : 2 + i);
        pivot = rolled(70) * at({}, 55);
    }
}

void add_mobile(Scene& scene, const mat4& place) {
    constexpr std::array colors{Finish::brass, Finish::porcelain, Finish::ivory_paint, Finish::iron};
    std::optional<Index> parent;
    mat4 hook = place;
    for (size_t i = 0; i < colors.size(); ++i) {
        const float reach = 0.62f - 0.11f * float(i), drop = i == 0 ? 0.55f : 0.17f, disc = 0.24f * reach;
        const Path wire = sampled(8, [&](float t) {
            return vec3{reach * (1.5f * t - 0.5f), -drop - 0.2f * (t - 1.0f / 3) * (t - 1.0f / 3), 0};
        });
        Model arm;
        arm.add(Finish::iron, tube({{0, -drop, 0}, {0, 0, 0}}, 0.003f, 4));
        arm.add(Finish::iron, tube(wire, 0.005f, 4));
        arm.add(colors[i], lathe({{0, -0.012f}, {disc, 0}, {0, 0.012f}}, 24), at(wire.back()) * pitched(90));
        parent = arm.place(scene, "mobile", {hook}, parent);
        spin(scene, *parent, i % 2 == 0 ? 2 : -3);
        hook = at(wire.front(), 70);
    }
}

Model wall_sconce() {
    const Path arm = sampled(8, [](float t) {
        return vec3{0, -0.17f - 0.09f * std::sin(pi * t) + 0.09f * t * t, 0.1f - 0.1f * std::cos(pi * t)};
    });
    Model model;
    model.add(Finish::brass, lathe({{0.06f, 0}, {0.055f, 0.012f}, {0.02f, 0.025f}, {0, 0.03f}}),
              at({0, -0.18f, 0}) * pitched(90));
    model.add(Finish::brass, tube(arm, 0.008f));
    return model.add(lampshade(0.12f, 22), at({0, 0, 0.2f}));
}

Model shaded_lamp(float height) {
    const bool tall = height > 1;
    const float radius = tall ? 0.25f : 0.19f, neck = height - 0.7f * radius;
    Model model = tall ? Model{}.add(Finish::brass, lathe({{0.16f, 0}, {0.15f, 0.02f}, {0.03f, 0.05f}, {0.01f, 0.12f}}))
                       : vase(Finish::porcelain, neck - 0.03f);
    model.add(Finish::brass, tube({{0, 0.1f, 0}, {0, neck, 0}}, 0.01f));
    return model.add(lampshade(radius, tall ? 60 : 32), at({0, height, 0}));
}

Model chandelier(float radius, float drop, float candela) {
    const Path arm = sampled(10, [&](float t) {
        return vec3{0, 0.08f * t - 0.32f * radius * std::sin(pi * t) * t, radius * std::sin(pi / 2 * t)};
    });
    Model branch;
    branch.add(Finish::brass, tube(arm, 0.009f, 5)).add(candle(), at(arm.back()));

    Model model;
    model.add(Finish::brass, lathe({{0.008f, 0.4f - drop}, {0.008f, -0.08f}, {0.05f, -0.06f}, {0.09f, 0}}, 10));
    model.add(Finish::brass,
              lathe({{0, -0.2f},
                     {0.06f, -0.17f},
                     {0.08f, -0.11f},
                     {0.05f, -0.05f},
                     {0.025f, -0.03f},
                     {0.06f, 0},
                     {0.02f, 0.06f},
                     {0.045f, 0.18f},
                     {0.018f, 0.3f},
                     {0.035f, 0.36f},
                     {0.008f, 0.42f}},
                    12),
              at({0, -drop, 0}));
    for (int i = 0; i < 8; ++i) model.add(branch, at({0, -drop, 0}, 45 * float(i) + 10));
    for (int i = 0; i < 4; ++i) model.add(branch, at({0, 0.26f - drop, 0}, 90 * float(i) + 32) * scaled(0.65f));
    // One light stands for all the bulbs. From well below the arms, their shadow on the ceiling stays small.
    return model.add_lamp({0, -drop - 0.7f * radius - 0.1f, 0}, candela);
}

}  // namespace sconce::interior
