// The attributes are described in vertex.rs.
layout(location = 0) in vec4 positionU;
layout(location = 1) in vec4 normalV;
layout(location = 2) in vec4 tangentDepth;
layout(location = 3) in vec4 packedPaint;
layout(location = 4) in vec4 expiryAlpha;
layout(location = 5) in vec4 wear;

out vec3 normal;
out vec3 uvDepth;
// Each varying adds to the cost of every triangle, so the tangent and the alpha travel in the
// top bytes of the packed paint.
flat out uvec4 paint;

float secondsUntil(vec2 time) {
    return (time.x - properties.now.x) + (time.y - properties.now.y);
}

// The same function as in lifecycle/fade.rs.
float fade() {
    float byTime = clamp(secondsUntil(expiryAlpha.xy) * expiryAlpha.z, 0.0, 1.0);
    float byArrivals = 1.0;
    if (wear.w > 2.5) {
        byArrivals = exp(wear.z * secondsUntil(wear.xy)) / 255.0;
    } else if (wear.w > 0.5) {
        vec2 weather = wear.w > 1.5 ? properties.weather.zw : properties.weather.xy;
        byArrivals = 1.0 - mod(weather.x - wear.x, 4194304.0) * weather.y;
    }
    return byTime * clamp(byArrivals, 0.0, 1.0);
}

void main() {
    // The standard shader turns normals with this matrix too, so the decal is lit like its wall.
    mat3 turn = mat3(fyrox_instanceData.worldMatrix);
    normal = normalize(turn * normalV.xyz);
    uvDepth = vec3(positionU.w, normalV.w, tangentDepth.w);
    vec4 carried = vec4(normalize(turn * tangentDepth.xyz) * 0.5 + 0.5, expiryAlpha.w * fade());
    paint = uvec4(ivec4(packedPaint)) | uvec4(ivec4(carried * 255.0 + 0.5)) << 24;

    gl_Position = fyrox_instanceData.worldViewProjection * vec4(positionU.xyz, 1.0);
    // The engine has no polygon offset. A lift of a fifth of a millimetre, and as much again for
    // each metre from the camera, clears the error of a huge triangle that the near plane cuts.
    mat4 projection = fyrox_cameraData.viewProjectionMatrix;
    gl_Position += projection * vec4(normal * 0.0002 * (1.0 + max(gl_Position.w, 0.0)), 0.0);
    // Then half a millimetre in depth at one metre, and a few steps of the depth buffer.
    bool isOrthographic = vec3(projection[0].w, projection[1].w, projection[2].w) == vec3(0.0);
    float unit = isOrthographic ? 1.0 / fyrox_cameraData.zRange : fyrox_cameraData.zNear;
    gl_Position.z -= 0.001 * unit + 4.8e-7 * gl_Position.w;
}
