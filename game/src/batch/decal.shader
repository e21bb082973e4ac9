(
    name: "BatchedImpactDecal",
    resources: [
        (name: "colorAtlas", kind: Texture(kind: Sampler2D, fallback: Black), binding: 0),
        (name: "detailAtlas", kind: Texture(kind: Sampler2D, fallback: Normal), binding: 1),
        (name: "ageingAtlas", kind: Texture(kind: Sampler2D, fallback: Black), binding: 2),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 0),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 1),
        {resources}
    ],
    passes: [
        (
            name: "{pass}",
            draw_parameters: DrawParameters(
                cull_face: Some({culled}),
                // With alpha writes off, each target's own alpha output sets how much it is covered.
                color_write: ColorMask(red: true, green: true, blue: true, alpha: false),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(LessOrEqual),
                blend: Some(BlendParameters(
                    func: BlendFunc(
                        sfactor: One,
                        dfactor: OneMinusSrcAlpha,
                        alpha_sfactor: One,
                        alpha_dfactor: OneMinusSrcAlpha,
                    ),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"{vertex}"#,
            fragment_shader: r#"{fragment}"#,
        ),
    ],
)
