//! Tidewater, a world in today's dialect. The answers come from reading the game's source.

use std::ops::RangeInclusive;

use insta::assert_snapshot;
use serde_json::Value;
use watchpost_tests::support::{tidewater, watchpost};

/// The world after some turns, as a saved file and as `inspect` reads that back.
struct Snapshot {
    folder: tempfile::TempDir,
    creatures: Vec<Value>,
}

impl Snapshot {
    fn at(turn: u64) -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let save = folder.path().join("run.wpsave");
        let options = ["--turns", &turn.to_string(), "--out", save.to_str().expect("UTF-8")];
        watchpost("step", tidewater(), &options);
        let answer = watchpost("inspect", &save, &["--json"]).json();
        Self { folder, creatures: answer["creatures"].as_array().expect("a list").clone() }
    }

    fn in_location(&self, location: &str) -> Vec<&Value> {
        self.creatures.iter().filter(|creature| creature["location"] == location).collect()
    }

    #[track_caller]
    fn one(&self, location: &str, template: &str) -> &Value {
        let found = self.in_location(location).into_iter().find(|it| it["template"] == template);
        found.unwrap_or_else(|| panic!("no {template} in {location}"))
    }

    #[track_caller]
    fn holds(
        &self,
        location: &str,
        count: usize,
        xs: RangeInclusive<i64>,
        ys: RangeInclusive<i64>,
    ) {
        let cell = |it: &Value| ["x", "y"].map(|axis| it[axis].as_i64().expect("a number"));
        let cells: Vec<_> = self.in_location(location).into_iter().map(cell).collect();
        let are_inside = cells.iter().all(|[x, y]| xs.contains(x) && ys.contains(y));
        assert!(cells.len() == count && are_inside, "{location}: {cells:?}");
    }
}

/// Each case writes its answer into the name of a creature in `SLATES`.
#[test]
fn the_scripts_get_the_game_s_answers() {
    let late = Snapshot::at(200);
    let mut slates: Vec<_> =
        late.in_location("SLATES").iter().map(|slate| slate["name"].as_str().unwrap()).collect();
    slates.sort_unstable();
    let expected = [
        "bell: 0 3",
        "beside: snail",
        "bottles: 3",
        "death: elver 1",
        "delve: true",
        "fill: 7 true",
        "gauge: 43 BEDS 10",
        "gifts: true false true false poles sluice_maul",
        "goods: true punt_pole punt_pole 13",
        "harvest: samphire nil true",
        "haul: 1 0",
        "loft: 40 16 true true",
        "orders: true false false",
        "questions: false true false false true nil false PARLIAMENT false 31",
        "roads: true true true true false",
        "skill: 15",
        "sorts: wader 1 true false false true true false true",
        "stall: entered",
        "survey: 1 true",
        "toll: true false false",
    ];
    assert_eq!(slates, expected);
}

#[test]
fn creatures_end_where_their_floor_their_tiles_and_their_flags_leave_them() {
    let late = Snapshot::at(200);
    late.holds("LOFT", 1, 26..=30, 9..=11);
    late.holds("SALTING", 5, 1..=5, 1..=3);
    late.holds("CRYPT", 4, 1..=4, 1..=3);
    late.holds("FLATS", 4, 13..=16, 2..=3);
    late.holds("DRAIN", 1, 33..=40, 1..=1);
    let beside_the_pan: Vec<_> =
        late.in_location("PANS").iter().map(|it| &it["template"]).collect();
    assert_eq!(beside_the_pan, ["snail"]);

    let magpie = late.in_location("BELFRY")[0]["guid"].to_string();
    let sheet =
        watchpost("inspect", late.folder.path().join("run.wpsave"), &["--creature", &magpie]);
    assert!(sheet.out.contains("magpie") && !sheet.out.contains("tide bell"), "{}", sheet.out);
}

#[test]
fn first_decisions_follow_the_world_s_own_tables() {
    let start = Snapshot::at(0);
    assert_eq!(start.one("PANS", "snail")["turn_length"], 2000);
    assert_eq!(start.one("SCHOOL", "stump")["flags"], 0x8000);

    let decisions = watchpost("why", tidewater(), &["--json"]).json();
    let decision = |location, template| {
        let guid = &start.one(location, template)["guid"];
        decisions["decisions"].as_array().unwrap().iter().find(|it| it["guid"] == *guid).unwrap()
    };
    assert_eq!(decision("REEDBED", "otter")["enemy"], Value::Null);
    assert_eq!(decision("MIST", "lookout")["enemy"], start.one("MIST", "shade")["guid"]);
    let casters = [("DART", "darter"), ("SPIT", "spitter"), ("SICKBAY", "mender")];
    let deeds = casters.map(|(location, template)| &decision(location, template)["did"]);
    assert_eq!(deeds, ["cast", "step", "cast"]);
}

#[test]
fn a_blow_of_ten_takes_ten() {
    let early = Snapshot::at(20);
    let hulk = early.one("BRAWL", "hulk");
    let lost = hulk["max_hp"].as_i64().unwrap() - hulk["hp"].as_i64().unwrap();
    assert!((150..=290).contains(&lost), "{lost}");
}

#[test]
fn the_doctor_accuses_nobody() {
    let report = watchpost("doctor", tidewater(), &["--all", "--json"]).json();
    let findings = report["findings"].as_array().unwrap();
    let accusations = findings.iter().filter(|it| it["severity"] != "note");
    // Three of its timers do read what only `InitWorld` sets.
    assert_eq!(accusations.map(|it| &it["cause"]).collect::<Vec<_>>(), ["global-lost-on-load"; 3]);
}

#[test]
fn the_user_is_told_that_these_rules_were_not_run() {
    let answer = watchpost("inspect", tidewater(), &["--json"]).json();
    assert_eq!(answer["rules"], "v137");
    assert_snapshot!(
        answer["notes"],
        @r#"["The v137 rules were read from the source of today's game, which was not run. What `stays_on` does to a step, and what heat passes through, are inferred."]"#
    );
}
