// Bakes a scene, and scores its page as each format stores it against the page itself.
#include <sconce/bake.hpp>

#include <ctime>
#include <deque>

#include "harness.hpp"
#include "io/images/codecs.hpp"
#include "stage.hpp"

namespace sconce::harness {
namespace {

constexpr uint32_t atlas_size = 2048;
constexpr uint8_t no_room = 0xff;
using Rooms = BasicImage<uint8_t>;

/// Gives each texel the room of a neighbour, outwards from those in `queue`, as far as alpha is at least `least_alpha`.
void spread(const Image& page, float least_alpha, std::deque<glm::uvec2> queue, Rooms& rooms) {
    for (; !queue.empty(); queue.pop_front()) {
        const glm::uvec2 from = queue.front();
        for (uint32_t i = 0; i < 9; ++i) {
            const uint32_t x = from.x + i % 3 - 1, y = from.y + i / 3 - 1;
            if (x >= page.size.width || y >= page.size.height) continue;
            if (rooms.at(x, y) != no_room || page.at(x, y).a < least_alpha) continue;
            rooms.at(x, y) = rooms.at(from.x, from.y);
            queue.emplace_back(x, y);
        }
    }
}

/// Deals the charts out to the rooms in turn, which gives the most borders between rooms.
Rooms deal_charts(const Image& page, uint8_t room_count) {
    Rooms rooms{page.size, no_room};
    std::deque<glm::uvec2> covered;
    for (uint32_t i = 0, charts = 0; i < page.size.area(); ++i) {
        if (page.pixels[i].a < 1) continue;
        const glm::uvec2 texel = covered.emplace_back(i % page.size.width, i / page.size.width);
        if (rooms.pixels[i] != no_room) continue;
        rooms.pixels[i] = charts++ % room_count;
        spread(page, 1, {texel}, rooms);
    }
    spread(page, 0.01f, std::move(covered), rooms);
    return rooms;
}

void score(measure::Run& run, const std::string& name, Image page, ImageFormat format, uint8_t room_count) {
    const Rooms rooms = deal_charts(page, room_count);
    for (size_t i = 0; i < page.pixels.size(); ++i) {
        if (rooms.pixels[i] == 1) page.pixels[i] *= glm::vec4{0.001f, 0.001f, 0.001f, 1};
    }
    const std::clock_t start = std::clock();
    const Bytes file = io::encode_image(page, format, {.as_lightmap = true});
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    const Image stored = io::decode_image(file, Encoding::linear).image;

    double worst = 0;
    for (uint8_t room = 0; room < room_count; ++room) {
        Image found, exact;
        for (size_t i = 0; i < page.pixels.size(); ++i) {
            if (rooms.pixels[i] != room || page.pixels[i].a < 1) continue;
            found.pixels.push_back(stored.pixels[i]);
            exact.pixels.push_back(page.pixels[i]);
        }
        found.size = exact.size = {static_cast<uint32_t>(exact.pixels.size()), 1};
        if (!exact.size.empty()) worst = std::max(worst, relative_error(found, exact, 1));
    }
    const auto most_megabytes = format == ImageFormat::jpeg ? std::optional{1.0} : std::nullopt;
    run.add({name + "/size", static_cast<double>(file.size()) / 1e6, "MB", most_megabytes});
    run.add({name + "/error", 100 * worst, "%", 2});
    run.add({name + "/cpu", seconds, "s"});
}

}  // namespace

void pages(measure::Run& run, const Options& options) {
    for (const std::filesystem::path& path : measure::find_scenes(options.scene)) {
        const std::string name = "page/" + measure::scene_name(path);
        if (!run.wants(name)) continue;
        Scene scene = measure::open_scene(path);
        const BakeOptions how{.atlas = {.atlas = atlas_size},
                              .sun = measure::sun_for(scene, options.seed),
                              .samples = options.samples,
                              .probe_grid = false,
                              .reflection_probes = false};
        const BakeResult result = bake(run.context(), std::move(scene), how);
        if (result.scene.lightmap_images.empty()) continue;
        const Image& page = result.scene.lightmap_images[0];
        score(run, name + "/ultrahdr", page, ImageFormat::jpeg, 1);
        score(run, name + "/ultrahdr/1000x", page, ImageFormat::jpeg, 2);
        score(run, name + "/jxl", page, ImageFormat::jpeg_xl, 1);
        score(run, name + "/exr", page, ImageFormat::exr, 1);
    }
}

}  // namespace sconce::harness
