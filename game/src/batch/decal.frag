layout(location = 0) out vec4 outColor;
layout(location = 1) out vec4 outNormal;
layout(location = 2) out vec4 outAmbient;
layout(location = 3) out vec4 outMaterial;
layout(location = 4) out uint outDecalMask;

in vec3 normal;
in vec3 uvDepth;
flat in uvec4 paint;

vec3 lowBytes(uint bits) {
    return vec3(ivec3((uvec3(bits) >> uvec3(0u, 8u, 16u)) & 255u));
}

void main() {
    vec4 tangentAlpha = vec4(ivec4(paint >> 24)) / 255.0;
    vec2 corner = vec2(ivec2(uvec2(paint.x, paint.x >> 12) & 4095u));
    float side = float(1 << int(paint.y & 255u));
    float handedness = lowBytes(paint.y).z - 1.0;
    vec4 tint = vec4(lowBytes(paint.z) / 255.0, 1.0) * tangentAlpha.w;
    vec3 finish = lowBytes(paint.w) / 255.0;

    // The mip level is chosen here, so that the sample can be kept inside the atlas cell. On a
    // slope it is up to twice as sharp as the engine's, in place of anisotropic filtering.
    vec2 texel = uvDepth.xy * side;
    vec2 squared = vec2(dot(dFdx(texel), dFdx(texel)), dot(dFdy(texel), dFdy(texel)));
    float spread = max(min(squared.x, squared.y), max(squared.x, squared.y) * 0.25);
    float level = 0.5 * log2(clamp(spread, 1.0, side * side));
    float inset = 0.5 * exp2(ceil(level));
    vec2 at = (corner + clamp(texel, inset, side - inset)) / vec2(textureSize(colorAtlas, 0));

    // Where the surface curves out of the box, the decal thins out rather than ends in a line.
    vec4 color = textureLod(colorAtlas, at, level) * tint * (1.0 - smoothstep(0.5, 1.0, abs(uvDepth.z)));
    if (color.a < 0.002) {
        discard;
    }

    // An output of zero leaves its target as the wall drew it.
    outColor = color;
    outAmbient = vec4(0.0);
    outMaterial = vec4(finish.xy, 1.0, 1.0) * (finish.z * color.a);
    outNormal = vec4(0.0);
    if (handedness != 0.0) {
        vec2 bump = textureLod(normalAtlas, at, level).xy * 2.0 - 1.0;
        vec3 n = normalize(normal);
        vec3 tangent = tangentAlpha.xyz * 2.0 - 1.0;
        vec3 t = normalize(tangent - n * dot(n, tangent));
        float rise = sqrt(max(1.0 - dot(bump, bump), 0.0));
        vec3 bumped = normalize(t * bump.x + cross(n, t) * (handedness * bump.y) + n * rise);
        outNormal = vec4(bumped * 0.5 + 0.5, 1.0) * color.a;
    }
    // An integer target does not blend, so the receiver's layer is written back.
    outDecalMask = (paint.y >> 8) & 255u;
}
