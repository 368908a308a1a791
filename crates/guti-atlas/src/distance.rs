//! How far apart two games are: Gower's distance over their traits, with no weights.

use guti_core::{Scale, Trait};

use crate::Profile;

/// From 0 for the same value to 1. `None` if it is a rare mechanism that both lack.
pub fn apart(one: &Trait, other: &Trait) -> Option<f64> {
    match (one.scale, other.scale) {
        (Scale::Rare(false), Scale::Rare(false)) => None,
        (Scale::Number(one), Scale::Number(other)) => {
            Some(f64::from(one.abs_diff(other)) / f64::from(one.max(other).max(1)))
        }
        _ => Some(f64::from(one.value != other.value)),
    }
}

/// The traits that count for two games, each with how far apart they are on it.
pub fn shared<'a>(one: &'a Profile, other: &'a Profile) -> impl Iterator<Item = ([&'a Trait; 2], f64)> {
    let is_kin = one.file().family() == other.file().family();
    one.traits.values().filter(move |_| is_kin).filter_map(|ours| {
        let theirs = other.traits.get(ours.id)?;
        Some(([ours, theirs], apart(ours, theirs)?))
    })
}

/// The mean over the traits that count, less those that are `hidden`. A hunt and a sowing game have none, and are 1 apart.
pub fn distance(one: &Profile, other: &Profile, hidden: &[&str]) -> f64 {
    let counted = shared(one, other).filter(|([ours, _], _)| !hidden.contains(&ours.id));
    let (sum, count) = counted.fold((0.0, 0), |(sum, count), (_, apart)| (sum + apart, count + 1));
    if count == 0 { 1.0 } else { rounded(sum / f64::from(count)) }
}

/// So that the order in which a sum was made decides no tie.
pub fn rounded(distance: f64) -> f64 {
    (distance * 1e4).round() / 1e4
}

/// Along the ground, between the games' points on the map.
pub fn kilometres(one: &Profile, other: &Profile) -> Option<u32> {
    let [(from, west), (to, east)] =
        [one.point()?, other.point()?].map(|(north, east)| (north.to_radians(), east.to_radians()));
    let cosine = from.sin() * to.sin() + from.cos() * to.cos() * (east - west).cos();
    Some((6371.0 * cosine.clamp(-1.0, 1.0).acos()).round() as u32)
}
