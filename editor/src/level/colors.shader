(
    name: "ImpactSurfaceColors",
    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "color", kind: Color(r: 255, g: 255, b: 255, a: 255)),
                (name: "isStriped", kind: Bool(value: false)),
            ]),
            binding: 0,
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_boneMatrices", kind: PropertyGroup([]), binding: 2),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: Some(Back),
                color_write: ColorMask(red: true, green: true, blue: true, alpha: false),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(LessOrEqual),
                blend: Some(BlendParameters(
                    func: BlendFunc(
                        sfactor: SrcAlpha,
                        dfactor: OneMinusSrcAlpha,
                        alpha_sfactor: SrcAlpha,
                        alpha_dfactor: OneMinusSrcAlpha,
                    ),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 corner;
                layout(location = 4) in vec4 weights;
                layout(location = 5) in vec4 bones;

                out vec3 world;

                void main() {
                    vec4 posed = vec4(corner, 1.0);
                    if (fyrox_instanceData.useSkeletalAnimation) {
                        posed = vec4(0.0);
                        for (int i = 0; i < 4; ++i) {
                            posed += fyrox_boneMatrices.matrices[int(bones[i])] * vec4(corner, 1.0) * weights[i];
                        }
                    }
                    world = (fyrox_instanceData.worldMatrix * posed).xyz;
                    gl_Position = fyrox_instanceData.worldViewProjection * posed;
                    gl_Position.z -= 2.5e-5 + 4.8e-7 * gl_Position.w;
                }
            "#,
            fragment_shader: r#"
                in vec3 world;

                out vec4 fragment;

                void main() {
                    vec3 facing = normalize(cross(dFdx(world), dFdy(world)));
                    float light = 0.55 + 0.45 * dot(facing, vec3(0.36, 0.8, 0.48));
                    if (properties.isStriped && mod(gl_FragCoord.x + gl_FragCoord.y, 20.0) < 8.0) {
                        light *= 0.3;
                    }
                    fragment = vec4(S_SRGBToLinear(properties.color).rgb * light, 0.88);
                }
            "#,
        ),
    ],
)
