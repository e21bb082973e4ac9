//! Damages registries and saves at random. Whatever is let in must then work.

use crate::{rounds, KINDS};
use fyrox::rand::{seq::SliceRandom, Rng, SeedableRng};
use fyrox_impacts::{Footstep, RegistryData, SurfaceRegistry, SurfaceRegistryResource};
use fyrox_impacts_tests::{v, World};
use rand_pcg::Pcg32;

#[test]
fn a_damaged_registry_is_refused_with_a_line_or_else_works() {
    const WORDS: [&str; 24] = [
        "",
        "(",
        ")",
        "[",
        "]",
        ",",
        ":",
        "\"",
        "\\",
        "//",
        "/*",
        "None",
        "Some(",
        "0",
        "-0",
        "16",
        "0.001",
        "1e39",
        "NaN",
        "4294967295",
        "\"\"",
        "\"İ\"",
        "\"default\"",
        "#![enable(unwrap_newtypes)]",
    ];
    let mut world = World::starter();
    let starter = std::fs::read_to_string(executor::STARTER_REGISTRY).unwrap();
    let tokens: Vec<_> = starter
        .split_inclusive(|c| "()[],: \n".contains(c))
        .flat_map(|part| {
            let (word, mark) = part.split_at(part.len() - 1);
            [word, mark]
        })
        .filter(|token| !token.is_empty())
        .collect();
    world.wall();
    let (mut rng, mut accepted) = (Pcg32::seed_from_u64(1), 0);
    for _ in 0..rounds(300) {
        let mut damaged = tokens.clone();
        for _ in 0..rng.gen_range(1..3) {
            let source = if rng.gen() { &WORDS[..] } else { &tokens };
            *damaged.choose_mut(&mut rng).unwrap() = source.choose(&mut rng).unwrap();
        }
        match RegistryData::parse(damaged.concat()) {
            Err(error) => assert!(error.line.is_some() && !error.message.is_empty(), "{error}"),
            Ok(data) => {
                accepted += 1;
                assert_eq!(RegistryData::parse(data.to_text().unwrap()).unwrap(), data);
                let registry = SurfaceRegistryResource::new_embedded(SurfaceRegistry::from(data));
                world.rig.impacts.system().unwrap().set_registry(registry);
                world.fire(0.0, 0.0);
                world.sync();
            }
        }
    }
    assert!(accepted > 10);
}

#[test]
fn a_save_with_damaged_decals_still_loads_and_plays() {
    let mut world = World::empty();
    let entries = KINDS.map(|kind| kind.entry(&world, &format!("{kind:?}"))).join(", ");
    world.use_plain(
        "limits: (decals: (decal_limit: 4, weathered_limit: 2), fade_speed: 1),",
        &format!(
            r#"decals: [{entries}, Batched(texture: "@/red.png", fading: Erode)], size: 0.03,
            lifetime: 9, stack_limit: 3, initial_pool_size: 0"#
        ),
    );
    world.block(v(0.0, 1.0, 0.1), v(2.0, 1.0, 0.2));
    world.arm(1, 40);
    for step in 0..9 {
        world.mark(0.1 + step as f32 * 0.02, (step % 3).min(1) as f32);
    }
    let save = world.save_game();
    let find = |name: &[u8], from| from + save[from..].windows(6).position(|b| b == name).unwrap();
    let name = find(b"Record", find(b"Decals", 0));
    // The name is followed by a type's byte and the length.
    let length = u32::from_le_bytes(save[name + 7..name + 11].try_into().unwrap()) as usize;
    let record = name + 11..name + 11 + length;

    let (mut rng, mut outcomes) = (Pcg32::seed_from_u64(2), [0; 2]);
    for _ in 0..rounds(150) {
        let mut damaged = save.clone();
        for _ in 0..rng.gen_range(1..4) {
            let bytes = [0, 1, 2, 0x7f, 0x80, 0xfb, 0xfd, 0xff, rng.gen()];
            damaged[rng.gen_range(record.clone())] = *bytes.choose(&mut rng).unwrap();
        }
        world.load_game(&world.write("@/save.rgs", damaged));
        let ids = world.with(|impacts| impacts.decal_ids());
        outcomes[usize::from(ids.is_empty())] += 1;
        ids.iter().for_each(|&id| _ = world.triangles(id));
        world.sync();
        (0..4).for_each(|_| _ = world.fire(0.1, 1.0));
        world.with(|impacts| impacts.footstep(Footstep::below(v(0.0, 1.6, 0.1))));
        world.save_game();
        world.with(|impacts| (impacts.tick(20.0), impacts.clear()));
        assert_eq!(world.counts().total(), 0);
    }
    assert!(outcomes.iter().all(|&count| count > 10), "{outcomes:?}");
}
