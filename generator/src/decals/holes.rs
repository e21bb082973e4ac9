//! What a shot leaves in something solid.

use super::strokes::*;
use crate::canvas::{ramp, rgb, Noise, Point, Texel};

pub fn plaster(point: Point, noise: &Noise) -> Texel {
    let (radius, grit) = (point.norm(), noise.rough(point * 12.0, 1));
    let rim = 0.34 + 0.17 * wedge(point, noise, 9, 2) + 0.05 * noise.rough(point * 4.0, 3);
    let inside = ramp(rim + 0.012, rim - 0.012, radius);
    let crack = cracks(point, noise, 5, 0.9) * (1.0 - inside);
    let texel = Texel::default()
        .under(
            rgb(0x2b2824),
            0.32 * ramp(0.9 + 0.08 * noise.around(point, 4.0, 3), 0.25, radius)
                * (1.0 + 0.5 * grit),
        )
        .under(rgb(0x1c1a18), 0.7 * crack)
        .under(rgb(0xdcd7cc), 0.6 * ramp(0.03, 0.01, (radius - rim).abs()))
        .under(rgb(0x9a948a) * (0.6 + 0.4 * radius / rim + 0.14 * grit), inside)
        .raised(-(rim - radius).max(0.0) * 0.45 + inside * (0.012 * grit - 0.02) - 0.01 * crack);
    pierced(texel, radius + 0.02 * grit, 0.18)
}

pub fn concrete(point: Point, noise: &Noise) -> Texel {
    let (radius, grit) = (point.norm(), noise.rough(point * 11.0, 1));
    let rim = 0.42 + 0.24 * wedge(point, noise, 11, 2) + 0.04 * noise.rough(point * 5.0, 3);
    let terrace = 0.25 + 0.15 * wedge(point, noise, 7, 4) + 0.03 * grit;
    let inside = ramp(rim + 0.012, rim - 0.012, radius);
    let crack = cracks(point, noise, 6, 0.98) * (1.0 - 0.6 * inside);
    let pebbles = ramp(0.4, 0.6, noise.at(point * 15.0, 5));
    let broken = (rgb(0xb9b4a9) * (0.9 + 0.14 * grit + 0.12 * wedge(point, noise, 11, 2)))
        .lerp(&rgb(0x6f6b64), 0.55 * pebbles);
    let texel = Texel::default()
        .under(
            rgb(0xc4c0b6),
            0.4 * ramp(0.95 + 0.1 * noise.around(point, 5.0, 6), 0.35, radius) * (1.0 + 0.6 * grit),
        )
        .under(rgb(0x3b3834), 0.55 * ramp(0.035, 0.0, (radius - rim).abs()))
        .under(broken, inside)
        .under(rgb(0x56524b), 0.6 * ramp(terrace + 0.02, terrace - 0.06, radius))
        .under(rgb(0x22201d), 0.85 * crack)
        .raised(
            -0.025 * inside
                - 0.35 * (rim - radius).max(0.0)
                - 0.04 * ramp(terrace + 0.02, terrace - 0.02, radius),
        )
        .raised(inside * (0.016 * grit + 0.008 * pebbles) - 0.012 * crack);
    pierced(texel, radius + 0.025 * grit, 0.15)
}

pub fn metal(point: Point, noise: &Noise) -> Texel {
    let radius = point.norm();
    let streaks = noise.around(point, 7.0, 1);
    let chipped = 0.47 + 0.12 * wedge(point, noise, 15, 2) + 0.05 * noise.rough(point * 7.0, 3);
    let bore = 0.22 + 0.035 * wedge(point, noise, 6, 4);
    let texel = Texel::default()
        .under(rgb(0x141312), 0.6 * ramp(0.9 + 0.09 * streaks, 0.4, radius))
        .under(rgb(0x57432f), 0.8 * ramp(chipped + 0.05, chipped + 0.02, radius))
        .under(
            rgb(0xd2d4d6) * (0.88 + 0.12 * streaks),
            ramp(chipped + 0.01, chipped - 0.01, radius),
        )
        .under(rgb(0x4a4c58), 0.65 * ramp(0.42, 0.24, radius))
        .raised(
            -0.2 * ramp(0.8, 0.05, radius) + 0.035 * ramp(0.09, 0.0, (radius - bore - 0.09).abs()),
        )
        .raised(ramp(chipped + 0.01, chipped - 0.01, radius) * (0.004 * streaks - 0.008))
        .finished((0.85, 0.0), 1.0)
        .finished((0.38 + 0.1 * streaks, 0.7), ramp(chipped + 0.01, chipped - 0.01, radius))
        .finished((1.0, 0.0), ramp(bore * 1.2, bore, radius));
    pierced(texel, radius, bore)
}

