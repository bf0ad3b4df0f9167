// Copies a finished lightmap page into the light cache.
#include "gpu/unfiltered.wgsl"
#include "trace/light_cache.wgsl"

@group(0) @binding(0) var page: texture_unfiltered;
@group(0) @binding(1) var layer: texture_storage_2d<rg32uint, write>;

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(layer)) {
        textureStore(layer, id.xy, pack_cached(textureLoad(page, id.xy, 0).rgb, CACHED_BAKED));
    }
}
