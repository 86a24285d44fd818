//! The results of `test` as the XML that most CI services can show.

use serde::Serialize;

use super::Tested;
use crate::cli::{Console, console::printable, github::from_repository};

#[derive(Serialize)]
#[serde(rename = "testsuites")]
struct Report {
    testsuite: Suite,
}

#[derive(Serialize)]
struct Suite {
    #[serde(rename = "@name")]
    name: &'static str,
    #[serde(rename = "@tests")]
    tests: usize,
    #[serde(rename = "@failures")]
    failures: usize,
    testcase: Vec<Case>,
}

#[derive(Serialize)]
struct Case {
    #[serde(rename = "@name")]
    name: String,
    #[serde(rename = "@classname")]
    classname: &'static str,
    #[serde(rename = "@file")]
    file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<Failure>,
}

#[derive(Serialize)]
struct Failure {
    #[serde(rename = "@message")]
    message: String,
    #[serde(rename = "$text")]
    steps: String,
}

pub(super) fn print(tested: &[Tested], seeds: u64, console: &mut Console) -> anyhow::Result<()> {
    // XML has no way to write most control characters.
    let clean = |text: &str| printable(text).clone();
    let case = |one: &Tested| {
        let steps = one.result.by_step().into_iter();
        let steps = steps.map(|(first, count)| {
            clean(&format!("{}: {}", one.place(first.line), first.describe(count)))
        });
        let failure = Failure {
            message: one.result.tally(seeds),
            steps: steps.collect::<Vec<_>>().join("\n"),
        };
        Case {
            name: clean(&one.name),
            classname: "scenarios",
            file: clean(&from_repository(&one.file)),
            failure: (!one.result.passed).then_some(failure),
        }
    };
    let testsuite = Suite {
        name: "watchpost",
        tests: tested.len(),
        failures: tested.iter().filter(|one| !one.result.passed).count(),
        testcase: tested.iter().map(case).collect(),
    };
    console.line(r#"<?xml version="1.0" encoding="UTF-8"?>"#);
    quick_xml::se::to_string(&Report { testsuite })?.lines().for_each(|line| console.line(line));
    Ok(())
}
