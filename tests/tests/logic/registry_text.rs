//! Reading and writing `.surfaces` text.

use crate::for_all;
use fyrox_impacts::{RegistryData, Setting};
use proptest::prelude::*;

const STARTER: &str = include_str!("../../../data/impacts/default.surfaces");

/// A registry with `fields` on line 6, inside its second surface.
fn with_fields(fields: &str) -> String {
    format!("// A comment.\n(\n  surfaces: [\n    (id: \"a\", decals: [Batched(texture: \"a.png\"), Prefab(\"b.rgs\")]),\n    (id: \"b\", cue: None,\n     {fields}\n    ),\n  ],\n)\n")
}

#[test]
fn each_fault_is_reported_with_its_line_and_field() {
    let cases = [
        ("sise: 1.0,", "surfaces[1].sise", "sise"),
        ("size: \"big\",", "surfaces[1].size", "float"),
        ("size: NaN,", "surfaces[1].size", "NaN is outside 0.001 to 100"),
        ("size: -1,", "surfaces[1].size", "-1 is outside"),
        ("lifetime: inf,", "surfaces[1].lifetime", "inf is outside"),
        ("lifetime: Some(0),", "surfaces[1].lifetime", "0 is outside"),
        (
            "allowed_edge_overlap: 0.6,",
            "surfaces[1].allowed_edge_overlap",
            "0.6 is outside 0 to 0.5",
        ),
        ("scale: (2, 1),", "surfaces[1].scale", "above the greatest"),
        ("spin: Sideways,", "surfaces[1].spin", "Sideways"),
        ("initial_pool_size: 99999,", "surfaces[1].initial_pool_size", "outside 0 to 10000"),
        ("aliases: [\"c\", \"A\"],", "surfaces[1].aliases[1]", "duplicate id \"A\""),
        ("base: \"nope\",", "surfaces[1].base", "no surface has the id \"nope\""),
        ("base: \"B\",", "surfaces[1].base", "cycle: b -> b"),
        (
            "overrides: [(class: \"x\"), (class: \"X\")],",
            "surfaces[1].overrides[1].class",
            "duplicate id",
        ),
        ("overrides: [(size_multiplier: 2)],", "surfaces[1].overrides[0].class", "an id is needed"),
        (
            "overrides: [(class: \"x\", size_multiplier: 0)],",
            "surfaces[1].overrides[0].size_multiplier",
            "outside",
        ),
        (
            "decals: [Prefab(\"p.rgs\"), Batched(finish: (roughness: 2))],",
            "surfaces[1].decals[1].finish.roughness",
            "2 is outside",
        ),
        ("decals: [Batched(tint: \"red\")],", "tint", "not a colour"),
        ("decals: [Batched(textur: \"a.png\")],", "textur", "texture"),
    ];
    for (fields, field, message) in cases {
        let error = RegistryData::parse(with_fields(fields)).unwrap_err();
        assert!(
            error.line == Some(6)
                && error.field.ends_with(field)
                && error.message.contains(message),
            "{fields} gave {error}"
        );
    }
}

