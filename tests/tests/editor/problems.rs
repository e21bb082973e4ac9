use fyrox::{
    graph::SceneGraph,
    gui::{button::Button, scroll_viewer::ScrollViewer},
};
use fyrox_impacts_tests::Desk;
use std::fs;

const REGISTRY: &str = r#"(surfaces: [
    (id: "concrete", keywords: ["rock"], effect: "@/prefabs/dust.rgs"),
    (id: "stone", keywords: ["Rock"], overrides: [
        (class: "acid", decals: [Batched(texture: "@/textures/holes.png"), Batched(texture: "@/gone.png")]),
    ]),
])"#;

fn go_to(desk: &Desk, problem: &str) {
    desk.click("Problems");
    desk.see("problem list", problem);
    let messages = desk.text("problem list");
    let index = messages.split(" | ").position(|message| message.contains(problem)).unwrap() / 2;
    desk.click_at(desk.reach(desk.part::<Button>("problem list", index)));
    desk.steps(4);
}

#[track_caller]
fn assert_in_view(desk: &Desk, field: &str) {
    let field = desk.find(field);
    assert!(desk.ui(move |ui| {
        let (_, viewer) = ui.find_component_up::<ScrollViewer>(field).unwrap();
        viewer.screen_bounds().contains(ui[field].screen_bounds().center())
    }));
}

#[test]
fn each_problem_leads_to_its_field_and_goes_when_it_is_mended() {
    let desk = Desk::with_registry(REGISTRY);
    desk.open_window("Surfaces");
    desk.see("Problems", "Problems (5)");

    go_to(&desk, "gone.png");
    desk.see("Surfaces", "acid on stone");
    assert_in_view(&desk, "decals[1].texture");
    desk.drop_on("decals[1].texture", "@/textures/pocks.png");
    desk.see("Problems", "Problems (4)");

    go_to(&desk, "is claimed by \"concrete\" too");
    assert_in_view(&desk, "keywords");
    desk.click("keywords > Rock  ×");
    go_to(&desk, "no default surface");
    desk.choose("default_surface", "stone");
    desk.saved(
        |data| (data.default_surface, data.surfaces[1].keywords.len()),
        (Some("stone".to_owned()), 0),
    );

    go_to(&desk, "marker on \"Head\"");
    desk.see("surface picker", "metal");
    desk.choose("surface picker", "stone");
    desk.wait_until(
        |desk| desk.text("problem list"),
        "error | marker on \"Marked Wall\": no surface has the id \"metal\"",
    );

    fs::remove_file("data/impacts/prefabs/dust.rgs").unwrap();
    desk.see("problem list", "dust.rgs\" is missing");
}
