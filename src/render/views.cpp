#include "render/views.hpp"

#include <sconce/render.hpp>

namespace sconce {
namespace render {
namespace {

NamedView view_of_source(std::string_view name) {
    return {.name = name, .weights = {.diffuse = {0, 1}, .specular = {0, 1}}, .source = name};
}

const NamedView views[] = {
    {"picture"},
    {"diffuse", {.diffuse = {1, 1}}},
    {"specular", {.specular = {1, 1}}},
    {"direct", {.diffuse = {1, 0}, .specular = {1, 0}}},
    {"indirect", {.diffuse = {0, 1}, .specular = {0, 1}}},
    {"emissive", {.emissive = 1}},
    view_of_source("lightmap"),
    view_of_source("probe-grid"),
    view_of_source("reflection-probes"),
    view_of_source("environment"),
    {"diffuse-shares", {.shares = {1, 0}}},
    {"specular-shares", {.shares = {0, 1}}},
    {"albedo", {.base_color = 1}},
    {.name = "normal", .buffer = BufferView::normal},
    {.name = "roughness", .buffer = BufferView::roughness},
    {.name = "metalness", .buffer = BufferView::metalness},
    {.name = "depth", .buffer = BufferView::depth},
    {.name = "motion", .buffer = BufferView::motion},
    {.name = "reactive", .buffer = BufferView::reactive},
    {.name = "dilated-motion", .upscaler = UpscalerView::motion},
    {.name = "dilated-depth", .upscaler = UpscalerView::depth},
    {.name = "disocclusion", .upscaler = UpscalerView::disocclusion},
    {.name = "accumulation", .upscaler = UpscalerView::accumulation},
    {.name = "stability", .upscaler = UpscalerView::stability},
    {.name = "shading-change", .upscaler = UpscalerView::shading_change},
    {.name = "exposure", .upscaler = UpscalerView::exposure},
};

struct NamedFeature {
    std::string_view name;
    bool RenderFeatures::* enabled;
};

constexpr NamedFeature features[] = {
    {"shadows", &RenderFeatures::shadows},
    {"lightmap", &RenderFeatures::lightmap},
    {"probe-grid", &RenderFeatures::probe_grid},
    {"reflection-probes", &RenderFeatures::reflection_probes},
};

template <class Named, size_t count>
const Named& find_named(const Named (&table)[count], std::string_view name, const std::string& kind) {
    const Named* found = std::ranges::find(table, name, &Named::name);
    if (found != std::end(table)) return *found;
    std::string names;
    for (const Named& entry : table) names.append(names.empty() ? "" : ", ").append(entry.name);
    throw Error{"there is no " + kind + " \"" + std::string{name} + "\"; choose from " + names};
}

}  // namespace

NamedView view_named(std::string_view name, std::span<const IndirectSource> added) {
    const auto source = std::ranges::find(added, name, &IndirectSource::name);
    return source == added.end() ? find_named(views, name, "view") : view_of_source(source->name);
}

bool is_switched_off(const RenderFeatures& chosen, std::string_view name) {
    const NamedFeature* feature = std::ranges::find(features, name, &NamedFeature::name);
    return feature != std::end(features) && !(chosen.*feature->enabled);
}

}  // namespace render

std::vector<std::string> render_views() {
    std::vector<std::string> names;
    for (const render::NamedView& view : render::views) names.emplace_back(view.name);
    return names;
}

void RenderFeatures::set(std::string_view name, bool enabled) {
    this->*render::find_named(render::features, name, "feature").enabled = enabled;
}

}  // namespace sconce
