//! Sprite sheets.

use fyrox_impacts::{DecalEntry, DirectDecal, Hit, Look};
use fyrox_impacts_tests::World;
use image::{Rgba, RgbaImage};
use std::collections::BTreeSet;

#[test]
fn each_frame_of_a_sheet_is_a_variant_with_the_frames_proportions() {
    let mut world = World::empty();
    let path = world.save_picture("@/sheet.png", &RgbaImage::from_pixel(48, 16, Rgba([255; 4])));
    world.use_plain("", r#"decals: [Batched(texture: "@/sheet.png", sheet: (3, 2))], size: 0.2"#);
    world.wall();
    let decals: Vec<_> = (0..60).map(|_| world.mark(0.0, 0.0)).collect();
    assert!(decals.windows(2).all(|pair| pair[0].variant != pair[1].variant));
    assert_eq!(decals.iter().map(|decal| decal.variant).collect::<BTreeSet<_>>(), (0..6).collect());
    world.drawn(&decals[0]).assert_sides(0.2, 0.1);

    let direct =
        DirectDecal::new(DecalEntry::Batched(Look { sheet: Some((3, 2)), ..Look::new(path) }));
    let target = world.aim(0.0, 0.0);
    let mut place = || world.with(|i| i.place_decal(Hit::from(&target), &direct)).unwrap().variant;
    assert_eq!((0..60).map(|_| place()).collect::<BTreeSet<_>>().len(), 6);
}
