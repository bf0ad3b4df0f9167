#include "scene/interior/furnishings.hpp"
#include "scene/interior/patterns.hpp"

#include <cmath>

namespace sconce::interior {
namespace {

Primitive turned_leg(float height, float radius) {
    Outline profile{{0.45f, 0},    {0.6f, 0.05f}, {0.45f, 0.09f}, {0.95f, 0.68f},
                    {0.6f, 0.76f}, {1, 0.82f},    {0.7f, 0.87f},  {0.9f, 1}};
    for (vec2& point : profile) point *= vec2{radius, height};
    return lathe(profile, 8);
}

/// Four legs, at (±x, ±z).
Model legs(vec2 corner, float height, float radius) {
    const Primitive leg = turned_leg(height, radius);
    Model model;
    for (const float x : {-corner.x, corner.x}) {
        for (const float z : {-corner.y, corner.y}) model.add(Finish::walnut, leg, at({x, 0, z}));
    }
    return model;
}

/// It stands to the right of x = 0, with its spine at z = 0.
Primitive book(vec3 size, int binding) {
    Primitive shape = box({0, 0, -size.z}, {size.x, size.y, 0});
    for (size_t i = 0; i < shape.positions.size(); ++i) {
        const vec3 point = shape.positions[i] / size, normal = shape.normals[i];
        const vec2 on_spine{glm::mix(0.06f, 0.94f, point.x), glm::mix(0.995f, page_strip + 0.01f, point.y)};
        const vec2 on_cover{0.5f + 0.1f * point.z, 0.72f - 0.02f * point.y};
        const vec2 on_pages{on_spine.x, page_strip * (0.5f + 0.2f * (point.z + point.y * normal.z))};
        const vec2 uv = normal.z > 0 ? on_spine : normal.x != 0 ? on_cover : on_pages;
        shape.texcoords[0][i] = {(float(binding) + uv.x) / spine_count, uv.y};
        // Normals that lean outwards round the spine at no cost in triangles.
        if (normal.z > 0) shape.normals[i] = glm::normalize(vec3{point.x - 0.5f, 0, 0.9f});
    }
    return shape;
}

/// Sets of matching volumes from x = 0 to `width`, with a gap here and there.
Model row_of_books(float width, float headroom, int seed) {
    Model row;
    float x = 0.01f;
    for (int set = 0; x < width; ++set) {
        const auto pick = [&](int what) { return random(seed, set, what); };
        const vec3 size{0.03f + 0.03f * pick(0), headroom * (0.6f + 0.3f * pick(1)), 0.2f};
        const Primitive volume = book(size, int(pick(2) * spine_count));
        for (int i = 0; i <= int(6 * pick(3) * pick(4)); ++i, x += size.x + 0.002f) {
            if (x + size.x > width) return row;
            row.add(Finish::books, volume, at({x, 0, -0.03f * pick(5) - 0.008f * random(seed, set, 10 + i)}));
        }
        if (pick(6) > 0.1f || x + 0.2f > width) continue;
        row.add(Finish::books, volume, at({x + 0.26f * size.y, 0, -0.02f}) * rolled(15));
        x += 0.19f;
    }
    return row;
}

}  // namespace

Model sofa(Finish cover, int seats) {
    const float seat = 0.6f, half = seat * float(seats) / 2;
    Model model = legs({half + 0.08f, 0.33f}, 0.17f, 0.035f);
    model.add(cover, box({-half - 0.04f, 0.16f, -0.4f}, {half + 0.04f, 0.33f, 0.4f}, 0.03f));
    model.add(cover, box({-half - 0.1f, 0, -0.07f}, {half + 0.1f, 0.68f, 0.07f}, 0.06f),
              at({0, 0.18f, -0.35f}) * pitched(-8));
    for (const float side : {-1.0f, 1.0f}) {
        const Outline roll{{0, -0.42f},     {0.07f, -0.415f}, {0.095f, -0.38f},
                           {0.095f, 0.38f}, {0.07f, 0.415f},  {0, 0.42f}};
        model.add(cover, box({-0.07f, 0.16f, -0.4f}, {0.07f, 0.58f, 0.41f}, 0.03f), at({side * (half + 0.07f), 0, 0}));
        model.add(cover, lathe(roll), at({side * (half + 0.09f), 0.57f, 0.01f}) * pitched(90));
    }
    for (int i = 0; i < seats; ++i) {
        const float x = seat * float(i) - half;
        model.add(cover, box({x, 0.32f, -0.28f}, {x + seat, 0.47f, 0.44f}, 0.055f));
        model.add(cover, box({x, 0, -0.08f}, {x + seat, 0.47f, 0.08f}, 0.07f), at({0, 0.45f, -0.22f}) * pitched(-13));
    }
    return model;
}

Model cushion(Finish cover) {
    const Primitive half = loft(sampled(8, [](float v) {
        return sampled(8, [&](float u) {
            const vec2 p{-std::cos(pi * u), -std::cos(pi * v)}, slack = glm::max(1.0f - p * p, 0.0f);
            return vec3{0.21f * p * (1.0f - 0.09f * vec2{slack.y, slack.x}), 0.075f * std::sqrt(slack.x * slack.y)};
        });
    }));
    return Model{}.add(cover, half, at({0, 0.2f, 0})).add(cover, half, at({0, 0.2f, 0}, 180));
}

Model dining_chair() {
    Model model = legs({0.19f, 0.18f}, 0.42f, 0.025f);
    model.add(Finish::walnut, box({-0.23f, 0.4f, -0.22f}, {0.23f, 0.45f, 0.22f}, 0.01f));
    model.add(Finish::linen, box({-0.21f, 0.43f, -0.17f}, {0.21f, 0.49f, 0.21f}, 0.028f));
    const auto on_hoop = [](float t) {
        const float rise = std::pow(std::max(std::sin(pi * t), 0.0f), 0.55f);
        return vec3{-0.21f * std::cos(pi * t), 0.44f + 0.54f * rise, -0.19f - 0.1f * rise};
    };
    model.add(Finish::walnut, tube(sampled(16, on_hoop), 0.015f));
    for (const vec3& top : sampled(4, [&](float t) { return on_hoop(glm::mix(0.27f, 0.73f, t)); }))
        model.add(Finish::walnut, tube({{0.7f * top.x, 0.44f, -0.19f}, top}, 0.007f));
    return model;
}

Model table(vec3 size, Finish top) {
    const vec2 half{size.x / 2, size.z / 2}, frame = half - 0.04f;
    Model model = legs(frame - 0.04f, size.y - 0.1f, 0.04f);
    model.add(Finish::walnut, box({-frame.x, size.y - 0.11f, -frame.y}, {frame.x, size.y - 0.03f, frame.y}, 0.005f));
    return model.add(top, box({-half.x, size.y - 0.035f, -half.y}, {half.x, size.y, half.y}, 0.012f));
}

Model round_table(float radius, float height) {
    const Outline profile{{0.6f * radius, 0},      {0.6f * radius, 0.03f},
                          {0.06f, 0.07f},          {0.03f, 0.14f},
                          {0.055f, 0.4f * height}, {0.025f, height - 0.14f},
                          {0.06f, height - 0.03f}, {radius, height - 0.03f},
                          {radius, height},        {0, height}};
    return Model{}.add(Finish::walnut, lathe(profile, 24));
}

Model bookcase(float width, float height, int seed) {
    constexpr float depth = 0.36f, plinth = 0.12f, crown = 0.1f;
    const float half = width / 2;
    const int bays = int(std::lround(width)), shelves = int((height - plinth - crown) / 0.34f);
    const float bay = width / float(bays), rise = (height - plinth - crown) / float(shelves);

    Model model;
    model.add(Finish::walnut, box({-half, 0, 0}, {half, height - crown, 0.07f}));
    model.add(Finish::walnut, box({-half - 0.03f, 0, 0}, {half + 0.03f, plinth, depth + 0.03f}, 0.01f));
    model.add(Finish::walnut, box({-half - 0.05f, height - crown, 0}, {half + 0.05f, height, depth + 0.05f}, 0.015f));
    for (int i = 0; i <= bays; ++i)
        model.add(Finish::walnut, box({-0.025f, plinth, 0}, {0.025f, height - crown, depth + 0.015f}),
                  at({bay * float(i) - half, 0, 0}));
    for (int shelf = 0; shelf < shelves; ++shelf) {
        const float y = plinth + rise * float(shelf);
        if (shelf > 0) model.add(Finish::walnut, box({-half, y - 0.028f, 0.07f}, {half, y, depth}));
        for (int i = 0; i < bays; ++i)
            model.add(row_of_books(bay - 0.05f, rise - 0.03f, 100 * seed + 10 * shelf + i),
                      at({bay * float(i) - half + 0.025f, y, depth - 0.02f}));
    }
    return model;
}

Model book_pile(int count, int seed) {
    Model pile;
    for (int i = 0; i < count; ++i) {
        const vec3 size{0.038f, 0.3f - 0.025f * float(i), 0.22f - 0.015f * float(i)};
        const mat4 lying = at({size.y / 2, 0, size.z / 2}) * rolled(90);
        pile.add(Finish::books, book(size, int(random(seed, i) * spine_count)),
                 at({0, size.x * float(i), 0}, 30 * random(seed, i, 1)) * lying);
    }
    return pile;
}

Model rug(float length) {
    const vec2 size{length, length / 1.5f};
    Model flat;
    flat.add(Finish::carpet, canvas(size), at({0, 0, 0.012f}));
    flat.add(Finish::rust_cloth, moulding({{0, 0.012f}, {0.012f, 0}}, rectangle(-size / 2.0f, size / 2.0f)));
    return Model{}.add(flat, pitched(-90));
}

}  // namespace sconce::interior
