use super::*;
use crate::{
    findings::{Cause, seeds::tests::surveys_of},
    rng::Rng,
};

/// A script with a line for each letter.
const SCRIPT: &str = "a\nb\nc";

fn finding(severity: Severity, line: u32) -> Finding<()> {
    let origin = Origin { file: "a.lua".into(), line };
    let message = say!["It is bad at ", origin.clone(), " for ", line, " guards of NO_SWAP."];
    Finding { origins: vec![origin], ..Finding::new(severity, Cause::new("bad", "Bad"), message) }
}

fn stuck(line: u32) -> Finding<()> {
    finding(Severity::Stuck, line)
}

fn always(findings: &[Finding<()>]) -> Surveys<()> {
    surveys_of(vec![findings.to_vec(); 20])
}

/// A hundred seeds, of which about `percent` show a stuck guard on line 1.
fn sometimes(percent: i64, rng: &mut Rng) -> Surveys<()> {
    surveys_of((0..100).map(|_| Vec::from_iter(rng.chance(percent, 100).then(|| stuck(1)))))
}

fn code_in(script: &str) -> impl Fn(&Origin) -> Option<String> {
    |origin| origin.line_of(script).map(str::to_owned)
}

fn written(surveys: &Surveys<()>) -> Baseline {
    Baseline::default().rewritten(surveys, &code_in(SCRIPT)).to_string().parse().unwrap()
}

/// The line of each finding that a baseline does not accept.
fn new_lines(baseline: &Baseline, mut surveys: Surveys<()>, script: &str) -> Vec<u32> {
    baseline.accept(&mut surveys, &code_in(script));
    surveys.into_report().findings.iter().map(|finding| finding.origins[0].line).collect()
}

#[test]
fn a_new_finding_is_at_its_own_line_wherever_the_old_ones_have_moved() {
    let baseline = written(&always(&[stuck(1), stuck(2)]));
    let three = || always(&[stuck(1), stuck(2), stuck(3)]);
    assert_eq!(new_lines(&baseline, three(), "new\na\nb"), [1]);
    assert_eq!(new_lines(&baseline, three(), "a\nnew\nb"), [2]);
    assert_eq!(new_lines(&baseline, always(&[stuck(1), stuck(2)]), "a\nb, edited"), [0; 0]);
}

#[test]
fn a_finding_that_is_worse_or_has_multiplied_is_new() {
    let baseline = written(&always(&[finding(Severity::Error, 1)]));
    let found = |findings: &[_]| new_lines(&baseline, always(findings), SCRIPT).len();
    assert_eq!(found(&[finding(Severity::Warning, 1)]), 0);
    assert_eq!(found(&[finding(Severity::Error, 1)]), 0);
    assert_eq!(found(&[stuck(1)]), 1);
    assert_eq!(found(&vec![finding(Severity::Error, 1); 5]), 5);
}

#[test]
fn other_dice_seldom_make_a_rare_fault_new_and_a_real_rise_is_found() {
    let rng = &mut Rng::new(1);
    let mut failures = |before, now| {
        let fails = |_: &_| {
            let baseline = written(&sometimes(before, rng));
            !new_lines(&baseline, sometimes(now, rng), SCRIPT).is_empty()
        };
        (0..100).filter(fails).count()
    };
    assert_eq!([1, 5, 30].map(|percent| failures(percent, percent)), [0; 3]);
    assert!(failures(0, 20) >= 97 && failures(5, 40) >= 97);
}

#[test]
fn a_rare_finding_that_a_baseline_lacks_asks_for_more_seeds() {
    let baseline = written(&surveys_of(vec![Vec::new(); 100]));
    let once = surveys_of((0..20).map(|seed| Vec::from_iter((seed == 3).then(|| stuck(1)))));
    assert!(baseline.has_doubts(&once, Severity::Error, &code_in(SCRIPT)));
    assert!(!baseline.has_doubts(&always(&[stuck(1)]), Severity::Error, &code_in(SCRIPT)));
}

#[test]
fn no_version_depends_on_the_words_of_a_message() {
    let version_1 = "# Watchpost baseline 1: severity, cause and subject, with tabs between.\n\
                     stuck\tbad\tIt is bad at a.lua for guards of NO_SWAP.\n";
    let reworded = |message| always(&[Finding { message, ..stuck(1) }]);
    for baseline in
        [version_1.parse::<Baseline>().unwrap().assuming_seeds(1), written(&always(&[stuck(1)]))]
    {
        assert_eq!(new_lines(&baseline, always(&[stuck(1)]), SCRIPT), [0; 0]);
        assert_eq!(new_lines(&baseline, reworded(say!["NO_SWAP holds them up."]), SCRIPT), [0; 0]);
        assert!(new_lines(&baseline, always(&[stuck(1), stuck(2)]), SCRIPT).contains(&2));
    }
    let other = reworded(say!["It is bad for guards of FIND_WAY."]);
    assert_eq!(new_lines(&version_1.parse().unwrap(), other, SCRIPT), [1]);
}

#[test]
fn a_rewrite_keeps_each_comment_above_its_entry() {
    let text = written(&always(&[stuck(2), stuck(3)])).to_string();
    let [header, b, c] = text.lines().collect::<Vec<_>>()[..] else { panic!("{text}") };
    let commented: Baseline =
        format!("{header}\n# Gone.\n{c}\n\n  # Meant.\n{b}\n# End.").parse().unwrap();
    let rewritten = commented.rewritten(&always(&[stuck(1), stuck(2)]), &code_in(SCRIPT));
    let a = b.replace("| b", "| a");
    assert_eq!(
        rewritten.to_string(),
        format!("{header}\n# Gone.\n{a}\n\n  # Meant.\n{b}\n# End.\n")
    );
}

#[test]
fn a_baseline_reads_the_same_however_an_editor_saves_it() {
    let baseline = written(&always(&[stuck(1), stuck(2)]));
    let text = baseline.to_string();
    for variant in [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\t', "    "),
        format!("\u{FEFF}{text}\n\n"),
    ] {
        assert_eq!(variant.parse(), Ok(baseline.clone()));
        assert!(Baseline::is_one(&variant));
    }
    assert!(!Baseline::is_one("note to self: buy milk") && !Baseline::is_one("#!/bin/sh"));
    assert!("{}".parse::<Baseline>().unwrap_err().starts_with("line 1"));
    assert!("stuck bad 9/3 1 x".parse::<Baseline>().is_err());
    assert!("# Watchpost baseline 3".parse::<Baseline>().unwrap_err().contains("later"));
}
