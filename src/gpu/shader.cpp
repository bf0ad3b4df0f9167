#include "gpu/shader.hpp"

#include <sconce/core.hpp>

#include "gpu/words.hpp"

namespace sconce::gpu {
namespace {

const Choice* find(std::span<const Choice> choices, std::string_view name) {
    const auto found = std::ranges::find(choices, name, &Choice::name);
    return found == choices.end() ? nullptr : &*found;
}

/// One choice for each of the shader's axes.
std::vector<Choice> complete(const Shader& shader, std::span<const Choice> given) {
    std::vector<Choice> choices;
    for (const VariantAxis& axis : variant_axes(shader)) {
        const Choice* choice = find(given, axis.name);
        if (choice && std::ranges::find(axis.values, choice->value) == axis.values.end()) {
            throw Error{std::string{shader.name} + " has no variant " + std::string{axis.name} + " = " +
                        std::string{choice->value}};
        }
        choices.emplace_back(axis.name, choice ? choice->value : axis.values.front());
    }
    return choices;
}

bool holds(const Shader& shader, std::string_view line, std::span<const Choice> choices) {
    const auto terms = words(line);
    const Choice* choice = find(choices, terms.at(1));
    if (!choice) throw Error{std::string{shader.name} + " declares no variant for " + std::string{line}};
    const bool is_negated = line.find('!') != std::string_view::npos;
    return (choice->value == (terms.size() > 2 ? terms[2] : "true")) != is_negated;
}

void append_substituted(std::string& code, std::string_view line, std::span<const Choice> choices) {
    const char* copied = line.data();
    for (const std::string_view word : words(line)) {
        if (const Choice* choice = find(choices, word)) {
            code.append(copied, word.data() - copied).append(choice->value);
            copied = word.data() + word.size();
        }
    }
    code.append(copied, line.data() + line.size()).push_back('\n');
}

}  // namespace

std::vector<VariantAxis> variant_axes(const Shader& shader) {
    std::vector<VariantAxis> axes;
    for (const std::string_view line : lines(shader.text)) {
        if (!line.starts_with("#variant ")) continue;
        const auto terms = words(line);
        axes.push_back({terms.at(1), {terms.begin() + 2, terms.end()}});
        if (terms.size() == 2) axes.back().values = {"false", "true"};
    }
    return axes;
}

std::string preprocess(const Shader& shader, std::span<const Choice> given) {
    const std::vector<Choice> choices = complete(shader, given);
    std::string directives;  // WGSL wants them before any declaration, wherever an included file put them
    std::string code;
    std::vector<bool> conditions;
    for (const std::string_view line : lines(shader.text)) {
        if (line.starts_with("#if ")) {
            conditions.push_back(holds(shader, line, choices));
        } else if (line.starts_with("#else") || line.starts_with("#endif")) {
            if (conditions.empty()) throw Error{std::string{shader.name} + " has " + std::string{line} + " but no #if"};
            conditions.back().flip();
            if (line.starts_with("#endif")) conditions.pop_back();
        } else if (!line.starts_with("#variant ") && std::ranges::count(conditions, false) == 0) {
            const bool is_directive = line.starts_with("enable ") || line.starts_with("diagnostic");
            append_substituted(is_directive ? directives : code, line, choices);
        }
    }
    return directives + code;
}

}  // namespace sconce::gpu
