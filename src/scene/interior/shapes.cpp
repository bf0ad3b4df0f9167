#include "scene/interior/shapes.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace sconce::interior {
namespace {

constexpr float crease_cosine = 0.45f;  // six-sided tubes are still smooth

uint32_t add_vertex(Primitive& shape, vec3 position, vec3 normal, vec2 uv) {
    shape.texcoords.resize(1);
    shape.positions.push_back(position);
    shape.normals.push_back(normal);
    shape.texcoords[0].push_back(uv);
    return uint32_t(shape.positions.size() - 1);
}

/// Corners go counter-clockwise. A half without area, as at a pole, is left out.
void add_quad(Primitive& shape, const std::array<uint32_t, 4>& corners) {
    for (const int second : {1, 2}) {
        const uint32_t a = corners[0], b = corners[second], c = corners[second + 1];
        const auto& p = shape.positions;
        if (glm::length(glm::cross(p[b] - p[a], p[c] - p[a])) > 1e-8f)
            shape.indices.insert(shape.indices.end(), {a, b, c});
    }
}

template <typename Point>
bool is_closed(const std::vector<Point>& path) {
    return glm::distance(path.front(), path.back()) < 1e-5f;
}

/// The unit directions in which a path arrives at point `i` and leaves it.
template <typename Point>
std::pair<Point, Point> directions_at(const std::vector<Point>& path, size_t i) {
    const size_t last = path.size() - 2;
    const auto segment = [&](size_t k) { return glm::normalize(path[k + 1] - path[k]); };
    const bool closed = is_closed(path);
    return {segment(i > 0 ? i - 1 : closed ? last : 0), segment(i <= last ? i : closed ? 0 : last)};
}

/// The quads between the rows of a loft.
class Quads {
public:
    explicit Quads(const std::vector<Path>& rows)
        : count(int(rows[0].size()) - 1, int(rows.size()) - 1),
          rows_(rows),
          closed_(std::ranges::all_of(rows, is_closed<vec3>)) {}

    /// The mean normal of the quads around `point` that `quad` joins without a crease.
    [[nodiscard]] vec3 normal(glm::ivec2 quad, glm::ivec2 point) const {
        const vec3 own = facing(quad);
        vec3 sum{0};
        for (int y = std::max(point.y - 1, 0); y <= std::min(point.y, count.y - 1); ++y) {
            for (int x = point.x - 1; x <= point.x; ++x) {
                if (!closed_ && (x < 0 || x == count.x)) continue;
                const vec3 other = facing({(x + count.x) % count.x, y});
                if (glm::dot(own, other) > crease_cosine) sum += other;
            }
        }
        return glm::normalize(sum);
    }

    glm::ivec2 count;

private:
    [[nodiscard]] vec3 facing(glm::ivec2 quad) const {
        const Path &low = rows_[quad.y], &high = rows_[quad.y + 1];
        return glm::normalize(glm::cross(high[quad.x + 1] - low[quad.x], high[quad.x] - low[quad.x + 1]));
    }

    const std::vector<Path>& rows_;
    bool closed_;
};

/// Where a box's face is cut along one axis, so that its rounded edges have vertices to bend at.
std::vector<float> cuts(float low, float high, float radius) {
    if (radius == 0) return {low, high};
    if (radius < 0.02f) return {low, low + radius, high - radius, high};
    return {low, low + 0.6f * radius, low + radius, high - radius, high - 0.6f * radius, high};
}

}  // namespace

vec3 around(float angle, float radius, float y) { return {radius * std::sin(angle), y, radius * std::cos(angle)}; }

Primitive loft(const std::vector<Path>& rows) {
    const Quads quads{rows};
    const size_t columns = rows[0].size();
    std::vector<float> u(columns), v(rows.size());
    for (size_t x = 1; x < columns; ++x) {
        for (const Path& row : rows) u[x] = std::max(u[x], u[x - 1] + glm::distance(row[x], row[x - 1]));
    }
    for (size_t y = 1; y < rows.size(); ++y) v[y] = v[y - 1] - glm::distance(rows[y][0], rows[y - 1][0]);

    Primitive shape;
    std::vector<std::vector<uint32_t>> vertices_at(columns * rows.size());
    const auto vertex = [&](glm::ivec2 quad, glm::ivec2 corner) {
        const glm::ivec2 point = quad + corner;
        const vec3 normal = quads.normal(quad, point);
        std::vector<uint32_t>& known = vertices_at[point.y * columns + point.x];
        for (const uint32_t index : known) {
            if (shape.normals[index] == normal) return index;
        }
        return known.emplace_back(add_vertex(shape, rows[point.y][point.x], normal, {u[point.x], v[point.y]}));
    };
    for (glm::ivec2 quad{0}; quad.y < quads.count.y; ++quad.y) {
        for (quad.x = 0; quad.x < quads.count.x; ++quad.x)
            add_quad(shape, {vertex(quad, {0, 0}), vertex(quad, {1, 0}), vertex(quad, {1, 1}), vertex(quad, {0, 1})});
    }
    return shape;
}

