// Prints every variant of the given shader files: a name and then plain WGSL, each followed by a zero byte.
#include <fstream>
#include <iostream>

#include "gpu/shader.hpp"

namespace {

using namespace sconce::gpu;

void print_variants(const Shader& shader, std::span<const VariantAxis> open_axes, std::vector<Choice>& choices) {
    if (open_axes.empty()) {
        std::cout << shader.name;
        for (const Choice& choice : choices) std::cout << ' ' << choice.name << '=' << choice.value;
        std::cout << '\0' << preprocess(shader, choices) << '\0';
        return;
    }
    for (const std::string_view value : open_axes.front().values) {
        choices.emplace_back(open_axes.front().name, value);
        print_variants(shader, open_axes.subspan(1), choices);
        choices.pop_back();
    }
}

}  // namespace

int main(int argc, char** argv) try {
    for (const char* path : std::span{argv + 1, argv + argc}) {
        std::string text;
        if (!std::getline(std::ifstream{path}, text, '\0'))
            throw std::runtime_error{std::string{"cannot read "} + path};
        const Shader shader{path, text.c_str()};
        std::vector<Choice> choices;
        print_variants(shader, variant_axes(shader), choices);
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
