// What a source of indirect light is told about the point that it lights.

// Directions are of unit length, in the world's axes; normals are on the side that is seen.
struct LitPoint {
    position: vec3f,  // in scene space: the world less `Renderer::origin()`
    world: vec3f,     // coarse, far from the world's origin
    face_normal: vec3f,
    vertex_normal: vec3f,
    normal: vec3f,      // with the normal map
    view: vec3f,        // towards the eye
    reflection: vec3f,  // where the specular lobe points
    roughness: f32,     // perceptual
    f0: f32,  // the luma of the specular reflectance head on
    screen_uv: vec2f,   // in the frame's viewport, y down
    lightmap: vec3f,    // uv and intensity
    is_back: bool,
    // For specular sources: the diffuse cascade's answer before occlusion, and the share that is not the environment's.
    irradiance: vec3f,
    baked_coverage: f32,
}
