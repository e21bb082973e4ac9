// The attributes are described in vertex.rs.
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec3 vertexUvDepth;
layout(location = 3) in vec4 vertexTangent;
layout(location = 4) in vec4 vertexCell;
layout(location = 5) in vec4 vertexTint;
layout(location = 6) in vec4 vertexFinish;
layout(location = 7) in vec3 vertexExpiry;
layout(location = 8) in vec4 vertexWear;

out vec3 normal;
out vec3 uvDepth;
flat out vec4 tangent;
flat out vec4 cell;
flat out vec4 tint;
flat out vec3 finish;

float secondsUntil(vec2 time) {
    return (time.x - properties.now.x) + (time.y - properties.now.y);
}

// The same function as in lifecycle/fade.rs.
float fade() {
    float byTime = clamp(secondsUntil(vertexExpiry.xy) * vertexExpiry.z, 0.0, 1.0);
    float byArrivals = 1.0;
    if (vertexWear.w > 2.5) {
        byArrivals = exp(vertexWear.z * secondsUntil(vertexWear.xy)) / 255.0;
    } else if (vertexWear.w > 0.5) {
        vec2 weather = vertexWear.w > 1.5 ? properties.weather.zw : properties.weather.xy;
        byArrivals = 1.0 - mod(weather.x - vertexWear.x, 4194304.0) * weather.y;
    }
    return byTime * clamp(byArrivals, 0.0, 1.0);
}

void main() {
    // The standard shader turns normals with this matrix too, so the decal is lit like its wall.
    mat3 turn = mat3(fyrox_instanceData.worldMatrix);
    normal = normalize(turn * vertexNormal);
    tangent = vec4(turn * vertexTangent.xyz, vertexTangent.w);
    uvDepth = vertexUvDepth;
    cell = vertexCell;
    finish = vertexFinish.xyz;
    tint = vec4(vertexTint.rgb, 1.0) * (vertexTint.a * fade());

    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
    // The engine has no polygon offset. A lift of a tenth of a millimetre, and as much again for
    // each metre from the camera, clears the error of a huge triangle that the near plane cuts.
    mat4 projection = fyrox_cameraData.viewProjectionMatrix;
    gl_Position += projection * vec4(normal * 0.0001 * (1.0 + max(gl_Position.w, 0.0)), 0.0);
    // Then half a millimetre in depth at one metre, and a few steps of the depth buffer.
    bool isOrthographic = vec3(projection[0].w, projection[1].w, projection[2].w) == vec3(0.0);
    float unit = isOrthographic ? 1.0 / fyrox_cameraData.zRange : fyrox_cameraData.zNear;
    gl_Position.z -= 0.001 * unit + 4.8e-7 * gl_Position.w;
}
