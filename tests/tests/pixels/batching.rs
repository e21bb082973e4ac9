//! Draw calls, order and the atlas.

use crate::studio::{count, in_studio, Studio, RED, WHITE};
use fyrox::{
    core::algebra::Vector3, graph::SceneGraph, renderer::QualitySettings,
    scene::collider::ColliderShape,
};
use fyrox_impacts::{Budget, Hit, Limits};
use fyrox_impacts_tests::v;
use image::{Rgba, RgbaImage};

const BY_COLOR: &str = r#"size: 0.5, overrides: [
    (class: "green", decals: [Batched(texture: "@/green.png")]),
    (class: "blue", decals: [Batched(texture: "@/blue.png")]),
]"#;
const COLORS: [(&str, [u8; 3]); 3] = [("red", RED), ("green", [0, 255, 0]), ("blue", [0, 0, 255])];

fn flat(studio: &Studio, name: &str, side: u32, [r, g, b]: [u8; 3]) -> String {
    let path = studio.save_picture(
        &format!("@/{name}.png"),
        &RgbaImage::from_pixel(side, side, Rgba([r, g, b, 255])),
    );
    format!("Batched(texture: {path:?}),")
}

#[test]
fn ten_thousand_decals_take_few_draw_calls_no_nodes_and_none_when_unseen() {
    in_studio(|studio| {
        let looks: String =
            (0..8).map(|look| flat(studio, &look.to_string(), 16, [look * 20, 0, 0])).collect();
        studio.use_plain(
            "limits: (decals: (decal_limit: 10000)),",
            &format!("decals: [{looks}], size: 0.08"),
        );
        let centre =
            |wall: usize| v((wall % 5) as f32 * 2.0 - 4.0, (wall / 5) as f32 * 2.0 - 3.0, 0.1);
        (0..20).for_each(|wall| _ = studio.block(centre(wall), v(1.9, 1.9, 0.2)));
        let views = |studio: &mut Studio| {
            [v(0.0, 0.0, -20.0), Vector3::zeros()].map(|target| {
                studio.look(v(0.0, 0.0, -10.0), target, 60.0);
                studio.draw_calls()
            })
        };
        let ([away, toward], bare, nodes) =
            (views(studio), studio.albedo(), studio.graph().node_count());

        // The second round replaces every decal of the first.
        for round in 0..2 {
            for hit in 0..10_000 {
                let at = centre(hit % 20) + v((hit % 23) as f32, (hit % 29) as f32, 0.0) * 0.06
                    - v(0.7, 0.85, 0.0);
                studio.mark(at.x, at.y);
            }
            studio.run(1.0);
            assert_eq!(studio.counts().total(), 10_000 + round * 20);
            let [away_now, toward_now] = views(studio);
            assert!(
                (20..=64).contains(&(toward_now - toward)),
                "{toward} draw calls became {toward_now}"
            );
            assert_eq!((away_now, studio.graph().node_count()), (away, nodes));
            assert!(count(&studio.albedo(), WHITE) < count(&bare, WHITE) * 2 / 3);
        }
    });
}

#[test]
fn survivors_among_short_lived_decals_share_a_draw_call() {
    in_studio(|studio| {
        let row = r#"lifetime: 1000, overrides: [(class: "brief", lifetime_multiplier: 0.001)]"#;
        studio.use_plain("limits: (decals: (decal_limit: 10000)),", row);
        studio.wall();
        let bare = studio.draw_calls();
        (0..10_000).for_each(|hit| {
            _ = studio.fire_class(if hit % 400 == 0 { "lasting" } else { "brief" }, 0.3, 0.1)
        });
        studio.run(1.1);
        assert_eq!((studio.counts().total(), studio.draw_calls()), (25, bare + 1));
    });
}

