use crate::studio::{count, in_studio, WHITE};
use executor::rig::Layer;
use fyrox_impacts_tests::v;

#[test]
fn a_loaded_game_draws_its_decals_with_the_same_age_and_order() {
    in_studio(|studio| {
        let [_, stock, quad] = studio.entries("@/blue.png");
        studio.use_plain(
            "limits: (decals: (decal_limit: 6, weathered_limit: 3), fade_speed: 0.1),",
            &format!(
                r##"decals: [Batched(texture: "@/red.png", drying: (seconds: 20, tint: "#404040")),
                    Batched(texture: "@/green.png", fading: Erode), Batched(texture: "@/blue.png")],
                    size: 0.4, lifetime: 12, overrides: [(class: "prefab", decals: [{stock}, {quad}])]"##
            ),
        );
        studio.wall();
        studio.with(|impacts| impacts.tick(3000.0));
        for step in 0..11 {
            let (class, y) = if step % 5 == 4 { ("prefab", 0.6) } else { ("bullet", 0.0) };
            studio.fire_class(class, step as f32 * 0.15 - 0.8, y).decal.unwrap();
            studio.with(|impacts| impacts.tick(1.0));
        }
        let before = studio.shoot(Layer::Albedo);
        assert!(before.pixels().len() - count(&before, WHITE) > 5000);

        let target = studio.scene_mut().rendering_options.render_target.take();
        studio.save_and_load();
        studio.scene_mut().rendering_options.render_target = target;
        studio.look(v(0.0, 0.0, -2.0), v(0.0, 0.0, 0.0), 60.0);
        // Another registry packs the atlas another way.
        studio.use_plain("limits: (decals: (decal_limit: 6, weathered_limit: 3)),", "");
        let after = studio.shoot(Layer::Albedo);
        let changed = before.iter().zip(after.iter()).filter(|(a, b)| a.abs_diff(**b) > 2);
        assert_eq!(changed.count(), 0);
    });
}