pub fn wood(point: Point, noise: &Noise) -> Texel {
    let radius = point.component_mul(&Point::new(1.0, 0.8)).norm();
    let across = point.x + 0.015 * noise.rough(point * 3.0, 1);
    let fibre = noise.rough(Point::new(across * 34.0, point.y * 2.0), 2);
    // Splinters tear out along the grain, each to a length of its own.
    let strip = across * 17.0 + 0.5 * noise.at(Point::new(across * 9.0, 0.0), 3);
    let (index, end) = (strip.floor() as i32, if point.y > 0.0 { 4 } else { 5 });
    let taper = 1.0 - 0.35 * (strip.rem_euclid(1.0) - noise.pick(index, 6)).abs();
    let length =
        ramp(0.48, 0.05, across.abs()).sqrt() * (0.42 + 0.54 * noise.pick(index, end)) * taper;
    let torn = ramp(length, length - 0.03, point.y.abs());
    let gap = ramp(0.16, 0.0, strip.rem_euclid(1.0))
        * ramp(length * 1.15 + 0.01, 0.1, point.y.abs())
        * torn;
    let texel = Texel::default()
        .under(rgb(0x241508), 0.5 * ramp(0.62, 0.2, radius) * (1.0 + 0.4 * fibre))
        .under(rgb(0xd9b680) * (0.84 + 0.16 * fibre + 0.14 * noise.pick(index, 7)), torn)
        .under(rgb(0x4b2f15), 0.7 * gap + 0.6 * ramp(0.42, 0.15, radius))
        .raised(
            torn * (-0.012 - 0.022 * noise.pick(index, 7) + 0.007 * fibre)
                - 0.1 * ramp(0.5, 0.0, radius),
        );
    pierced(texel, radius + 0.035 * fibre, 0.17)
}

pub fn dirt(point: Point, noise: &Noise) -> Texel {
    let (grit, lumps) = (noise.rough(point * 14.0, 1), noise.rough(point * 4.5, 2));
    let radius = point.norm() * (1.0 + 0.14 * noise.around(point, 1.2, 3));
    let thrown = ramp(0.78 + 0.3 * noise.around(point, 4.0, 4), 0.35, radius)
        * ramp(0.98, 0.8, point.norm());
    let clods = drops(point + Point::repeat(0.012 * grit), noise, 46, (0.35, 0.9), 0.06);
    let pit = ramp(0.42, 0.05, radius + 0.06 * lumps);
    Texel::default()
        .under(
            rgb(0x3a2a1b) * (1.0 + 0.3 * grit),
            0.9 * ramp(0.15, 0.7, thrown + 0.3 * grit * thrown.sqrt()),
        )
        .under(rgb(0x43311f) * (1.0 + 0.25 * lumps), ramp(-0.006, 0.006, clods))
        .under(rgb(0x1f150c) * (1.0 + 0.3 * grit), pit.sqrt())
        .under(rgb(0x070503), ramp(0.17, 0.07, radius + 0.03 * grit))
        .raised(0.05 * ramp(0.22, 0.0, (radius - 0.44).abs()) * (1.0 + 0.6 * lumps) - 0.2 * pit)
        .raised(0.014 * grit * thrown + 0.8 * clods.max(0.0))
}

pub fn snow(point: Point, noise: &Noise) -> Texel {
    let lumps = noise.rough(point * 5.0, 1);
    let radius = point.norm() * (1.0 + 0.16 * noise.around(point, 1.4, 2));
    let (pit, rim) =
        (ramp(0.46, 0.08, radius + 0.05 * lumps), ramp(0.3, 0.0, (radius - 0.52).abs()));
    let crumbs = drops(point, noise, 26, (0.5, 0.9), 0.07);
    Texel::default()
        .under(rgb(0xd9dfe8), 0.85 * rim.max(pit) + ramp(-0.01, 0.01, crumbs))
        .under(rgb(0x93a7c4), 0.9 * pit)
        .under(rgb(0x33435e), ramp(0.22, 0.06, radius + 0.04 * lumps))
        .raised(0.06 * rim * (1.0 + 0.7 * lumps) - 0.25 * pit + 0.7 * crumbs.max(0.0))
}

