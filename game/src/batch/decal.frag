#if FORWARD
in vec3 position;
out vec4 outColor;
#else
layout(location = 0) out vec4 outColor;
layout(location = 1) out vec4 outNormal;
layout(location = 2) out vec4 outAmbient;
layout(location = 3) out vec4 outMaterial;
layout(location = 4) out uint outDecalMask;
#endif

in vec4 normalAlpha;
in vec4 inBoxErosion;
flat in uvec4 paint;
#if AGEING
flat in vec4 glow;
#endif

// The bits of the paint's second number.
const uint FINISH = 0x10u;
const uint MIRRORED = 0x20u;
const uint COLOR_MAP = 0x10000u;
const uint NORMAL_MAP = 0x20000u;
const uint ROUGHNESS_MAP = 0x40000u;
const uint METALLIC_MAP = 0x80000u;
const uint ANY_MAP = 0xff0000u;

bool has(uint bits) {
    return (paint.y & bits) != 0u;
}

vec3 lowBytes(uint bits) {
    return vec3(ivec3((uvec3(bits) >> uvec3(0u, 8u, 16u)) & 255u)) / 255.0;
}

#if FORWARD
// The engine gives forward shaders no intensities and no shadows. Light passes through glass.
vec3 lit(vec3 albedo, vec3 normal, float roughness) {
    vec3 toEye = normalize(fyrox_cameraData.position - position);
    vec3 sum = albedo * fyrox_lightData.ambientLightColor.rgb;
    for (int i = 0; i < fyrox_lightsBlock.lightCount; ++i) {
        vec4 colorRadius = fyrox_lightsBlock.lightsColorRadius[i];
        vec2 cone = fyrox_lightsBlock.lightsParameters[i];
        vec3 axis = normalize(fyrox_lightsBlock.lightsDirection[i]);
        vec3 offset = fyrox_lightsBlock.lightsPosition[i] - position;
        bool isSun = colorRadius.w > 1e30;
        vec3 toLight = isSun ? axis : normalize(offset);
        float reach = isSun ? 1.0 : S_LightDistanceAttenuation(length(offset), colorRadius.w);
        reach *= cone.x > cone.y ? smoothstep(cone.y, cone.x, dot(axis, toLight)) : 1.0;
        float mirrored = abs(dot(normal, normalize(toLight + toEye)));
        float glint = (1.0 - roughness) * pow(mirrored, 4.0 + 60.0 * (1.0 - roughness));
        sum += colorRadius.rgb * reach * (albedo * abs(dot(normal, toLight)) + glint);
    }
    return sum;
}
#endif

void main() {
    vec4 tangentDryness = vec4(ivec4(paint >> 24)) / 255.0;
    vec2 corner = vec2(ivec2(uvec2(paint.x, paint.x >> 12) & 4095u));
    float side = float(1 << int(paint.y & 15u));
    float flip = has(MIRRORED) ? -1.0 : 1.0;

    // The mip level is chosen here, so that the sample can be kept inside the atlas cell. On a
    // slope it is up to twice as sharp as the engine's, in place of anisotropic filtering.
    vec2 texel = (inBoxErosion.xy * vec2(0.5 * flip, -0.5) + 0.5) * side;
    vec2 squared = vec2(dot(dFdx(texel), dFdx(texel)), dot(dFdy(texel), dFdy(texel)));
    float spread = max(min(squared.x, squared.y), max(squared.x, squared.y) * 0.25);
    float level = 0.5 * log2(clamp(spread, 1.0, side * side));
    float inset = 0.5 * exp2(ceil(level));
    vec2 at = (corner + clamp(texel, inset, side - inset)) / vec2(textureSize(colorAtlas, 0));

    // Where the surface curves out of the box, the decal thins out rather than ends in a line.
    vec3 fromCentre = abs(inBoxErosion.xyz);
    float alpha = normalAlpha.w * (1.0 - smoothstep(0.5, 1.0, fromCentre.z));
    if (max(fromCentre.x, fromCentre.y) > 1.001 || !has(ANY_MAP)) {
        discard;
    }
    float heat = 0.0;
#if AGEING
    vec2 hotThick = textureLod(ageingAtlas, at, level).xy;
    alpha *= smoothstep(-0.1, 0.0, hotThick.y - 1.11 * inBoxErosion.w);
    heat = max(hotThick.x - glow.a, 0.0);
#endif
    vec4 color = textureLod(colorAtlas, at, level) * vec4(lowBytes(paint.z), 1.0) * alpha;
    float cover = color.a;
    if (max(cover, heat * alpha) < 0.002) {
        discard;
    }
    color *= float(has(COLOR_MAP));
#if AGEING
    // The engine multiplies glow by colour, so what is hot has to take the glow's colour too.
    color = mix(color, vec4(pow(glow.rgb + 1e-6, vec3(3.0 - 2.0 * heat)), 1.0) * alpha, min(2.0 * heat, 1.0));
    heat *= alpha;
#endif

    vec4 details = textureLod(detailAtlas, at, level);
    vec3 finish = lowBytes(paint.w);
    float metallic = has(METALLIC_MAP) ? details.a : finish.x;
    float roughness = mix(has(ROUGHNESS_MAP) ? details.b : finish.y, finish.z, tangentDryness.w);

    vec2 bump = details.xy * 2.0 - 1.0;
    vec3 n = normalize(normalAlpha.xyz);
    vec3 tangent = tangentDryness.xyz * 2.0 - 1.0;
    vec3 t = normalize(tangent - n * dot(n, tangent));
    float rise = sqrt(max(1.0 - dot(bump, bump), 0.0));
    vec3 bumped = normalize(t * (flip * bump.x) - cross(n, t) * bump.y + n * rise);

#if FORWARD
    vec3 albedo = S_SRGBToLinear(vec4(color.rgb / max(color.a, 1e-4), 1.0)).rgb;
    outColor = vec4(lit(albedo, bumped, roughness) * max(cover, color.a) + albedo * heat, color.a);
#else
    // An output of zero leaves its target as the wall drew it, and one with no alpha adds to it.
    outColor = color;
    outNormal = has(NORMAL_MAP) ? vec4(bumped * 0.5 + 0.5, 1.0) * cover : vec4(0.0);
    outAmbient = vec4(vec3(heat), 0.0);
    outMaterial = vec4(metallic, roughness, 1.0, 1.0) * (has(FINISH | ROUGHNESS_MAP | METALLIC_MAP) ? cover : 0.0);
    // An integer target does not blend, so the receiver's layer is written back.
    outDecalMask = (paint.y >> 8) & 255u;
#endif
}
