//! Carrying bookmarks from one build of a world to the next, in which moments may have shifted.

use super::{Bookmark, Mark, Timeline};
use crate::{
    explanation::Log,
    progress::{Cancelled, Progress},
    simulation::{Simulation, Turn},
};

impl<S: Simulation> Timeline<S> {
    /// The bookmarks of every branch in order of turn, with those that branches share given once.
    pub fn all_bookmarks(&self) -> Vec<Bookmark> {
        let all = self.branches().iter().flat_map(|branch| &branch.bookmarks);
        let mut all: Vec<_> = all.cloned().collect();
        all.sort_by_key(|Bookmark { at, name }| (at.turn, *at, name.clone()));
        all.dedup();
        all
    }

    /// Takes over the [`Self::all_bookmarks`] of another build, running on as far as the last.
    /// Progress is counted in turns.
    ///
    /// Each stays on its turn. It keeps its very step if this run has that step there too, and
    /// otherwise takes the first of the turn that has no bookmark.
    pub fn adopt_bookmarks(
        &mut self,
        bookmarks: &[Bookmark],
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        for of_one_turn in bookmarks.chunk_by(|one, next| one.at.turn == next.at.turn) {
            let marks = self.marks_of(of_one_turn[0].at.turn.max(self.first_turn()), progress)?;
            let (unmoved, moved): (Vec<_>, Vec<_>) =
                of_one_turn.iter().partition(|bookmark| marks.contains(&bookmark.at));
            for Bookmark { at, name } in unmoved.into_iter().chain(moved) {
                let mut choices = marks.iter().filter(|&mark| mark == at).chain(&marks);
                let at =
                    *choices.find(|&&mark| self.bookmark_at(mark).is_none()).unwrap_or(&marks[0]);
                // A turn may have fewer steps than bookmarks. Two then share one, and keep both names.
                let name = match self.bookmark_at(at) {
                    Some(other) => format!("{}; {name}", other.name),
                    None => name.clone(),
                };
                self.put_bookmark(Bookmark { at, name });
            }
        }
        Ok(())
    }

    fn bookmark_at(&self, mark: Mark) -> Option<&Bookmark> {
        self.branch().bookmarks.iter().find(|bookmark| bookmark.at == mark)
    }

    /// Runs through a turn, and returns its moments. There is always at least one.
    fn marks_of(&mut self, turn: Turn, progress: &Progress) -> Result<Vec<Mark>, Cancelled> {
        let log = &mut Log::default();
        while self.now().turn < turn {
            _ = self.seek(self.now().turn + 1, log);
            progress.advance(1)?;
        }
        _ = self.seek(turn, log);
        let mut marks = vec![self.now()];
        loop {
            self.step(log);
            if self.now().turn > turn {
                return Ok(marks);
            }
            marks.push(self.now());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::timeline::{
        Moment,
        toy::{Toy, Tweak},
    };

    fn adopted(bookmarks: &[Bookmark]) -> Vec<Bookmark> {
        let mut timeline = Timeline::new(Toy::new(1));
        timeline.adopt_bookmarks(bookmarks, &Progress::default()).unwrap();
        timeline.all_bookmarks()
    }

    #[test]
    fn the_bookmarks_of_every_branch_keep_their_steps_or_else_their_turns() {
        let log = &mut Log::default();
        let mut old = Timeline::new(Toy::new(1));
        for (turn, steps, name) in [(40, 0, "late"), (20, 0, "first"), (20, 1, "second")] {
            _ = old.seek(Turn(turn), log);
            (0..steps).for_each(|_| _ = old.step(log));
            old.add_bookmark(name.to_owned());
        }
        old.edit(vec![Tweak::Hp(0, 500)], log).unwrap();
        let mut bookmarks = old.all_bookmarks();
        assert_eq!(adopted(&bookmarks), bookmarks);

        for bookmark in &mut bookmarks {
            bookmark.at.moment = Moment(bookmark.at.moment.0 + 1000);
        }
        let moved = adopted(&bookmarks);
        let moved: Vec<_> = moved.iter().map(|one| (one.at.turn.0, one.name.as_str())).collect();
        assert_eq!(moved, [(20, "first"), (20, "second"), (40, "late")]);
    }
}
