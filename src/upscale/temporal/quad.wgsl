// Working colour for a quad's four pixels, row by row.
//
// Half floats are computed in pairs, and one stray scalar makes a compiler pair all that follows askew. So colour is
// laid out in whole pairs, and whatever exists once per quad is a full float.
#include "gpu/half.wgsl"

struct Colors {
    chroma: mat4x2<half>,
    luma: half4,
}

// From texels that hold (Co, Cg, Y) and something else.
fn colors_of(texels: mat4x4<half>) -> Colors {
    return Colors(mat4x2(texels[0].xy, texels[1].xy, texels[2].xy, texels[3].xy), transpose(texels)[2]);
}

fn texels_of(colors: Colors, fourth: half4) -> mat4x4f {
    return mat4x4f(vec4f(half4(colors.chroma[0], colors.luma[0], fourth[0])),
                   vec4f(half4(colors.chroma[1], colors.luma[1], fourth[1])),
                   vec4f(half4(colors.chroma[2], colors.luma[2], fourth[2])),
                   vec4f(half4(colors.chroma[3], colors.luma[3], fourth[3])));
}

fn uniform_colors(texel: half4) -> Colors {
    return colors_of(mat4x4(texel, texel, texel, texel));
}

fn plus(a: Colors, b: Colors) -> Colors {
    return Colors(a.chroma + b.chroma, a.luma + b.luma);
}

fn minus(a: Colors, b: Colors) -> Colors {
    return Colors(a.chroma - b.chroma, a.luma - b.luma);
}

// a + amount * b, with an amount for each pixel.
fn add_scaled(a: Colors, amount: half4, b: Colors) -> Colors {
    return Colors(mat4x2(fma(amount.xx, b.chroma[0], a.chroma[0]), fma(amount.yy, b.chroma[1], a.chroma[1]),
                         fma(amount.zz, b.chroma[2], a.chroma[2]), fma(amount.ww, b.chroma[3], a.chroma[3])),
                  fma(amount, b.luma, a.luma));
}

fn clamped(colors: Colors, lowest: half4, highest: half4) -> Colors {
    let c = colors.chroma;
    return Colors(mat4x2(clamp(c[0], lowest.xy, highest.xy), clamp(c[1], lowest.xy, highest.xy),
                         clamp(c[2], lowest.xy, highest.xy), clamp(c[3], lowest.xy, highest.xy)),
                  clamp(colors.luma, lowest.zzzz, highest.zzzz));
}

// sum + matrix * vector, as four fused steps.
fn add_product(sum: half4, matrix: mat4x4<half>, vector: half4) -> half4 {
    let half_way = fma(matrix[1], vector.yyyy, fma(matrix[0], vector.xxxx, sum));
    return fma(matrix[3], vector.wwww, fma(matrix[2], vector.zzzz, half_way));
}
