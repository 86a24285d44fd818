//! Examining several levels at once, for one report.

use anyhow::{Result, anyhow};
use watchpost_core::{
    explanation::Phrase,
    findings::Report,
    game::{Opened, Options, Problem},
    progress::Progress,
    say,
};
use watchpost_games::{Document, OpenError, open, with_game};

use super::{Args, examining::Examined};
use crate::cli::{Console, Status, input::Common, opening::GameCommand as _, presenter::Presenter};

impl Args {
    /// An archive stands for all of its levels, unless an option needs a single one.
    fn open_all(&self, common: &Common) -> Result<Vec<Document>, OpenError> {
        let takes_several =
            !self.diff && !self.fix && self.baseline.is_none() && self.write_baseline.is_none();
        let mut documents = Vec::new();
        for path in [&self.path].into_iter().chain(&self.more) {
            let open =
                |level| open(path, &Options { level, ..common.options() }, &Progress::default());
            match open(common.level.clone()) {
                Err(OpenError { problem: Problem::SeveralInArchive(levels), .. })
                    if takes_several =>
                {
                    for level in levels {
                        documents.push(open(Some(level.display().to_string()))?);
                    }
                }
                opened => documents.push(opened?),
            }
        }
        Ok(documents)
    }

    pub(super) fn examine_all(&self, common: &Common, console: &mut Console) -> Result<Status> {
        let mut others = self.open_all(common)?;
        with_game!(others.remove(0), first => if others.is_empty() {
            self.run_on(*first, common, console)
        } else {
            self.run_on_campaign(*first, others, common, console)
        })
    }

    fn run_on_campaign<G: Presenter>(
        &self,
        first: Opened<G>,
        others: Vec<Document>,
        common: &Common,
        console: &mut Console,
    ) -> Result<Status> {
        let mut inputs = vec![first];
        for other in others {
            inputs.push(
                other.into_game().map_err(|why| anyhow!("one of the paths does not fit: {why}"))?,
            );
        }
        let (mut levels, own_notes): (Vec<_>, Vec<_>) =
            inputs.into_iter().map(|input| (input.game, input.notes)).unzip();
        G::join_campaign(&mut levels).map_err(|refusal| anyhow!(refusal.0))?;
        let (mut whole, mut notes): (Option<Report<_>>, Vec<Phrase>) = (None, Vec::new());
        for (level, own) in levels.iter().zip(&own_notes) {
            let name = level.maps().first().map(|map| say![&map.name, ": "]);
            let Examined { mut report, .. } = self.examine(level, None, common, console)?;
            let is_shared = |note| own_notes.iter().all(|notes| notes.contains(note));
            for note in own {
                let note =
                    if is_shared(note) { note.clone() } else { say![name.clone(), note.clone()] };
                notes.extend((!notes.contains(&note)).then_some(note));
            }
            for tally in &mut report.tallies {
                *tally = say![name.clone(), tally.clone()];
            }
            match &mut whole {
                None => whole = Some(report),
                Some(whole) => {
                    whole.watched += report.watched;
                    whole.tallies.append(&mut report.tallies);
                    whole
                        .with_singles(|findings| report.with_singles(|more| findings.append(more)));
                }
            }
        }
        let report = whole.ok_or_else(|| anyhow!("there is no level"))?;
        self.print(&report, &notes, G::SKETCH_LEGEND, None, common, console);
        Ok(self.status_of(&report))
    }
}
