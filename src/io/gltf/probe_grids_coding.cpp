#include "io/gltf/probe_grids_coding.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "scene/probe_grids.hpp"

namespace sconce::gltf {
namespace {

/// The most that each factor can be, over the constant, in light that is nowhere negative.
constexpr std::array<float, 9> factor_limits{1, 2, 2, 2, 2, 2, 2, 1, 0.625f};
constexpr double codes_a_stop = 256;
constexpr double code_of_one_lux = 32768;

/// The codes of one colour: two bytes for its constant, and one for each other factor.
using Codes = std::array<uint8_t, 10>;

Codes encode_color(const Harmonics& probe, int channel) {
    const float constant = probe[0][channel];
    if (!(constant > 0)) return {};
    const auto code =
        uint16_t(std::clamp(std::round(code_of_one_lux + codes_a_stop * std::log2(constant)), 1.0, 65535.0));
    Codes codes{uint8_t(code >> 8), uint8_t(code)};
    for (size_t i = 1; i < probe.size(); ++i)
        codes[i + 1] =
            uint8_t(std::lround(127 * std::clamp(probe[i][channel] / constant / factor_limits[i], -1.f, 1.f)));
    return codes;
}

void decode_color(const Codes& codes, int channel, Harmonics& probe) {
    const int code = codes[0] << 8 | codes[1];
    const float constant = code == 0 ? 0 : float(std::exp2((code - code_of_one_lux) / codes_a_stop));
    probe[0][channel] = constant;
    for (size_t i = 1; i < probe.size(); ++i)
        probe[i][channel] = constant * factor_limits[i] * (float(int8_t(codes[i + 1])) / 127);
}

/// Like bytes lie together, and red and blue are taken against green, as that compresses best.
Bytes encode_probes(std::span<const Harmonics> probes) {
    Bytes light(probes.size() * bytes_a_probe);
    for (size_t probe = 0; probe < probes.size(); ++probe) {
        const Codes green = encode_color(probes[probe], 1);
        for (int channel = 0; channel < 3; ++channel) {
            const Codes codes = encode_color(probes[probe], channel);
            for (size_t i = 0; i < codes.size(); ++i)
                light[(3 * i + channel) * probes.size() + probe] = codes[i] - (channel == 1 ? 0 : green[i]);
        }
    }
    return light;
}

}  // namespace

CodedGrid encode_grid(const ProbeGrid& grid) {
    CodedGrid coded;
    for (const ProbeCell& cell : grid.cells) {
        const auto* first = reinterpret_cast<const uint8_t*>(cell.planes.data());
        coded.planes.insert(coded.planes.end(), first, first + sizeof(cell.planes));
    }
    std::vector<std::vector<uint32_t>> seen(nodes_of(grid).count());
    std::vector<Harmonics> probes;
    for_each_corner(grid, [&](uint32_t probe, int node) {
        const size_t rank = std::ranges::find(seen[node], probe) - seen[node].begin();
        coded.corners.push_back(uint8_t(rank));
        if (rank < seen[node].size()) return;
        seen[node].push_back(probe);
        probes.push_back(grid.probes[probe]);
    });
    coded.light = encode_probes(probes);
    return coded;
}

size_t decode_planes(io::ByteSpan planes, ProbeGrid& grid) {
    grid.cells.resize(grid.cell_count());
    uint32_t parts = 0;
    for (ProbeCell& cell : grid.cells) {
        std::memcpy(cell.planes.data(), planes.data(), sizeof(cell.planes));
        planes = planes.subspan(sizeof(cell.planes));
        cell.first_part = parts;
        parts += cell.part_count();
    }
    return parts;
}

size_t decode_corners(io::ByteSpan corners, ProbeGrid& grid) {
    grid.parts.resize(corners.size() / 8);
    std::vector<std::vector<uint32_t>> seen(nodes_of(grid).count());
    uint32_t probes = 0;
    auto next = corners.begin();
    for_each_corner(grid, [&](uint32_t& probe, int node) {
        const size_t rank = *next++;
        if (rank > seen[node].size()) throw Error{"a corner skips one of its node's probes"};
        if (rank == seen[node].size()) seen[node].push_back(probes++);
        probe = seen[node][rank];
    });
    return probes;
}

std::vector<Harmonics> decode_probes(io::ByteSpan light) {
    std::vector<Harmonics> probes(light.size() / bytes_a_probe);
    for (size_t probe = 0; probe < probes.size(); ++probe) {
        const auto byte = [&](size_t i, int channel) { return light[(3 * i + channel) * probes.size() + probe]; };
        for (int channel = 0; channel < 3; ++channel) {
            Codes codes;
            for (size_t i = 0; i < codes.size(); ++i) codes[i] = byte(i, channel) + (channel == 1 ? 0 : byte(i, 1));
            decode_color(codes, channel, probes[probe]);
        }
    }
    return probes;
}

}  // namespace sconce::gltf
