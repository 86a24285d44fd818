//! Dice, alone and in lists.

use watchpost_core::{dice::Dice, rng::Rng};

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    ["2d4+1", "d6", "1000d1000000-1000000", "St 1d3+20 To:0d0+22"].map(Vec::from).into()
}

pub(crate) fn run(input: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(input) else { return false };
    let mut all = Vec::from_iter(text.parse::<Dice>());
    match Dice::parse_list(text, &[("St", ()), ("To", ())]) {
        Ok(pairs) => all.extend(pairs.into_iter().map(|((), dice)| dice)),
        Err(error) => assert!(text.get(error.span).is_some(), "an error points into the text"),
    }
    for dice in &all {
        assert!((dice.min()..=dice.max()).contains(&dice.roll(&mut Rng::new(1))));
        if dice.thrown() > 0 {
            assert_eq!(dice.to_string().parse(), Ok(*dice));
        }
    }
    !all.is_empty()
}
