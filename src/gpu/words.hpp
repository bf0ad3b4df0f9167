// Just enough tokenizing for shader directives and binding declarations.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace sconce::gpu {

inline bool is_word_character(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// The names and numbers in `text`.
inline std::vector<std::string_view> words(std::string_view text) {
    std::vector<std::string_view> result;
    for (auto end = text.begin();;) {
        const auto start = std::find_if(end, text.end(), is_word_character);
        if (start == text.end()) return result;
        end = std::find_if_not(start, text.end(), is_word_character);
        result.emplace_back(start, end);
    }
}

inline std::vector<std::string_view> lines(std::string_view text) {
    std::vector<std::string_view> result;
    while (!text.empty()) {
        result.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(result.back().size() + 1, text.size()));
    }
    return result;
}

}  // namespace sconce::gpu
