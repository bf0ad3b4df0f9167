#include "stage.hpp"

#include <glm/gtc/quaternion.hpp>

namespace sconce::test {

Material matte(glm::vec3 color) { return {.base_color = {color, 1}, .metallic = 0, .specular = 0}; }

Material metal(float roughness) { return {.metallic = 1, .roughness = roughness}; }

Material glowing(glm::vec3 radiance) {
    Material material = matte(glm::vec3{0});
    material.emissive = radiance;
    return material;
}

Primitive quad() {
    return {.indices = {0, 1, 2, 0, 2, 3},
            .positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
            .normals = std::vector<glm::vec3>(4, {0, 0, 1}),
            .texcoords = {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}}};
}

Primitive sphere(uint32_t rings) {
    Primitive ball;
    const uint32_t columns = 2 * rings + 1;
    for (uint32_t y = 0; y <= rings; ++y) {
        for (uint32_t x = 0; x < columns; ++x) {
            const float polar = pi * y / rings, azimuth = pi * x / rings;
            ball.positions.emplace_back(std::sin(polar) * std::sin(azimuth), std::cos(polar),
                                        std::sin(polar) * std::cos(azimuth));
            const uint32_t i = y * columns + x, below = i + columns;
            if (y < rings && x + 1 < columns)
                ball.indices.insert(ball.indices.end(), {i, below, below + 1, i, below + 1, i + 1});
        }
    }
    ball.normals = ball.positions;
    return ball;
}

Primitive room() {
    Primitive walls;
    const Primitive wall = quad();
    for (int side = 0; side < 6; ++side) {
        glm::vec3 inward{0};
        inward[side / 2] = side % 2 == 0 ? 1 : -1;
        for (const uint32_t index : wall.indices) walls.indices.push_back(index + walls.positions.size());
        for (const glm::vec3& corner : wall.positions) {
            walls.positions.push_back(glm::round(glm::vec3{facing(inward) * glm::dvec3{corner}}) - inward);
            walls.normals.push_back(inward);
        }
    }
    return walls;
}

glm::dquat facing(glm::dvec3 direction) {
    direction = glm::normalize(direction);
    return glm::quatLookAt(-direction, std::abs(direction.y) < 0.999 ? glm::dvec3{0, 1, 0} : glm::dvec3{0, 0, 1});
}

Node& Stage::add(Primitive primitive, const Material& material, const Transform& transform) {
    primitive.material = materials.size();
    materials.push_back(material);
    nodes.push_back({.transform = transform, .mesh = meshes.size()});
    nodes.back().morph_weights.resize(primitive.targets.size());
    meshes.emplace_back().primitives.push_back(std::move(primitive));
    return nodes.back();
}

Node& Stage::add(const Light& light, const Transform& transform) {
    nodes.push_back({.transform = transform, .light = lights.size()});
    lights.push_back(light);
    return nodes.back();
}

TextureSlot Stage::add(const ByteImage& image, const Sampler& sampler) {
    images.push_back(image);
    return {Index(images.size() - 1), sampler};
}

void Stage::animate(Index node, AnimatedProperty property, const std::vector<float>& from,
                    const std::vector<float>& to) {
    Channel channel{.node = node, .property = property, .times = {0, 2}, .values = from};
    for (size_t i = 0; i < to.size(); ++i) channel.values.push_back(2 * to[i] - from[i]);
    animations.resize(1);
    animations[0].channels.push_back(channel);
}

Camera camera_at(const Viewpoint& viewpoint, Size size) {
    const glm::dmat4 view = viewpoint.view(), projection = viewpoint.projection(size);
    return {&view[0].x, &projection[0].x};
}

Camera front_camera(float half_width) {
    return camera_at({Transform{.translation = {0, 0, 5}}.matrix(),
                      {.orthographic = true, .half_extent = glm::vec2{half_width}, .near_plane = 1, .far_plane = 9}});
}

glm::vec2 front_position(uint32_t x, uint32_t y, Size size, float half_width) {
    return half_width * glm::vec2{(2 * x + 1.0f) / size.width - 1, 1 - (2 * y + 1.0f) / size.height};
}

RendererOptions plain(uint32_t side, float sky) {
    return {.output = {side, side},
            .upscaler = Upscaler::none,
            .environment = {.color = {{sky, sky, sky}}},
            .shadow_atlas_size = 512};
}

Image shoot(const Scene& scene, const RendererOptions& options, const Camera& camera, const RenderSettings& settings) {
    Renderer renderer{context(), scene, options};
    renderer.settings() = settings;
    renderer.draw({.camera = camera});
    return renderer.read_radiance();
}

glm::vec3 center(const Image& image) { return image.at(image.size.width / 2, image.size.height / 2); }

glm::vec3 mean(const Image& image) {
    glm::dvec3 sum{0};
    for (const glm::vec4& pixel : image.pixels) sum += glm::dvec3{pixel};
    return sum / double(image.pixels.size());
}

std::pair<float, float> extremes(const Image& image) {
    std::pair range{INFINITY, -INFINITY};
    for (const glm::vec4& pixel : image.pixels) {
        if (glm::any(glm::isnan(pixel))) return {NAN, NAN};
        range = {std::min({range.first, pixel.r, pixel.g, pixel.b}),
                 std::max({range.second, pixel.r, pixel.g, pixel.b})};
    }
    return range;
}

float largest_difference(const Image& a, const Image& b) { return extremes(difference(a, b)).second; }

testing::AssertionResult is_near(glm::vec3 value, glm::vec3 expected, float tolerance) {
    const bool near = glm::all(glm::lessThanEqual(glm::abs(value - expected), glm::vec3{tolerance}));
    return testing::AssertionResult{near} << value.r << ", " << value.g << ", " << value.b << " against " << expected.r
                                          << ", " << expected.g << ", " << expected.b;
}

}  // namespace sconce::test