pub fn fabric(point: Point, noise: &Noise) -> Texel {
    let torn = point.map(|along| along.abs().powf(1.3)).sum().powf(0.77)
        + 0.1 * noise.rough(point * 3.5, 1);
    // Each thread of the weave breaks at a length of its own.
    let threads = [(point.x, 2), (point.y, 3)].map(|(across, layer)| {
        let place = across * 11.0 + 0.4 * noise.at(point * 3.0, layer);
        let ends = 0.44 - 0.3 * noise.pick(place.floor() as i32, layer).powi(2);
        ramp(0.3, 0.15, (place.rem_euclid(1.0) - 0.5).abs())
            * ramp(ends - 0.03, ends, torn)
            * ramp(0.66, 0.42, torn)
    });
    let (thread, open) = (threads[0].max(threads[1]), ramp(0.44, 0.38, torn));
    Texel::default()
        .under(rgb(0x1d150d), 0.6 * ramp(0.92, 0.35, torn) * ramp(0.98, 0.85, point.norm()))
        .under(rgb(0x070504), open)
        .under(rgb(0xb5a482) * (0.45 + torn), 0.85 * thread)
        .raised(0.018 * thread - 0.1 * ramp(0.75, 0.25, torn))
}

/// One pellet's pit, with a ring of lead. It is grey enough for any surface.
pub fn pock(point: Point, noise: &Noise) -> Texel {
    let (radius, grit) = (point.norm(), noise.rough(point * 7.0, 1));
    let rim = 0.32 + 0.14 * wedge(point, noise, 7, 2);
    let spray =
        ramp(0.62 + 0.35 * noise.around(point, 3.0, 3), 0.25, radius) * ramp(0.98, 0.8, radius);
    Texel::default()
        .under(
            rgb(0x1f1e1e),
            0.6 * spray + 0.7 * ramp(-0.01, 0.01, drops(point, noise, 9, (0.5, 0.88), 0.07)),
        )
        .under(rgb(0xb4b0a8) * (0.9 + 0.15 * grit), 0.9 * ramp(rim + 0.03, rim - 0.03, radius))
        .under(rgb(0x26262a), ramp(rim * 0.85, rim * 0.45, radius + 0.04 * grit))
        .raised(-0.16 * ramp(rim + 0.03, 0.0, radius))
}

/// A slug's spall: plates that have broken out at several depths, and long cracks.
pub fn crater(point: Point, noise: &Noise) -> Texel {
    let (radius, grit) = (point.norm(), noise.rough(point * 20.0, 1));
    let warped =
        point + Point::new(noise.rough(point * 7.0, 2), noise.rough(point * 7.0, 3)) * 0.03;
    let (border, plate) = noise.cells(warped * 5.5, 4);
    let reach = radius + 0.3 * (noise.pick(plate, 6) - 0.5);
    let (broken, deep) = (ramp(0.47, 0.455, reach), ramp(0.27, 0.255, reach));
    let seams = ramp(0.06, 0.0, border) * ramp(0.72, 0.42, reach);
    let crack = cracks(point, noise, 8, 0.99) * (1.0 - broken);
    let pebbles = ramp(0.45, 0.6, noise.at(point * 24.0, 7));
    let inner = (rgb(0xa9a499) * (0.82 + 0.22 * noise.pick(plate, 8) + 0.13 * grit))
        .lerp(&rgb(0x625e57), 0.55 * pebbles);
    let texel = Texel::default()
        .under(
            rgb(0xbdb8ad),
            0.4 * ramp(0.92 + 0.08 * noise.around(point, 5.0, 9), 0.35, radius)
                * (1.0 + 0.7 * grit),
        )
        .under(inner, broken)
        .under(rgb(0x4c4842), 0.55 * deep + 0.25 * broken * ramp(0.5, 0.1, radius))
        .under(rgb(0x211f1c), 0.85 * crack.max(0.7 * seams))
        .raised(-0.02 * (broken + deep) - 0.3 * broken * (0.6 - radius) - 0.008 * (crack + seams))
        .raised(broken * (0.009 * grit + 0.005 * pebbles));
    pierced(texel, radius + 0.02 * grit, 0.11)
}
