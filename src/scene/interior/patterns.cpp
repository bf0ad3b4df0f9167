#include "scene/interior/patterns.hpp"

#include <sconce/image.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace sconce::interior {
namespace {

using glm::ivec2;
using glm::mix;
using glm::smoothstep;
using glm::vec2;
using glm::vec3;

constexpr float tau = glm::two_pi<float>();

int wrapped(int value, int period) { return (value % period + period) % period; }

/// Smooth noise in [0, 1) with `cells` bumps across the unit square, which it tiles.
float noise(vec2 uv, ivec2 cells, int seed) {
    const vec2 point = uv * vec2{cells};
    const ivec2 cell{glm::floor(point)};
    const vec2 t = smoothstep(0.0f, 1.0f, point - vec2{cell});
    const int left = wrapped(cell.x, cells.x), right = left + 1 == cells.x ? 0 : left + 1;
    const auto row = [&](int y) { return mix(random(left, y, seed), random(right, y, seed), t.x); };
    return mix(row(wrapped(cell.y, cells.y)), row(wrapped(cell.y + 1, cells.y)), t.y);
}

float clouds(vec2 uv, ivec2 cells, int seed, int octaves = 4) {
    float sum = 0.5f, weight = 0.55f;
    for (int i = 0; i < octaves; ++i, weight /= 2) sum += weight * (noise(uv, cells << i, seed + i) - 0.5f);
    return sum;
}

/// 0 between growth rings, 1 on them. Grain runs along u.
float grain(vec2 uv, int seed) {
    const float rings = glm::fract(9 * noise(uv, {1, 5}, seed) + 0.5f * noise(uv, {6, 20}, seed + 1));
    return 0.5f * rings * rings + 0.5f * noise(uv, {8, 96}, seed + 2);
}

float veins(vec2 uv, int seed) {
    const float wave = std::abs(std::sin(tau * (uv.x + uv.y + 1.3f * clouds(uv, {3, 3}, seed, 5))));
    return 0.55f * smoothstep(0.14f, 0.0f, wave) + 0.3f * (1 - wave);
}

/// Distance from the origin, with `petals` scallops: its contours are flowers.
float rosette(vec2 point, float petals, float depth) {
    return glm::length(point) * (1 + depth * std::abs(std::sin(petals / 2 * std::atan2(point.y, point.x))));
}

struct Landscape {
    vec3 zenith, horizon, far_ridge, near_ridge;
    vec2 sun;
    int seed;
};

/// Ridge behind ridge, mirrored in a lake.
Texel paint(const Landscape& land, vec2 uv) {
    constexpr float shore = 0.74f;
    constexpr int ridges = 5;
    const float brush = clouds(uv, {24, 60}, 3, 2);
    const bool lake = uv.y > shore;
    if (lake) uv = {uv.x + 0.04f * (noise(uv, {6, 90}, 5) - 0.5f), shore - 2.2f * (uv.y - shore)};

    const float from_sun = glm::length((uv - land.sun) * vec2{1.4f, 1});
    vec3 color = mix(land.zenith, land.horizon, smoothstep(-0.1f, 0.5f, uv.y));
    color = mix(color, land.horizon * 1.15f, smoothstep(0.5f, 0.75f, clouds(uv, {3, 10}, land.seed)));
    color =
        mix(color, vec3{1, 0.9f, 0.66f}, std::max(smoothstep(0.05f, 0.042f, from_sun), 0.6f * std::exp(-7 * from_sun)));
    for (int i = 0; i < ridges; ++i) {
        const float near = float(i) / (ridges - 1);
        const float crest = mix(0.4f, 0.7f, near) +
                            mix(0.42f, 0.2f, near) * (clouds({uv.x, 0}, {3 + i, 1}, land.seed + 9 * i, 5) - 0.5f);
        const vec3 rock = mix(land.far_ridge, land.near_ridge, std::sqrt(near));
        const float mist = 0.45f * (1 - near) * smoothstep(0.0f, 0.2f, uv.y - crest);
        color = mix(color, mix(rock, land.horizon, mist), smoothstep(0.0f, 0.005f, uv.y - crest));
    }
    return {color * (lake ? 0.62f : 0.9f) * (0.88f + 0.24f * brush), 0.6f, 0.0006f * brush};
}

}  // namespace

