//! The built-in impact classes. A class is only a string: a game adds its own by typing it.

/// A pistol or rifle round.
pub const BULLET: &str = "bullet";
/// One pellet of a shotgun's spread.
pub const BUCKSHOT: &str = "buckshot";
/// A heavy single projectile.
pub const SLUG: &str = "slug";
/// A laser or other continuous beam.
pub const BEAM: &str = "beam";
/// A bolt of energy.
pub const PLASMA: &str = "plasma";
/// A blast.
pub const EXPLOSIVE: &str = "explosive";
/// A blade or a blunt weapon.
pub const MELEE: &str = "melee";

/// The class of every [`Footstep`](crate::Footstep). Only override rows answer it.
pub const FOOTSTEP: &str = "footstep";
/// The class of [`Hit::behind`](crate::Hit::behind). Only override rows answer it.
pub const SPLATTER: &str = "splatter";

/// The classes that weapons deal.
pub const WEAPONS: [&str; 7] = [BULLET, BUCKSHOT, SLUG, BEAM, PLASMA, EXPLOSIVE, MELEE];
