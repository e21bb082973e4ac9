// The attributes are described in vertex.rs.
layout(location = 0) in vec4 positionU;
layout(location = 1) in vec4 normalV;
layout(location = 2) in vec4 lie;
layout(location = 3) in vec4 packedPaint;
layout(location = 4) in vec4 stamps;
#if SKIN
layout(location = 5) in vec4 boneWeights;
layout(location = 6) in vec4 boneIndices;
#endif
#if AGEING
layout(location = 7) in vec4 ageTimes;
layout(location = 8) in vec4 ageColors;
// The glow's colour, and how far it has cooled.
flat out vec4 glow;
#endif
#if FORWARD
out vec3 position;
#endif

out vec4 normalAlpha;
out vec4 inBoxErosion;
// Each varying adds to the cost of every triangle, so the tangent and the dryness travel in the
// top bytes of the packed paint.
flat out uvec4 paint;

vec3 lowBytes(float bits) {
    return vec3((ivec3(int(bits)) >> ivec3(0, 8, 16)) & 255);
}

// The same function as in lifecycle/fade.rs.
float fade(float now, vec4 weather) {
    float byTime = clamp((stamps.x - now) * stamps.y, 0.0, 1.0);
    float byArrivals = 1.0;
    if (stamps.w > 0.0) {
        byArrivals = exp(stamps.w * (stamps.z - now)) / 255.0;
    } else if (stamps.w < 0.0) {
        vec2 clock = stamps.w < -1.5 ? weather.zw : weather.xy;
        byArrivals = 1.0 - mod(clock.x - stamps.z, 4194304.0) * clock.y;
    }
    return byTime * clamp(byArrivals, 0.0, 1.0);
}

void main() {
    // Blend shape weights are the only numbers that the engine takes for each draw.
    float now = fyrox_instanceData.blendShapesWeights[1].x;
    float faded = fade(now, fyrox_instanceData.blendShapesWeights[0]);

    vec4 local = vec4(positionU.xyz, 1.0);
    // The standard shader turns normals with this matrix too, so the decal is lit like its wall.
    mat3 turn = mat3(fyrox_instanceData.worldMatrix);
#if SKIN
    mat4 skin = fyrox_boneMatrices.matrices[int(boneIndices.x)] * boneWeights.x
        + fyrox_boneMatrices.matrices[int(boneIndices.y)] * boneWeights.y
        + fyrox_boneMatrices.matrices[int(boneIndices.z)] * boneWeights.z
        + fyrox_boneMatrices.matrices[int(boneIndices.w)] * boneWeights.w;
    local = skin * local;
    turn = mat3(skin);
#endif
    vec3 normal = normalize(turn * normalV.xyz);
    vec3 tangent = normalize(turn * (lowBytes(lie.x) - 127.0));
    vec3 world = (fyrox_instanceData.worldMatrix * local).xyz;
    float away = distance(world, fyrox_cameraData.position) * lie.w;
    float alpha = lie.z * clamp(5.0 - 5.0 * away, 0.0, 1.0);

    vec4 bits = packedPaint;
    float dryness = 0.0;
    float erosion = 0.0;
#if AGEING
    float age = now - ageTimes.x;
    vec3 strengthDryAlphaErodes = lowBytes(ageTimes.w) / 255.0;
    dryness = smoothstep(0.0, 1.0, age * ageTimes.z);
    vec3 tint = floor(lowBytes(bits.z) * mix(vec3(1.0), lowBytes(ageColors.y) / 255.0, dryness) + 0.5);
    bits.z = dot(tint, vec3(1.0, 256.0, 65536.0));
    alpha *= mix(1.0, strengthDryAlphaErodes.y, dryness);
    float heat = strengthDryAlphaErodes.x * clamp(1.0 - age * ageTimes.y, 0.0, 1.0);
    glow = vec4(lowBytes(ageColors.x) / 255.0, 1.0 - heat);
    erosion = (1.0 - faded) * strengthDryAlphaErodes.z;
#endif
    normalAlpha = vec4(normal, alpha * (faded + erosion));
    inBoxErosion = vec4(positionU.w, normalV.w, lie.y, erosion);
    vec4 carried = vec4(tangent * 0.5 + 0.5, dryness);
    paint = uvec4(ivec4(bits)) | uvec4(ivec4(carried * 255.0 + 0.5)) << 24;
#if FORWARD
    position = world;
#endif

    gl_Position = fyrox_instanceData.worldViewProjection * local;
    // The engine has no polygon offset. A lift of a fifth of a millimetre, and as much again for
    // each metre from the camera, clears the error of a huge triangle that the near plane cuts.
    float lift = 0.0002 * (1.0 + max(gl_Position.w, 0.0));
    mat4 projection = fyrox_cameraData.viewProjectionMatrix;
    gl_Position += projection * vec4(normal * lift, 0.0);
    // Then half a millimetre in depth at one metre, a few steps of the depth buffer, and the
    // rounding of a receiver that is drawn with another matrix.
    bool isOrthographic = vec3(projection[0].w, projection[1].w, projection[2].w) == vec3(0.0);
    float unit = isOrthographic ? 1.0 / fyrox_cameraData.zRange : fyrox_cameraData.zNear;
    float slack = fyrox_instanceData.blendShapesWeights[1].y * (isOrthographic ? 2.0 * unit : 1.0);
    gl_Position.z -= 0.001 * unit + 4.8e-7 * gl_Position.w + slack;
}
