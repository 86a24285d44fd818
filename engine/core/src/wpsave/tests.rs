use super::*;
use crate::timeline::{
    Breakpoint, Condition,
    toy::{self, Toy},
};

fn refusal(bytes: &[u8]) -> WpsaveError {
    SaveFile::read(bytes).and_then(|file| file.load::<Toy>()).err().unwrap()
}

#[test]
fn a_newer_version_is_named() {
    let mut bytes = to_bytes(&Toy::new(1)).unwrap();
    bytes[8] = 9;
    assert_eq!(refusal(&bytes), WpsaveError::Newer(9));
}

#[test]
fn any_cut_or_changed_byte_is_refused() {
    let bytes = to_bytes(&Toy::new(1)).unwrap();
    for at in 12..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        assert!(matches!(refusal(&changed), WpsaveError::Damaged(_)), "{at}");
        assert!(matches!(refusal(&bytes[..at]), WpsaveError::Damaged(_)), "{at}");
    }
}

#[test]
fn a_length_beyond_the_file_allocates_nothing() {
    for length in [1_u64 << 40, 1 << 62, u64::MAX] {
        let bytes = encode(&length).unwrap();
        assert!(container::decode_first::<v1::Text>(&bytes).is_err());
        assert!(container::decode_first::<v1::Encoded>(&bytes).is_err());
        assert!(container::decode_first::<v1::Phrase>(&bytes).is_err());
    }
}

#[test]
fn an_old_breakpoint_keeps_its_choice_when_the_choices_move() {
    let position = Toy::V1_CHOICES.iter().position(|&name| name == "hit").unwrap();
    assert_ne!(position, usize::from(toy::HIT.0));
    let condition = v1::Condition::Takes(position.try_into().unwrap());
    let old = v1::Breakpoint { scope: v1::Scope::One(1), condition, enabled: true };
    let loaded =
        Breakpoint::load::<Toy>(reread(&migrate::breakpoint::<Toy>(old).unwrap()).unwrap())
            .unwrap();
    assert_eq!(loaded.condition, Condition::Takes(toy::HIT));
    assert_eq!(Breakpoint::load::<Toy>(loaded.store::<Toy>()), Ok(loaded));
}

#[test]
fn a_game_s_file_name_is_refused() {
    assert!(check_destination(Path::new("game.svg.ZST")).is_err());
    assert!(check_destination(Path::new("bug.wpsave")).is_ok());
}
