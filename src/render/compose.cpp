#include "render/compose.hpp"

#include <cctype>

#include "gpu/words.hpp"
#include "render/shaders.hpp"

namespace sconce::render {
namespace {

/// By place in the list. Blue is the environment's.
constexpr const char* share_colors[] = {"1, 0, 0", "0, 1, 0", "1, 1, 0", "1, 0, 1", "0, 1, 1", "1, 1, 1"};

std::string variant_name(const IndirectSource& source) {
    std::string name = identifier(source.name);
    for (char& letter : name) letter = char(std::toupper(letter));
    return name;
}

std::string call(const Step& step, const std::string& lobe) {
    const auto spelled = [](bool value) { return value ? ", true" : ", false"; };
    const std::string source = "Source(" + std::to_string(step.bit) + "u, vec3f(" +
                               share_colors[step.place % std::size(share_colors)] + ")" +
                               spelled(step.source->is_occluded) + spelled(step.source->holds_baked_lights) + ")";
    return "\nif is_open(*blend) { blend_in(blend, " + source + ", " + identifier(step.source->name) + "_" + lobe +
           "(point)); }\n";
}

void add_calls(std::string& code, const std::string& lobe, std::span<const Step> steps) {
    std::string calls;
    for (const Step& step : steps) calls += call(step, lobe);
    code.insert(code.find('}', code.find("fn ask_" + lobe + "_sources")), calls);
}

/// Sources number their bindings without knowing of each other.
std::string with_bindings_in_order(std::string_view code) {
    std::string result;
    uint32_t next = 0;
    for (std::string_view line : gpu::lines(code)) {
        line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
        const size_t variable = line.find("var");
        if (line.starts_with("@group(3)") && variable != std::string_view::npos) {
            result += "@group(3) @binding(" + std::to_string(next++) + ") ";
            line.remove_prefix(variable);
        }
        result.append(line).push_back('\n');
    }
    return result;
}

}  // namespace

std::vector<const IndirectSource*> Composition::sources() const {
    std::vector<const IndirectSource*> distinct;
    for (const std::vector<Step>* list : {&diffuse, &specular}) {
        for (const Step& step : *list) {
            if (std::ranges::count(distinct, step.source) == 0) distinct.push_back(step.source);
        }
    }
    return distinct;
}

std::string identifier(std::string name) {
    std::ranges::replace(name, '-', '_');
    return name;
}

std::string compose(const Composition& composition) {
    std::vector<std::string> variants;
    std::string added;
    for (const IndirectSource* source : composition.sources()) {
        if (source->wgsl.empty()) variants.push_back(variant_name(*source));
        added += source->wgsl + "\n";
    }
    std::vector<gpu::Choice> choices{{"BLENDED", composition.is_blended}};
    for (const std::string& variant : variants) choices.emplace_back(variant, true);

    std::string code = gpu::preprocess(shaders::forward, choices);
    add_calls(code, "diffuse", composition.diffuse);
    add_calls(code, "specular", composition.specular);
    return with_bindings_in_order(code + added);
}

}  // namespace sconce::render