vec3 rgb(uint32_t code) {
    const auto channel = [&](int shift) { return srgb_to_linear(float(code >> shift & 0xff) / 255); };
    return {channel(16), channel(8), channel(0)};
}

float random(int a, int b, int c) {
    uint32_t bits = uint32_t(a) * 0x9e3779b1u + uint32_t(b) * 0x85ebca77u + uint32_t(c) * 0xc2b2ae3du + 1;
    bits = (bits ^ bits >> 16) * 0x21f0aaadu;
    bits = (bits ^ bits >> 15) * 0x735a2d97u;
    return float(bits >> 8) / (1 << 24);
}

Texel herringbone(vec2 uv) {
    constexpr int length = 6, cells = 4 * length;  // in plank widths
    const ivec2 cell{uv * float(cells)};
    const vec2 within = glm::fract(uv * float(cells));
    const int diagonal = wrapped(cell.x - cell.y, 2 * length);
    const bool across = diagonal < length;
    const int step = across ? diagonal : 2 * length - 1 - diagonal;
    const ivec2 start = cell - (across ? ivec2{step, 0} : ivec2{0, step});
    const int plank = wrapped(start.x, cells) * cells + wrapped(start.y, cells);
    const vec2 local = (across ? within : vec2{within.y, within.x}) + vec2{step, 0};

    static const vec3 dark = rgb(0x7a4c18), light = rgb(0xb58232);
    const float figure = grain(local / vec2{12, 4}, 3 * plank);
    const float face = smoothstep(0.0f, 0.045f, std::min({local.x, length - local.x, local.y, 1 - local.y}));
    const vec3 wood = mix(dark, light, random(plank)) * (1.12f - 0.45f * figure);
    const float tilt = (random(plank, 1) - 0.5f) * local.y;
    return {wood * mix(0.3f, 1.0f, face), 0.2f + 0.1f * figure + 0.06f * random(plank, 2),
            0.0005f * face + 0.0008f * tilt};
}

Texel marble(vec2 uv) { return {mix(vec3{0.82f, 0.79f, 0.73f}, vec3{0.36f, 0.35f, 0.35f}, veins(uv, 1)), 0.18f}; }

Texel chequered_marble(vec2 uv) {
    const ivec2 tile{uv * 4.0f};
    const vec2 from_edge = 0.5f - glm::abs(glm::fract(uv * 4.0f) - 0.5f);
    const float face = smoothstep(0.003f, 0.012f, std::min(from_edge.x, from_edge.y));
    const vec2 slab = 1.5f * uv + vec2{random(tile.x, tile.y), random(tile.x, tile.y, 1)};
    const vec3 stone =
        (tile.x + tile.y) % 2 == 0 ? marble(slab).color : vec3{0.02f, 0.026f, 0.026f} + 0.09f * veins(slab, 7);
    return {mix(vec3{0.16f, 0.14f, 0.12f}, stone, face), mix(0.8f, 0.14f, face), 0.0008f * face};
}

Texel wood_grain(vec2 uv) {
    const float figure = grain(uv, 11);
    return {mix(vec3{0.2f, 0.085f, 0.035f}, vec3{0.07f, 0.026f, 0.012f}, figure), 0.3f + 0.15f * figure,
            -0.0001f * figure};
}

// Satin flowers on a matt ground, in a half-drop lattice of ogees.
Texel damask(vec2 uv) {
    const float lattice = std::cos(tau * uv.x) + std::cos(tau * uv.y);
    const vec2 local = glm::fract(lattice > 0 ? uv + 0.5f : uv) - 0.5f;
    const float flower = rosette({1.25f * local.x, local.y + 0.02f}, 10, -0.42f);
    const float leaves = smoothstep(0.165f, 0.155f, flower) * smoothstep(0.006f, 0.014f, std::abs(flower - 0.075f));
    const float satin = std::max(leaves, smoothstep(0.06f, 0.03f, std::abs(std::abs(lattice) - 0.13f)));
    return {vec3{mix(0.72f, 1.0f, satin) * (0.94f + 0.06f * noise(uv, {128, 16}, 2))}, mix(0.85f, 0.55f, satin),
            0.0002f * satin};
}

Texel weave(vec2 uv) {
    const float thread = std::sin(tau * 16 * uv.x) * std::sin(tau * 16 * uv.y);
    const float slub = (noise(uv, {32, 4}, 1) + noise(uv, {4, 32}, 2)) / 2;
    return {vec3{0.72f + 0.08f * thread + 0.2f * slub}, 0.9f, 0.0003f * thread};
}