Primitive lathe(const Outline& profile, int sides) {
    std::vector<Path> rows;
    for (const vec2 point : profile)
        rows.push_back(sampled(sides, [&](float t) { return around(2 * pi * glm::fract(t), point.x, point.y); }));
    return loft(rows);
}

Primitive sphere(float radius, int sides) {
    return lathe(sampled(sides / 2, [&](float t) { return radius * vec2{std::sin(pi * t), -std::cos(pi * t)}; }),
                 sides);
}

Primitive tube(const Path& path, float radius, int sides) {
    std::vector<Path> rows;
    vec3 side{0.36f, 0.48f, 0.8f};  // any direction that no path starts along; carried on without twisting
    for (size_t i = 0; i < path.size(); ++i) {
        const auto [in, out] = directions_at(path, i);
        const vec3 along = glm::normalize(in + out);
        side = glm::normalize(side - along * glm::dot(side, along));
        rows.push_back(sampled(sides, [&](float t) {
            const vec3 spoke = around(2 * pi * glm::fract(t), radius);
            return path[i] + spoke.z * side + spoke.x * glm::cross(along, side);
        }));
    }
    return loft(rows);
}

Primitive moulding(const Outline& profile, const Outline& path) {
    std::vector<Path> rows(profile.size());
    for (size_t i = 0; i < path.size(); ++i) {
        const auto [in, out] = directions_at(path, i);
        const vec2 mitre = (in + out) / (1 + glm::dot(in, out));
        for (size_t row = 0; row < rows.size(); ++row)
            rows[row].emplace_back(path[i] + profile[row].x * vec2{-mitre.y, mitre.x}, profile[row].y);
    }
    return loft(rows);
}

Outline rectangle(vec2 min, vec2 max) { return {min, {min.x, max.y}, max, {max.x, min.y}, min}; }

Primitive box(vec3 min, vec3 max, float radius) {
    Primitive shape;
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const bool positive = face % 2 == 1;
        const int right = (axis + (positive ? 1 : 2)) % 3, up = 3 - axis - right;
        const std::vector<float> xs = cuts(min[right], max[right], radius), ys = cuts(min[up], max[up], radius);
        const bool wide = max[right] - min[right] >= max[up] - min[up];  // grain runs along u, so the long way

        const auto first = uint32_t(shape.positions.size()), columns = uint32_t(xs.size());
        for (const float y : ys) {
            for (const float x : xs) {
                vec3 point = positive ? max : min, normal{0};
                point[right] = x, point[up] = y, normal[axis] = positive ? 1 : -1;
                const vec3 core = glm::clamp(point, min + radius, max - radius);
                if (radius > 0) normal = glm::normalize(point - core);
                add_vertex(shape, core + radius * normal, normal, wide ? vec2{x, -y} : vec2{y, x});
            }
        }
        for (uint32_t i = first; i + columns < shape.positions.size(); ++i) {
            if ((i - first + 1) % columns != 0) add_quad(shape, {i, i + 1, i + columns + 1, i + columns});
        }
    }
    return shape;
}

Primitive sheet(const Outline& corners, std::vector<uint32_t> indices) {
    Primitive shape{.indices = std::move(indices)};
    for (const vec2 corner : corners) add_vertex(shape, {corner, 0}, {0, 0, 1}, {corner.x, -corner.y});
    return shape;
}

Primitive canvas(vec2 size) {
    const vec2 half = size / 2.0f;
    Primitive shape = sheet({-half, {half.x, -half.y}, half, {-half.x, half.y}}, {0, 1, 2, 0, 2, 3});
    for (vec2& uv : shape.texcoords[0]) uv = uv / size + 0.5f;
    return shape;
}

}  // namespace sconce::interior
