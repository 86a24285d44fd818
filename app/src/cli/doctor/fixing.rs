//! `--diff` and `--fix`: one plan of changes to the content's files, which is printed or written.

use anyhow::Result;
use watchpost_core::{
    explanation::Phrase,
    findings::{Finding, OriginalLines, Patch, Report, Wanted},
    say,
};

use crate::cli::{Console, presenter::Presenter};

/// One fix can uncover another fault, but not without end.
const MOST_ROUNDS: usize = 32;

/// Everything that `--diff` prints and `--fix` writes. Making it touches no file.
pub(super) struct Plan<G: Presenter> {
    /// One for each file, against the bytes that were read.
    files: Vec<Patch>,
    /// What each patch cures, and how.
    cures: Vec<Phrase>,
    notes: Vec<Phrase>,
    /// What is still wrong once the files are patched.
    pub left: Report<G::Edit>,
    /// The game that the patched files make, if any is patched.
    pub patched: Option<G>,
}

/// Whether a plan may hold this finding's patch.
fn is_taken<E>(finding: &Finding<E>, wanted: Wanted) -> bool {
    finding.fix.as_ref().is_some_and(|fix| {
        !fix.patches().is_empty()
            && fix.patches().iter().all(Patch::is_on_disk)
            && (wanted == Wanted::All || fix.is_safe() && finding.is_common())
    })
}

/// Some findings' patches, made together in a game.
struct Round<'a, G: Presenter> {
    files: Vec<Patch>,
    cured: Vec<&'a Finding<G::Edit>>,
    patched: G,
}

impl<'a, G: Presenter> Round<'a, G> {
    /// A patch that clashes with an earlier one is left out, and will be found again.
    fn of(game: &G, findings: &[&'a Finding<G::Edit>]) -> Result<Self, Phrase> {
        let (mut files, mut cured) = (Vec::new(), Vec::<&Finding<_>>::new());
        for &finding in findings {
            let is_new = cured.iter().all(|other| other.patches() != finding.patches());
            if is_new && Patch::combine(&mut files, finding.patches()) {
                cured.push(finding);
            }
        }
        Ok(Self { patched: game.with_patches(&files)?, files, cured })
    }
}

impl<G: Presenter> Plan<G> {
    /// `report` is about `game`, and has its patches. `examine` gives such a report on a patched
    /// game, which is asked for again and again until nothing more can be cured.
    pub(super) fn make(
        game: &G,
        report: Report<G::Edit>,
        wanted: Wanted,
        examine: impl Fn(&G) -> Result<Report<G::Edit>>,
    ) -> Result<Self> {
        let mut plan = Self {
            files: Vec::new(),
            cures: Vec::new(),
            notes: Vec::new(),
            left: report,
            patched: None,
        };
        for number in 0.. {
            let taken: Vec<_> =
                plan.left.singles().filter(|finding| is_taken(finding, wanted)).collect();
            if taken.is_empty() {
                break;
            }
            if number == MOST_ROUNDS {
                plan.notes.push(say!["The search for patches stopped after ", number, " rounds."]);
                break;
            }
            // Each patch was proven without the others.
            let current = plan.patched.as_ref().unwrap_or(game);
            let round = match Round::of(current, &taken)
                .or_else(|_| Round::of(current, &taken[..1]))
            {
                Ok(round) => round,
                Err(why) => {
                    plan.notes.push(say!["A patch was left out, as its result fails: ", why, "."]);
                    break;
                }
            };
            let lines = OriginalLines::of(&plan.files);
            plan.cures.extend(round.cured.iter().map(|finding| describe(finding, &lines)));
            Patch::follow(&mut plan.files, &round.files);
            let patched = round.patched;
            plan.left = examine(&patched)?;
            plan.patched = Some(patched);
        }
        plan.notes.extend(held_back(&plan.left, wanted));
        Ok(plan)
    }

    /// Only the diff goes to standard output, so that it can be piped to `patch`.
    pub(super) fn print_diff(&self, console: &mut Console) {
        for file in &self.files {
            console.file_contents(&file.unified());
        }
        for cure in &self.cures {
            console.complain(format_args!("Fixes {cure}"));
        }
        self.notes.iter().for_each(|note| console.complain(note));
        if self.files.iter().any(|file| file.label().starts_with("../")) {
            console.complain(
                "This diff leads out of the current folder, which `patch` refuses. Apply it with \
                 `git apply -p0 --unsafe-paths`, or make it in a folder that holds the files.",
            );
        }
        let summary = self.left.summary();
        console.complain(format_args!("Patches: {}. After them: {summary}.", self.cures.len()));
    }

    /// Writes all of the files or none, and returns what was done. Each file is named on standard
    /// error first, so that the list is there even if the program is stopped.
    pub(super) fn write(&self, console: &mut Console) -> Result<Vec<Phrase>> {
        Patch::apply(&self.files, |file| {
            console.complain(format_args!("Writing {}", file.label()));
        })?;
        let mut done: Vec<_> = self.cures.iter().map(|cure| say!["Fixed ", cure.clone()]).collect();
        done.push(if self.files.is_empty() {
            say!["--fix has no patch to apply, and changed nothing. It patches a world's scripts, a .map or a .ent, and without --unsafe-fixes only where that is safe."]
        } else {
            say!["--fix wrote ", Phrase::joined(self.files.iter().map(Patch::label), ", "), "."]
        });
        done.extend(self.notes.iter().cloned());
        Ok(done)
    }
}

/// Says why the patches that are left in a report were not taken.
fn held_back<E>(report: &Report<E>, wanted: Wanted) -> Option<Phrase> {
    if !report.singles().flat_map(Finding::patches).all(Patch::is_on_disk) {
        return Some(say![
            "These scripts are a save's own copy, so no file is patched. Run the doctor on their folder."
        ]);
    }
    let is_held = |finding: &&Finding<E>| {
        finding.fix.as_ref().is_some_and(|fix| !fix.side_effects.is_empty())
            || !finding.patches().is_empty()
    };
    let count = report.singles().filter(is_held).count();
    (count > 0 && wanted != Wanted::All).then(|| {
        say![
            "Findings whose fix has side effects or is for a rare fault: ",
            count,
            ". --unsafe-fixes takes those that can be patched."
        ]
    })
}

/// `lines` leads back to the files as they were read.
fn describe<E>(finding: &Finding<E>, lines: &OriginalLines) -> Phrase {
    let who = finding.actor.clone().map(|who| say![" of ", who]);
    let line = finding.origins.first().map(|line| say![" at ", lines.trace(line)]);
    let fix = finding.fix.as_ref().map(|fix| {
        let effects = Phrase::joined(fix.side_effects.iter().cloned(), "; ");
        say![fix.summary.clone(), (!effects.is_empty()).then(|| say![". Side effects: ", effects])]
    });
    say![finding.cause.key, who, line, ": ", fix, "."]
}
