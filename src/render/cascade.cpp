#include "render/cascade.hpp"

#include "render/views.hpp"

namespace sconce::render {
namespace {

constexpr uint32_t source_group = 3;
/// Each takes a bit of Frame::shown_sources.
constexpr size_t max_host_sources = 16;

bool contains(const auto& names, std::string_view name) { return std::ranges::find(names, name) != std::end(names); }

void check(const IndirectSource& source, const Cascade& cascade) {
    const std::string& name = source.name;
    const auto refuse = [&](const std::string& why) { throw Error{"the source \"" + name + "\" " + why}; };
    if (name.empty() || name[0] < 'a' || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != name.npos) {
        refuse("needs a name of lower-case letters, digits and hyphens that starts with a letter");
    }
    if (contains(render_views(), name) || std::ranges::count(cascade.sources, name, &IndirectSource::name) > 1) {
        refuse("has the name of another source or of a view");
    }
    if (!contains(cascade.diffuse, name) && !contains(cascade.specular, name)) {
        refuse("must be named in cascade.diffuse or cascade.specular");
    }
}

void check(const Cascade& cascade, const std::string& lobe, const std::vector<std::string>& names,
           const std::vector<std::string>& built_in) {
    const auto refuse = [&](const std::string& name, const std::string& why) {
        throw Error{"cascade." + lobe + " names \"" + name + "\"" + why};
    };
    for (const std::string& name : names) {
        if (std::ranges::count(names, name) > 1) refuse(name, " twice");
        if (contains(built_in, name)) continue;
        const auto source = std::ranges::find(cascade.sources, name, &IndirectSource::name);
        if (source == cascade.sources.end()) refuse(name, ", which is not in cascade.sources");
        const std::string function = identifier(name) + "_" + lobe;
        if (source->wgsl.find(function) == std::string::npos) refuse(name, ", whose WGSL has no function " + function);
    }
}

}  // namespace

void check(const Cascade& cascade) {
    if (cascade.sources.size() > max_host_sources) {
        throw Error{"cascade.sources may hold at most " + std::to_string(max_host_sources)};
    }
    for (const IndirectSource& source : cascade.sources) check(source, cascade);
    const Cascade built_in;
    check(cascade, "diffuse", cascade.diffuse, built_in.diffuse);
    check(cascade, "specular", cascade.specular, built_in.specular);
}

CascadeShaders::CascadeShaders(Context& context, Cascade cascade, const SceneSources& scene_sources, Pass solid,
                               Pass blended)
    : context_(&context),
      cascade_(std::move(cascade)),
      lightmaps_(&scene_sources.lightmaps),
      shared_(scene_sources.shared()),
      solid_(solid),
      blended_(blended) {}

bool CascadeShaders::enable(const RenderFeatures& features) {
    if (std::exchange(features_, features) == features) return false;
    kernels_.clear();
    groups_.clear();
    return true;
}

void CascadeShaders::bind(const SourceBinding& binding) {
    for (IndirectSource& source : cascade_.sources) {
        const auto found = std::ranges::find(source.bindings, binding.name, &SourceBinding::name);
        if (found == source.bindings.end()) continue;
        *found = binding;
        groups_.clear();
        return;
    }
    throw Error{"no source in cascade.sources has a binding named \"" + binding.name + "\""};
}

const IndirectSource* CascadeShaders::find(std::string_view name, Index lightmap) const {
    if (is_switched_off(features_, name)) return nullptr;
    if (name == "lightmap") return lightmaps_->source(lightmap);
    for (const std::vector<IndirectSource>* sources : {&shared_, &cascade_.sources}) {
        const auto found = std::ranges::find(*sources, name, &IndirectSource::name);
        if (found != sources->end()) return &*found;
    }
    return nullptr;
}

std::vector<Step> CascadeShaders::steps(const std::vector<std::string>& names, Index lightmap) const {
    std::vector<Step> result;
    for (uint32_t place = 0; place < names.size(); ++place) {
        const IndirectSource* source = find(names[place], lightmap);
        if (!source) continue;
        result.push_back({source, place, bits_of(source->name)});
        if (source == lightmaps_->source(lightmap)) break;
    }
    return result;
}

MeshShader CascadeShaders::shader(Index lightmap, bool is_blended) {
    const std::pair kind{lightmap != 0, is_blended};
    const std::pair key{lightmap, is_blended};
    if (groups_.contains(key)) return {kernels_.at(kind), groups_.at(key)};

    const Pass& pass = is_blended ? blended_ : solid_;
    const Composition composition{steps(cascade_.diffuse, lightmap), steps(cascade_.specular, lightmap), is_blended};
    if (!kernels_.contains(kind)) {
        const std::string code = compose(composition);
        kernels_.try_emplace(kind, *context_, gpu::Shader{"render/forward.wgsl", code.c_str()}, pass.state);
    }
    gpu::RasterKernel& kernel = kernels_.at(kind);

    std::vector<gpu::Binding> bindings{{"solid_depth", TextureRef{pass.solid_depth}}};
    for (const IndirectSource* source : composition.sources()) {
        for (const SourceBinding& binding : source->bindings) {
            std::visit([&](auto resource) { bindings.emplace_back(binding.name, resource); }, binding.resource);
        }
    }
    gpu::BindGroup group = kernel.group_count() > source_group ? kernel.bind(source_group, bindings) : gpu::BindGroup{};
    return {kernel, groups_[key] = std::move(group)};
}

bool CascadeShaders::has_baked_light(Index lightmap) const {
    return std::ranges::any_of(cascade_.diffuse, [&](const std::string& name) {
        const IndirectSource* source = find(name, lightmap);
        return source && source->holds_baked_lights;
    });
}

uint32_t CascadeShaders::bits_of(std::string_view name) const {
    if (name.empty()) return ~0u;
    const auto built_in = std::ranges::find(built_in_sources, name);
    if (built_in != built_in_sources.end()) return 1u << (built_in - built_in_sources.begin());
    const auto added = std::ranges::find(cascade_.sources, name, &IndirectSource::name);
    return 1u << (built_in_sources.size() + (added - cascade_.sources.begin()));
}

}  // namespace sconce::render
