// Sorts a scene's nodes into groups that can share lightmap coordinates.
#pragma once

#include <sconce/unwrap.hpp>

namespace sconce::unwrapping {

/// Nodes that have the same mesh, and stretch it alike.
struct Users {
    Index mesh = 0;
    std::vector<Index> nodes;
    std::vector<UnwrapInstance> instances;  ///< of all those nodes, in order
};

/// Sorted by mesh. A mesh has several groups only if sharing would make the density very uneven.
std::vector<Users> find_users(const Scene& scene, const std::vector<bool>& wanted, std::vector<std::string>& notices);

}  // namespace sconce::unwrapping
