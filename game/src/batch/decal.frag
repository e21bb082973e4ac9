layout(location = 0) out vec4 outColor;
layout(location = 1) out vec4 outNormal;
layout(location = 2) out vec4 outAmbient;
layout(location = 3) out vec4 outMaterial;
layout(location = 4) out uint outDecalMask;

in vec3 normal;
in vec3 uvDepth;
flat in vec4 tangent;
flat in vec4 cell;
flat in vec4 tint;
flat in vec3 finish;

void main() {
    // Filters along the slope by hand, with every sample kept inside the atlas cell.
    vec2 texel = uvDepth.xy * cell.z;
    vec2 across = dFdx(texel);
    vec2 down = dFdy(texel);
    vec2 slope = dot(across, across) > dot(down, down) ? across : down;
    float longer = max(length(slope), 1.0);
    float shorter = max(min(length(across), length(down)), 1.0);
    float taps = clamp(floor(longer / shorter + 0.5), 1.0, 4.0);
    float level = clamp(log2(longer / taps), 0.0, log2(cell.z));
    float inset = 0.5 * exp2(ceil(level));
    vec2 least = cell.xy + inset;
    vec2 most = cell.xy + cell.z - inset;
    vec2 toAtlas = 1.0 / vec2(textureSize(colorAtlas, 0));
    texel += cell.xy;

    vec4 color = vec4(0.0);
    for (float tap = 0.5; tap < taps; tap += 1.0) {
        vec2 at = clamp(texel + slope * (tap / taps - 0.5), least, most);
        color += textureLod(colorAtlas, at * toAtlas, level);
    }
    // Where the surface curves out of the box, the decal thins out rather than ends in a line.
    color *= tint * (1.0 - smoothstep(0.5, 1.0, abs(uvDepth.z))) / taps;
    if (color.a < 0.002) {
        discard;
    }

    // An output of zero leaves its target as the wall drew it.
    outColor = color;
    outAmbient = vec4(0.0);
    outMaterial = vec4(finish.xy, 1.0, 1.0) * (finish.z * color.a);
    outNormal = vec4(0.0);
    if (tangent.w != 0.0) {
        vec2 bump = textureLod(normalAtlas, clamp(texel, least, most) * toAtlas, level).xy * 2.0 - 1.0;
        vec3 n = normalize(normal);
        vec3 t = normalize(tangent.xyz - n * dot(n, tangent.xyz));
        float rise = sqrt(max(1.0 - dot(bump, bump), 0.0));
        vec3 bumped = normalize(t * bump.x + cross(n, t) * (tangent.w * bump.y) + n * rise);
        outNormal = vec4(bumped * 0.5 + 0.5, 1.0) * color.a;
    }
    // An integer target does not blend, so the receiver's layer is written back.
    outDecalMask = uint(cell.w);
}
