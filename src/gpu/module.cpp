#include "gpu/module.hpp"

#include "gpu/formats.hpp"
#include "gpu/shared.hpp"
#include "gpu/words.hpp"

namespace sconce::gpu {
namespace {

using Words = std::span<const std::string_view>;

WGPUTextureViewDimension view_dimension(std::string_view type) {
    if (type.ends_with("2d_array")) return WGPUTextureViewDimension_2DArray;
    if (type.ends_with("cube")) return WGPUTextureViewDimension_Cube;
    return type.ends_with("3d") ? WGPUTextureViewDimension_3D : WGPUTextureViewDimension_2D;
}

WGPUTextureSampleType sample_type(Words type) {
    if (type[0].starts_with("texture_unfiltered")) return WGPUTextureSampleType_UnfilterableFloat;
    if (type[0].starts_with("texture_depth")) return WGPUTextureSampleType_Depth;
    if (type[1] == "u32") return WGPUTextureSampleType_Uint;
    return type[1] == "i32" ? WGPUTextureSampleType_Sint : WGPUTextureSampleType_Float;
}

WGPUSamplerBindingType sampler_type(std::string_view type) {
    if (type == "sampler_comparison") return WGPUSamplerBindingType_Comparison;
    return type == "sampler_unfiltered" ? WGPUSamplerBindingType_NonFiltering : WGPUSamplerBindingType_Filtering;
}

/// `address_space` holds the words between var's angle brackets, and `type` those after the colon.
WGPUBindGroupLayoutEntry describe(Words address_space, std::string_view name, Words type, ShaderStages stages) {
    WGPUBindGroupLayoutEntry entry{.visibility = stages};
    bool is_written = false;
    if (address_space.empty() && type[0].starts_with("sampler")) {
        entry.sampler.type = sampler_type(type[0]);
    } else if (address_space.empty() && type[0].starts_with("texture_storage")) {
        is_written = true;
        entry.storageTexture.access =
            type[2] == "write" ? WGPUStorageTextureAccess_WriteOnly : WGPUStorageTextureAccess_ReadWrite;
        entry.storageTexture.format = format_info(type[1]).format;
        entry.storageTexture.viewDimension = view_dimension(type[0]);
    } else if (address_space.empty()) {
        entry.texture.sampleType = sample_type(type);
        entry.texture.viewDimension = view_dimension(type[0]);
    } else if (address_space[0] == "uniform") {
        entry.buffer.type = WGPUBufferBindingType_Uniform;
        entry.buffer.hasDynamicOffset = name == params_name;
    } else {
        is_written = address_space.back() == "read_write";
        entry.buffer.type = is_written ? WGPUBufferBindingType_Storage : WGPUBufferBindingType_ReadOnlyStorage;
    }
    if (is_written) entry.visibility &= ~WGPUShaderStage_Vertex;
    return entry;
}

ShaderStages stages_of(std::string_view code) {
    const auto stage = [&](const char* attribute, ShaderStages bit) {
        return code.find(attribute) == std::string_view::npos ? ShaderStages{} : bit;
    };
    return stage("@compute", WGPUShaderStage_Compute) | stage("@vertex", WGPUShaderStage_Vertex) |
           stage("@fragment", WGPUShaderStage_Fragment);
}

std::vector<GroupLayout> declared_groups(std::string_view code) {
    const ShaderStages stages = stages_of(code);
    std::vector<GroupLayout> groups;
    for (const std::string_view line : lines(code)) {
        if (!line.starts_with("@group(")) continue;
        const auto head = words(line.substr(0, line.find(':')));  // group G binding B var [address space] name
        const auto type = words(line.substr(line.find(':')));
        const size_t group = std::stoul(std::string{head.at(1)});
        const std::string_view name = head.back();
        WGPUBindGroupLayoutEntry entry = describe(Words{head}.subspan(5, head.size() - 6), name, type, stages);
        entry.binding = std::stoul(std::string{head[3]});
        groups.resize(std::max(groups.size(), group + 1));
        groups[group].bindings.push_back({std::string{name}, entry});
    }
    return groups;
}

PipelineLayout create_layouts(WGPUDevice device, std::vector<GroupLayout>& groups) {
    std::vector<WGPUBindGroupLayout> handles;
    for (GroupLayout& group : groups) {
        std::vector<WGPUBindGroupLayoutEntry> entries(group.bindings.size());
        std::ranges::transform(group.bindings, entries.begin(), &DeclaredBinding::entry);
        const WGPUBindGroupLayoutDescriptor descriptor{.entryCount = entries.size(), .entries = entries.data()};
        group.handle = BindGroupLayout{wgpuDeviceCreateBindGroupLayout(device, &descriptor)};
        handles.push_back(group.handle);
    }
    const WGPUPipelineLayoutDescriptor descriptor{.bindGroupLayoutCount = handles.size(),
                                                  .bindGroupLayouts = handles.data()};
    return PipelineLayout{wgpuDeviceCreatePipelineLayout(device, &descriptor)};
}

}  // namespace

Module compile(const Context& context, const Shader& shader, std::span<const Choice> given) {
    std::vector<Choice> choices{given.begin(), given.end()};
    choices.emplace_back("F16", context.shared().has_f16);
    const std::string code = preprocess(shader, choices);

    const WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL}, .code = text(code.c_str())};
    const WGPUShaderModuleDescriptor descriptor{.nextInChain = &source.chain, .label = text(shader.name)};
    Module compiled{.name = shader.name,
                    .handle = ShaderModule{wgpuDeviceCreateShaderModule(context.device(), &descriptor)},
                    .groups = declared_groups(code)};
    compiled.layout = create_layouts(context.device(), compiled.groups);
    context.shared().throw_if_failed();
    return compiled;
}

}  // namespace sconce::gpu