#[test]
fn the_newest_is_on_top_through_three_budgets_and_from_all_sides() {
    in_studio(|studio| {
        studio.use_plain("", BY_COLOR);
        let limits = Limits { decals: Budget::new(700, 20), ..Limits::default() };
        studio.with(|impacts| impacts.set_limits(limits)).unwrap();
        studio.wall();
        for hit in 0..2200 {
            let (class, color) = COLORS[hit % 3];
            studio.fire_class(class, (hit % 7) as f32 * 0.01, 0.0).decal.unwrap();
            if hit % 128 <= 1 {
                let (sin, cos) = (hit as f32 * 0.37).sin_cos();
                studio.look(v(2.0 * cos, 2.0 * sin, -1.0), Vector3::zeros(), 30.0);
                assert_eq!(studio.albedo_at(Vector3::zeros()), color, "after hit {hit}");
            }
        }
    });
}

#[test]
fn the_newest_is_on_top_across_world_and_receiver_space() {
    in_studio(|studio| {
        studio.use_registry(
            r#"(surfaces: [(id: "red", decals: [Batched(texture: "@/red.png")]),
                           (id: "green", decals: [Batched(texture: "@/green.png")], space: World)])"#,
        );
        studio.wall();
        let target = studio.aim(0.0, 0.0);
        for (surface, color) in COLORS[..2].iter().cycle().take(4) {
            studio.hit(fyrox_impacts::Hit::from(&target).surface(surface)).decal.unwrap();
            assert_eq!(studio.albedo_at(Vector3::zeros()), *color);
        }
    });
}

#[test]
fn no_mip_level_bleeds_from_one_look_into_another() {
    in_studio(|studio| {
        let others: String = (0..6)
            .map(|n| flat(studio, &format!("other{n}"), 64 << (n % 3), [0, 255, 255]))
            .collect();
        let red = flat(studio, "large", 100, RED);
        studio.use_plain(
            "",
            &format!(
                r#"decals: [{red}], size: 1, overrides: [(class: "other", decals: [{others}])]"#
            ),
        );
        let wall = studio.wall();
        let material = studio.material_of(wall.mesh);
        material.data_ref().set_property("diffuseColor", fyrox::core::color::Color::BLACK);
        studio.mark(0.0, 0.0);
        for eye in [v(0.0, 0.0, -1.0), v(0.0, 0.0, -20.0), v(0.0, 0.0, -100.0), v(3.0, 0.0, -0.2)] {
            studio.look(eye, Vector3::zeros(), 60.0);
            let picture = studio.albedo();
            assert!(
                count(&picture, RED) > 0 && picture.pixels().all(|pixel| pixel[1] == 0),
                "from {eye:?}"
            );
        }
    });
}

#[test]
fn clear_texels_leave_no_fringe_and_compressed_textures_work() {
    in_studio(|studio| {
        let half_clear =
            RgbaImage::from_fn(64, 64, |x, _| Rgba(if x < 32 { [255, 0, 0, 255] } else { [0; 4] }));
        studio.wall();
        for (name, options) in [("plain", "()"), ("squeezed", "(compression: Quality)")] {
            let path = studio.save_picture(&format!("@/{name}.png"), &half_clear);
            studio.write(&format!("{path}.options"), options);
            studio.use_plain("", &format!("decals: [Batched(texture: {path:?})], size: 1"));
            studio.mark(0.0, 0.0);
            let picture = studio.albedo();
            assert!(
                count(&picture, RED) > 5000 && picture.pixels().all(|pixel| pixel[0] >= 254),
                "{name}"
            );
            studio.with(|impacts| impacts.clear());
        }
    });
}

#[test]
fn live_decals_keep_their_looks_when_the_atlas_is_packed_anew() {
    in_studio(|studio| {
        studio.use_plain("", "size: 0.3");
        studio.wall();
        studio.mark(0.5, 0.0);
        assert_eq!(studio.albedo_at(v(0.5, 0.0, 0.0)), RED);
        let larger = flat(studio, "larger", 256, [0, 255, 0]);
        studio.use_plain("", &format!("decals: [{larger}], size: 0.3"));
        studio.mark(-0.5, 0.0);
        assert_eq!([0.5, -0.5].map(|x| studio.albedo_at(v(x, 0.0, 0.0))), [RED, [0, 255, 0]]);
    });
}

