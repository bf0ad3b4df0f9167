// Shapes gathered into objects, and objects placed in the scene.
#pragma once

#include "scene/interior/finishes.hpp"
#include "scene/interior/shapes.hpp"

#include <map>

namespace sconce::interior {

/// A move to `position`, after turning about the y axis. At 90 degrees, what faced +z faces +x.
mat4 at(vec3 position, float yaw_degrees = 0);
/// A turn about the x axis. At -90 degrees, what faced +z faces up.
mat4 pitched(float degrees);
/// A turn about the z axis, counter-clockwise as seen from +z.
mat4 rolled(float degrees);
mat4 scaled(float factor);

/// An object with its lamps. By convention it stands on the origin and faces +z.
class Model {
public:
    /// `place` may turn, move and scale evenly.
    Model& add(Finish finish, const Primitive& shape, const mat4& place = mat4{1});
    Model& add(const Model& part, const mat4& place = mat4{1});
    /// A warm bulb.
    Model& add_lamp(vec3 position, float candela);
    /// Leaves it to the probe grid: for work that is too fine for a lightmap.
    Model& without_lightmap();
    /// Moves the shapes of one finish to a model of their own.
    Model take(Finish finish);

    /// Adds one mesh to `scene` and a node for each of `places`, and returns the last of them.
    Index place(Scene& scene, const std::string& name, const std::vector<mat4>& places = {mat4{1}},
                std::optional<Index> parent = {}) const;

private:
    struct Lamp {
        vec3 position;
        float candela;
    };

    std::map<Finish, Primitive> shapes_;
    std::vector<Lamp> lamps_;
    MeshRole role_ = MeshRole::automatic;
};

/// Makes a node turn about its own y axis, `turns` times in each loop of the scene's animation.
void spin(Scene& scene, Index node, int turns);

}  // namespace sconce::interior