#[test]
fn faults_across_surfaces_and_at_the_top_have_their_lines_too() {
    let cases = [
        (
            "(surfaces: [\n(id: \"a\"),\n(\nid: \"A\"),\n])",
            "line 4: surfaces[1].id: duplicate id \"A\"",
        ),
        (
            "(surfaces: [\n(id: \"a\",\nbase: \"b\"),\n(id: \"b\", base: \"a\")])",
            "line 3: surfaces[0].base: the bases form a cycle: a -> b -> a",
        ),
        ("(\n\ndefault_surface: \"x\")", "line 3: default_surface: no surface has the id \"x\""),
        (
            "(limits: (\ndecals: (\ndecal_limit: 2000000)))",
            "line 3: limits.decals.decal_limit: 2000000 is outside",
        ),
        ("(cues: [\n(id: \"a\",\npitch: (0, 1))])", "line 3: cues[0].pitch: 0 is outside"),
        (
            "(\nshiny_new_field: 1,\nversion: 2)",
            "line 3: version: the file has format version 2, which is newer",
        ),
        ("()\nmore", "line 2: "),
        ("", "line 1: the file is empty"),
    ];
    for (text, start) in cases {
        let error = RegistryData::parse(text).unwrap_err().to_string();
        assert!(error.starts_with(start), "{text} gave {error}");
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let refusal = |text: String| RegistryData::parse(text).unwrap_err().message;
    let surfaces = |count, each: &dyn Fn(usize) -> String| {
        format!("(surfaces: [{}])", (0..count).map(each).collect::<String>())
    };
    assert!(refusal(" ".repeat(5 << 20)).contains("4 MiB"));
    assert!(refusal(surfaces(1025, &|i| format!("(id: \"{i}\"),"))).contains("1024 surfaces"));
    assert!(refusal(surfaces(129, &|i| format!("(id: \"{i}\", overrides: [(class: \"{i}\")]),")))
        .contains("128 impact classes"));
    assert!(refusal(surfaces(40, &|i| format!("(id: \"{i}\", base: \"{}\"),", (i + 1) % 40)))
        .contains("32 levels"));
    let sheets = "Batched(sheet: (16, 16)),".repeat(1025);
    assert!(refusal(format!("(surfaces: [(id: \"a\", decals: [{sheets}])])"))
        .contains("262144 decal variants"));
    assert!(RegistryData::parse(format!("(a: {}", "[".repeat(100_000))).is_err());
}

#[test]
fn files_as_windows_saves_them_read_the_same() {
    let clean = RegistryData::parse(STARTER).unwrap();
    let windows = format!("\u{feff}{}", STARTER.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(RegistryData::parse(windows).unwrap(), clean);
    assert_eq!(RegistryData::parse(utf16).unwrap(), clean);

    assert!(RegistryData::parse(STARTER.replace('\n', "\r"))
        .unwrap_err()
        .message
        .contains("CR alone"));
    let latin1 = RegistryData::parse(b"(\nsurfaces: [(id: \"m\xe9tal\")])").unwrap_err();
    assert_eq!(latin1.to_string(), "line 2: the text is not UTF-8; save the file as UTF-8");
}

#[test]
fn a_path_with_single_backslashes_is_read_as_meant_or_the_backslash_is_blamed() {
    let effect = |path: &str| {
        let data = RegistryData::parse(with_fields(&format!("effect: \"{path}\"")));
        data.map(|data| data.surfaces[1].effect.get().unwrap().path()).map_err(|e| e.to_string())
    };
    assert_eq!(effect(r"data\tiles\new\rock\01.rgs").unwrap(), "data/tiles/new/rock/01.rgs");
    for path in [r"data\dust.rgs", r"data\ui\a.rgs", r"data\xyz.rgs"] {
        let message = effect(path).unwrap_err();
        assert!(message.starts_with("line 6") && message.contains("backslash"), "{message}");
    }
}

#[test]
fn saving_keeps_everything_writes_only_what_is_set_and_is_stable() {
    let starter = RegistryData::parse(STARTER).unwrap();
    let text = starter.to_text().unwrap();
    let again = RegistryData::parse(&text).unwrap();
    assert_eq!((&again, again.to_text().unwrap()), (&starter, text.clone()));
    assert!(text.starts_with("(\n    version: 1,\n") && !text.contains("weathering"));

    let small = RegistryData::parse(with_fields("")).unwrap();
    let small = RegistryData::parse(small.to_text().unwrap()).unwrap();
    assert_eq!(
        (&small.surfaces[0].cue, &small.surfaces[1].cue),
        (&Setting::Inherit, &Setting::None)
    );
}

#[test]
fn any_text_in_a_field_survives_saving() {
    for_all(200, "[\\PC\n\r\t\"\\\\]{0,20}", |text| {
        let mut data = RegistryData::parse(with_fields("")).unwrap();
        data.surfaces[0].keywords.push(text.clone());
        data.surfaces[0].effect = Setting::Set(text.as_str().into());
        prop_assert_eq!(RegistryData::parse(data.to_text().unwrap()).unwrap(), data);
        Ok(())
    });
}

#[test]
fn no_damage_to_a_file_makes_parsing_panic() {
    let edit = (0..STARTER.len(), 0..40usize, "[\\[\\](),:\"a-z0-9.\\-\\\\ ]{0,3}");
    for_all(400, edit, |(start, length, inserted)| {
        let end = (start + length).min(STARTER.len());
        if let Err(error) =
            RegistryData::parse([&STARTER[..start], &inserted, &STARTER[end..]].concat())
        {
            prop_assert!(error.line.is_some() && !error.message.is_empty());
        }
        Ok(())
    });
}

#[test]
fn repointing_changes_only_the_moved_paths() {
    let typed = with_fields(r#"effect: "./a.png", /* keep me */ assets: ["aa.png"],"#);
    let moved = |asset: &fyrox_impacts::AssetRef| {
        (asset.path() == "a.png").then(|| asset.moved_to("new/\"b\".png".as_ref()))
    };
    let expected = typed
        .replace("\"a.png\"", r#""new/\"b\".png""#)
        .replace("\"./a.png\"", r#""new/\"b\".png""#);
    assert_eq!(RegistryData::repoint(typed.as_bytes(), moved), Ok(Some(expected)));
    assert_eq!(RegistryData::repoint(typed.as_bytes(), |_| None), Ok(None));
}