#[test]
fn decals_stay_under_occlusion_culling_at_high_quality() {
    in_studio(|studio| {
        studio.cull_occluded(QualitySettings::high());
        studio.wall();
        studio.solid(
            v(0.0, 0.6, -0.1),
            ColliderShape::cuboid(0.2, 0.2, 0.01),
            fyrox::core::pool::Handle::NONE,
        );
        studio.use_plain("", "size: 0.2, space: World");
        studio.mark(0.5, 0.0);
        studio.use_plain("", "size: 0.2");
        let points =
            [studio.mark(-0.5, 0.0).position, studio.mark(0.0, 0.6).position, v(0.5, 0.0, 0.0)];
        for _ in 0..6 {
            assert_eq!(points.map(|point| studio.albedo_at(point)), [RED; 3]);
        }
    });
}

#[test]
fn idle_and_hidden_decals_and_effects_cost_no_draw_call() {
    in_studio(|studio| {
        let wall = studio.wall();
        studio.graph()[wall.mesh].set_visibility(false);
        let bare = studio.draw_calls();
        studio.save_scene("@/burst.rgs", &mut fyrox_impacts_tests::prefabs::burst());
        for entry in studio.entries("@/red.png") {
            studio.use_plain(
                "",
                &format!(r#"decals: [{entry}], effect: "@/burst.rgs", lifetime: 2"#),
            );
            studio.mark(0.0, 0.0);
            studio.run(1.0);
            assert_eq!(studio.draw_calls(), bare, "hidden {entry}");
            studio.graph()[wall.mesh].set_visibility(true);
            assert_eq!(
                (studio.albedo_at(Vector3::zeros()), studio.draw_calls()),
                (RED, bare + 2),
                "{entry}"
            );
            studio.run(1.1);
            assert_eq!(studio.draw_calls(), bare + 1, "idle {entry}");
            studio.graph()[wall.mesh].set_visibility(false);
            studio.sync();
        }
    });
}

#[test]
fn many_receivers_share_a_draw_call_and_each_still_moves_hides_and_goes_by_itself() {
    for origin in [Vector3::zeros(), v(3000.0, 0.0, 4000.0)] {
        in_studio(move |studio| {
            studio.use_plain("", &BY_COLOR.replace("0.5", "0.3"));
            studio.look(origin - Vector3::z() * 4.0, origin, 60.0);
            let centre =
                |n: usize| origin + v((n % 6) as f32 - 2.5, (n / 6) as f32 - 2.5, 0.0) * 0.6;
            let blocks: Vec<_> = (0..36)
                .map(|n| studio.block(centre(n) + v(0.0, 0.0, 0.1), v(0.5, 0.5, 0.2)))
                .collect();
            let mark = |studio: &mut Studio, n: usize, class| {
                studio
                    .hit(Hit::at(blocks[n].collider, centre(n), -Vector3::z()).class(class))
                    .decal
                    .unwrap()
                    .id
            };
            let bare = studio.draw_calls();
            let ids: Vec<_> = (0..36).map(|n| mark(studio, n, COLORS[n % 3].0)).collect();
            assert_eq!(studio.draw_calls(), bare + 1);
            let mut expected: Vec<_> = (0..36).map(|n| (centre(n), COLORS[n % 3].1)).collect();
            let confirm = |studio: &mut Studio, expected: &[(Vector3<f32>, [u8; 3])]| {
                let picture = studio.albedo();
                for &(centre, color) in expected {
                    for offset in [-0.07, 0.0, 0.07] {
                        assert_eq!(
                            studio.at(&picture, centre + v(offset, offset, 0.0)),
                            color,
                            "{centre:?}"
                        );
                    }
                }
            };
            confirm(studio, &expected);

            mark(studio, 0, "blue");
            studio.with(|impacts| impacts.remove(ids[1]));
            studio.graph()[blocks[2].mesh].set_visibility(false);
            studio.graph().remove_node(blocks[3].body);
            studio.graph()[blocks[5].body].set_position(centre(5) + v(0.5, 0.0, 0.1));
            (expected[0].1, expected[1].1, expected[2].1, expected[3].1) =
                (COLORS[2].1, WHITE, [0; 3], [0; 3]);
            expected[5].0.x += 0.5;
            studio.run(0.1);
            confirm(studio, &expected);
        });
    }
}