Texel carpet(vec2 uv) {
    static const vec3 madder = rgb(0x8e2c25), indigo = rgb(0x1f3048), ivory = rgb(0xd9c7a0), ochre = rgb(0xbd8a3e),
                      teal = rgb(0x3f6d6a);
    const vec2 half{1.5f, 1}, point = glm::abs(uv * 2.0f - 1.0f) * half;
    const auto flowers = [&](vec2 at, float spacing, vec3 ground, vec3 petal) {
        const vec2 local = glm::fract(at / spacing) - 0.5f;
        const float bloom = rosette(local, 8, 0.45f);
        const float vine = std::abs(std::abs(local.x) + std::abs(local.y) - 0.68f);
        return bloom < 0.09f ? ochre : bloom < 0.17f ? ground : bloom < 0.34f ? petal : vine < 0.04f ? teal : ground;
    };
    const float inset = std::min(half.x - point.x, half.y - point.y);
    const float medallion = rosette(point / vec2{1.35f, 1}, 16, 0.16f);
    const float corner = rosette(point - half + 0.3f, 16, 0.16f);

    vec3 color = flowers(point, 0.14f, madder, ochre * 0.7f);
    if (medallion < 0.5f || corner < 0.42f) color = ivory;
    if (medallion < 0.47f || corner < 0.39f) color = flowers(point, 0.1f, indigo, ivory);
    if (medallion < 0.24f) color = std::array{ivory, teal, ochre, madder, ivory}[size_t(medallion / 0.05f)];
    if (inset < 0.31f) color = flowers(point, 0.05f, ivory, madder);
    if (inset < 0.25f) color = flowers(half - point - 0.05f, 0.2f, indigo, ivory);
    if (inset < 0.05f) color = inset < 0.025f ? madder : ochre;
    const float pile = noise(uv, {384, 256}, 4);
    return {color * (0.62f + 0.22f * pile + 0.3f * noise(uv, {60, 3}, 6)), 0.95f, 0.001f * pile};
}

Texel book_spines(vec2 uv) {
    if (uv.y < page_strip) return {vec3{0.62f, 0.52f, 0.36f}, 0.9f};
    static const std::array bindings{rgb(0x7a2420), rgb(0x9a5a2c), rgb(0x28463a), rgb(0x24344f),
                                     rgb(0x54301e), rgb(0xc4ab7c), rgb(0xa33c26), rgb(0x3a6466)};
    const vec3 gilt{0.8f, 0.55f, 0.18f};
    const int book = int(uv.x * spine_count);
    const vec2 local{glm::fract(uv.x * spine_count), (uv.y - page_strip) / (1 - page_strip)};
    const float from_band = std::abs(glm::fract(local.y * (book % 3 == 0 ? 6 : 1) + 0.42f) - 0.5f);
    const float title = std::abs(local.y - 0.24f - 0.08f * random(book, 1));
    const bool on_label = title < 0.07f && std::abs(local.x - 0.5f) < 0.36f;
    const bool lettering = on_label && title < 0.05f && noise(uv, {spine_count * 9, 90}, 8) > 0.58f;
    const bool ruled = from_band < (book % 3 == 0 ? 0.04f : 0.012f) || std::abs(local.y - 0.92f) < 0.008f;

    vec3 color = bindings[book % bindings.size()] * (0.6f + 0.5f * random(book) + 0.25f * noise(uv, {96, 12}, 9));
    if (on_label && book % 5 < 3) color *= 0.25f;
    return {lettering || ruled ? gilt : color, 0.55f, ruled ? 0.0005f : 0};
}

Texel mountains_at_dusk(vec2 uv) {
    static const Landscape land{rgb(0x4d6f8a), rgb(0xf0b06a), rgb(0xa87078), rgb(0x1d2430), {0.66f, 0.3f}, 40};
    return paint(land, uv);
}

Texel mountains_in_mist(vec2 uv) {
    static const Landscape land{rgb(0x7fa3b5), rgb(0xe6dcc0), rgb(0x7f9ca6), rgb(0x1f3629), {0.27f, 0.2f}, 73};
    return paint(land, uv);
}

}  // namespace sconce::interior
