#include "scene/interior/architecture.hpp"

#include <cmath>

namespace sconce::interior {
namespace {

constexpr float slab = 0.3f;     // floors and ceilings
constexpr float buried = 0.05f;  // how far a wall runs on into its neighbours, so that no joint lets light in
constexpr float dado_height = 0.95f;
constexpr int arch_steps = 16;

/// Clockwise from the bottom left corner to the bottom right one.
Outline outline(const Opening& opening) {
    const float radius = opening.width / 2, bottom = opening.sill > 0 ? opening.sill : -buried / 2;
    const vec2 hub{opening.x, opening.top - radius};
    Outline points =
        sampled(arch_steps, [&](float t) { return hub + radius * vec2{-std::cos(pi * t), std::sin(pi * t)}; });
    points.insert(points.begin(), {hub.x - radius, bottom});
    points.emplace_back(hub.x + radius, bottom);
    return points;
}

/// A rectangle with an opening cut out of it. Fans from its corners leave no vertex on another triangle's edge.
Primitive pierced(vec2 min, vec2 max, const Opening& opening) {
    Outline points = outline(opening);
    const auto last = uint32_t(points.size() - 1), apex = last / 2;
    const uint32_t low_left = last + 1, top_left = last + 2, top_right = last + 3, low_right = last + 4;
    points.insert(points.end(), {min, {min.x, max.y}, max, {max.x, min.y}});
    std::vector<uint32_t> indices{low_left,  0,        top_left,  top_left, apex,     top_right, top_right, last,
                                  low_right, low_left, low_right, last,     low_left, last,      0};
    for (uint32_t i = 0; i < last; ++i) indices.insert(indices.end(), {i, i + 1, i < apex ? top_left : top_right});
    return sheet(points, indices);
}

/// One face of a wall, as a bay for each opening.
Model wall_face(Finish finish, vec2 min, vec2 max, const std::vector<Opening>& openings) {
    Model face;
    if (openings.empty()) face.add(finish, sheet({min, {max.x, min.y}, max, {min.x, max.y}}, {0, 1, 2, 0, 2, 3}));
    for (size_t i = 0; i < openings.size(); ++i) {
        const float right = i + 1 < openings.size() ? (openings[i].x + openings[i + 1].x) / 2 : max.x;
        face.add(finish, pierced(min, {right, max.y}, openings[i]));
        min.x = right;
    }
    return face;
}

/// A closed solid from z = 0 back to the wall's thickness.
Model masonry(Finish finish, vec2 min, vec2 max, const std::vector<Opening>& openings) {
    std::vector<Opening> from_behind(openings.rbegin(), openings.rend());
    for (Opening& opening : from_behind) opening.x = -opening.x;
    Model wall = wall_face(finish, min, max, openings);
    const bool is_inner = !openings.empty() && openings[0].sill == 0;
    wall.add(wall_face(is_inner ? Finish::plaster : Finish::stucco, min, max, from_behind),
             at({0, 0, -wall_thickness}, 180));
    wall.add(Finish::stucco, moulding({{0, 0}, {0, -wall_thickness}}, rectangle(min, max)));
    for (const Opening& opening : openings) {
        Outline reveal = outline(opening);
        reveal.push_back(reveal.front());
        wall.add(Finish::ivory_paint, moulding({{0, -wall_thickness}, {0, 0}}, reveal));
    }
    return wall;
}

/// Sashes with a fanlight, glass and a sill.
Model window(const Opening& opening) {
    const float radius = opening.width / 2, spring = opening.top - radius;
    const Outline bar{{-0.014f, -0.02f}, {-0.014f, 0.02f}, {0.014f, 0.02f}, {0.014f, -0.02f}, {-0.014f, -0.02f}};
    const Opening centred{.width = opening.width, .top = opening.top, .sill = opening.sill};
    Outline frame = outline(centred);
    frame.push_back(frame.front());

    Model sash;
    sash.add(Finish::ivory_paint, moulding({{0, -0.04f}, {-0.06f, -0.04f}, {-0.06f, 0.04f}, {0, 0.04f}}, frame));
    const auto add_bar = [&](const Outline& path) { sash.add(Finish::ivory_paint, moulding(bar, path)); };
    const auto on_fan = [&](float share, float t) {
        return vec2{0, spring} + share * radius * vec2{-std::cos(pi * t), std::sin(pi * t)};
    };
    for (const float x : {-radius / 3, radius / 3}) add_bar({{x, opening.sill}, {x, spring}});
    for (const float t : {0.25f, 0.5f, 0.75f}) add_bar({on_fan(1.0f / 3, t), on_fan(1, t)});
    add_bar(sampled(8, [&](float t) { return on_fan(1.0f / 3, t); }));
    const int rows = int(std::lround((spring - opening.sill) / 0.55f));
    for (int row = 1; row <= rows; ++row) {
        const float y = glm::mix(opening.sill, spring, float(row) / float(rows));
        sash.add(Finish::ivory_paint, box({-radius, y - 0.016f, -0.024f}, {radius, y + 0.016f, 0.024f}));
    }
    sash.add(Finish::glass, canvas({opening.width, opening.top - opening.sill}),
             at({0, (opening.top + opening.sill) / 2, 0}));

    Model model;
    model.add(sash, at({0, 0, -0.22f}));
    model.add(Finish::ivory_paint, box({-radius - 0.18f, -0.04f, -0.18f}, {radius + 0.18f, 0.012f, 0.08f}, 0.012f),
              at({0, opening.sill, 0}));
    return model;
}

/// Skirting, raised panels and a dado rail.
Model wainscot(float left, float right) {
    const Outline profile{{0, 0.04f},      {0.15f, 0.04f},  {0.17f, 0.026f}, {0.19f, 0.014f},      {0.86f, 0.014f},
                          {0.875f, 0.03f}, {0.91f, 0.034f}, {0.925f, 0.05f}, {dado_height, 0.05f}, {dado_height, 0}};
    const Outline bead{{0, 0.014f}, {0.008f, 0.03f}, {0.024f, 0.032f}, {0.036f, 0.014f}};
    Model model;
    model.add(Finish::ivory_paint, moulding(profile, {{left, 0}, {right, 0}}));
    const int panels = std::max(int(std::lround((right - left) / 0.8f)), 1);
    const float pitch = (right - left) / float(panels);
    for (int i = 0; i < panels; ++i) {
        const float x = left + pitch * float(i);
        model.add(Finish::ivory_paint, moulding(bead, rectangle({x + 0.11f, 0.31f}, {x + pitch - 0.11f, 0.74f})));
    }
    return model;
}

/// It hangs from y = 0, with a row of dentils.
Model cornice(float length) {
    const Outline profile{{-0.46f, 0},      {-0.45f, 0.025f}, {-0.42f, 0.03f}, {-0.42f, 0.015f},
                          {-0.3f, 0.015f},  {-0.28f, 0.04f},  {-0.19f, 0.04f}, {-0.19f, 0.11f},
                          {-0.13f, 0.125f}, {-0.08f, 0.17f},  {-0.06f, 0.24f}, {0, 0.24f}};
    Model model;
    model.add(Finish::ivory_paint, moulding(profile, {{-length / 2, 0}, {length / 2, 0}}));
    const Primitive dentil = box({-0.035f, -0.265f, 0.03f}, {0.035f, -0.18f, 0.095f});
    for (const float x : sampled(int(length / 0.15f), [&](float t) { return (t - 0.5f) * (length - 0.3f); }))
        model.add(Finish::ivory_paint, dentil, at({x, 0, 0}));
    return model;
}

/// Centred on x = 0 and facing +z. Its masonry runs on by `overhang` at each end.
Model wall(const Room& room, float length, float overhang, const std::vector<Opening>& openings) {
    const Outline architrave{{0, 0},         {0, 0.03f},      {0.025f, 0.04f}, {0.04f, 0.028f},
                             {0.1f, 0.034f}, {0.115f, 0.06f}, {0.15f, 0.06f},  {0.15f, 0}};
    const float end = length / 2 + overhang;
    Model model = masonry(room.walls, {-end, -buried}, {end, room.size.y + buried}, openings);
    model.add(cornice(length), at({0, room.size.y, 0}));
    float panelled_from = -length / 2;
    for (const Opening& opening : openings) {
        const Primitive surround = moulding(architrave, outline(opening));
        model.add(Finish::ivory_paint, surround);
        if (opening.sill > 0) {
            model.add(window(opening), at({opening.x, 0, 0}));
            continue;
        }
        model.add(Finish::ivory_paint, surround, at({2 * opening.x, 0, -wall_thickness}, 180));
        model.add(wainscot(panelled_from, opening.x - opening.width / 2 - 0.14f));
        panelled_from = opening.x + opening.width / 2 + 0.14f;
    }
    return model.add(wainscot(panelled_from, length / 2));
}

/// A closed box, of which only the top (`side` 1) or the bottom (-1) faces the room.
Model slab_of(Finish finish, const Primitive& shape, float side) {
    Primitive inside = shape, outside = shape;
    std::erase_if(inside.indices, [&](uint32_t i) { return shape.normals[i].y * side < 0.5f; });
    std::erase_if(outside.indices, [&](uint32_t i) { return shape.normals[i].y * side >= 0.5f; });
    return Model{}.add(finish, inside).add(Finish::stucco, outside);
}

/// Beams that hang from y = 0.
Model coffers(vec2 size) {
    const Outline profile{{-0.17f, 0},   {-0.15f, 0.04f}, {-0.1f, 0.06f}, {-0.1f, 0.15f},
                          {0.1f, 0.15f}, {0.1f, 0.06f},   {0.15f, 0.04f}, {0.17f, 0}};
    Model beams;
    for (const int axis : {0, 1}) {
        const int bays = int(std::lround(size[axis] / 2.1f));
        // Crossing beams differ a little in depth, so that their undersides do not share a plane.
        const Primitive beam = moulding(profile, {{-size[1 - axis] / 2, 0}, {size[1 - axis] / 2, 0}});
        for (int i = 1; i < bays; ++i) {
            const float offset = size[axis] * (float(i) / float(bays) - 0.5f);
            beams.add(Finish::ivory_paint, beam,
                      (axis == 0 ? at({offset, 0.02f, 0}, 90) : at({0, 0, offset})) * pitched(90));
        }
    }
    return beams;
}

}  // namespace

void add_room(Scene& scene, const std::string& name, const Room& room) {
    const vec3 half = room.size / 2.0f;
    const bool open_ended = !room.far_end;
    const vec3 outer{half.x + wall_thickness + buried, 0, half.z + (open_ended ? 0 : wall_thickness)};
    const auto place = [&](const char* part, Model model, const mat4& where) {
        model.take(Finish::stucco)
            .without_lightmap()
            .place(scene, "outside of " + name + " " + part, {at(room.center) * where});
        model.place(scene, name + " " + part, {at(room.center) * where});
    };
    place("floor", slab_of(room.floor, box(-outer - vec3{0, slab, 0}, outer), 1), mat4{1});
    place("ceiling",
          coffers({room.size.x, room.size.z}).add(slab_of(Finish::plaster, box(-outer, outer + vec3{0, slab, 0}), -1)),
          at({0, room.size.y, 0}));

    const float overhang = open_ended ? buried : wall_thickness;
    place("window wall", wall(room, room.size.z, overhang, room.windows), at({-half.x, 0, 0}, 90));
    place("long wall", wall(room, room.size.z, overhang, {}), at({half.x, 0, 0}, -90));
    if (room.far_end) place("far wall", wall(room, room.size.x, buried, *room.far_end), at({0, 0, -half.z}));
    if (room.near_end) place("near wall", wall(room, room.size.x, buried, *room.near_end), at({0, 0, half.z}, 180));
}

}  // namespace sconce::interior
