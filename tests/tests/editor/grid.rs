use crate::decal_names;
use fyrox_impacts::{OverrideRow, Setting, Spin};
use fyrox_impacts_tests::Desk;

const REGISTRY: &str = r#"(surfaces: [
    (id: "stone", size: 0.2, lifetime: 10, cue: "chip", decals: [Batched(texture: "@/textures/holes.png")],
        overrides: [(class: "slug", size_multiplier: 2), (class: "beam", decals: None), (class: "Melee", cue: "clang")]),
    (id: "brick", base: "stone"),
])"#;

fn open() -> Desk {
    let desk = Desk::with_registry(REGISTRY);
    desk.open_window("Surfaces");
    desk.click("Overrides");
    desk
}

#[test]
fn cells_show_what_their_rows_do_and_a_row_is_edited_beside_its_result() {
    let desk = open();
    let cells = ["stone bullet", "stone slug", "stone beam", "stone melee", "brick slug"];
    assert_eq!(
        cells.map(|cell| desk.text(&format!("cell {cell}"))),
        ["·", "adjust", "none", "replace", "inherit"]
    );

    desk.click("cell brick slug");
    assert_eq!(desk.text("result"), "Size 40.0 cm | Gone after 10.0 s | No effect | Cue chip");
    assert_eq!(desk.text("size_multiplier"), "Size factor | 2.000 | inherited");
    desk.enter("size_multiplier", "3");
    desk.enter("lifetime_multiplier", "0.5");
    desk.enter("scale", "0.5");
    desk.choose("spin", "Fixed");
    desk.enter("allowed_edge_overlap", "0.5");
    desk.choose("cue", "(none)");
    assert_eq!(desk.text("result"), "Size 30.0 to 60.0 cm | Gone after 5.0 s | No effect | No cue");
    assert_eq!(desk.text("cell brick slug"), "none");
    let row = OverrideRow {
        size_multiplier: Some(3.0),
        lifetime_multiplier: Some(0.5),
        scale: Some((0.5, 1.0)),
        spin: Some(Spin::Fixed),
        allowed_edge_overlap: Some(0.5),
        cue: Setting::None,
        ..OverrideRow::new("slug")
    };
    desk.saved(|data| data.surfaces[1].overrides.clone(), [row]);

    desk.drop_on("decals", "@/textures/burns.png");
    assert_eq!(desk.text("cell brick slug"), "replace");
    desk.saved(|data| decal_names(&data.surfaces[1].overrides[0].decals), ["burns.png"]);
    desk.click("Remove row");
    desk.saved(|data| data.surfaces[1].overrides.len(), 0);
}

#[test]
fn a_typed_class_is_a_column_and_is_in_the_file() {
    let desk = open();
    for class in ["acid", "frost", "Arrow", "ACID", "Bullet"] {
        desk.enter("new class", class);
    }
    let classes = |data: fyrox_impacts::RegistryData| {
        data.surfaces[0].overrides.iter().map(|row| row.class.clone()).collect::<Vec<_>>()
    };
    desk.saved(classes, ["slug", "beam", "Melee", "acid", "frost", "Arrow"]);
    assert_eq!(desk.try_find("cell brick Arrow"), None);
    desk.click("Surfaces > >");
    desk.click("Surfaces > >");
    desk.click("cell brick Arrow");
    desk.see("Surfaces", "Arrow on brick");
}
