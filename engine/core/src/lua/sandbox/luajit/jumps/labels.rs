//! Matches a block's jumps to its labels, and opens the loops that they need.

use std::collections::BTreeMap;

use super::{Block, CARRY_ON, Edit, Parser, Result, Unfinished, arrive_at};

impl Parser<'_> {
    pub(super) fn place_labels(&mut self, block: &Block) -> Result<Unfinished> {
        let mut by_name = BTreeMap::new();
        for &label in &block.labels {
            if by_name.insert(self.text(label + 1), label).is_some() {
                return Err(
                    self.error(label, format!("duplicate label '{}'", self.text(label + 1)))
                );
            }
            self.function.has_labels = true;
            self.edit(Edit::Instead(label + 1, String::new()));
            self.edit(Edit::Instead(label + 2, String::new()));
        }
        // A label with no statement after it is outside the scope of the block's locals.
        let mut tail = block.end;
        if self.text(block.end) != "until" {
            while tail > block.start && self.text(tail - 1) == ";"
                || tail >= 3 && block.labels.binary_search(&(tail - 3)).is_ok()
            {
                tail -= if self.text(tail - 1) == ";" { 1 } else { 3 };
            }
        }
        let mut leaving = Vec::new();
        let mut sources = BTreeMap::<usize, Vec<usize>>::new();
        for &jump in &block.jumps {
            let Some(&label) = by_name.get(self.text(jump.name)) else {
                leaving.push(jump);
                continue;
            };
            let next_local =
                block.locals.get(block.locals.partition_point(|&at| at < jump.statement));
            if let Some(&local) = next_local.filter(|&&local| local < label && label < tail) {
                let name = self.text(local + 1 + usize::from(self.text(local + 1) == "function"));
                let problem = format!(
                    "<goto {}> jumps into the scope of local '{name}'",
                    self.text(jump.name)
                );
                return Err(self.error(jump.name, problem));
            }
            sources.entry(label).or_default().push(jump.statement);
        }
        let (inner, last) = block.labels.split_at(block.labels.partition_point(|&at| at < tail));
        let mut closing = self.place_inner_labels(inner, &sources);
        if !last.is_empty() {
            self.edit(Edit::Before(block.start, "repeat"));
            closing.push("until true".to_owned());
            for &label in last {
                self.edit(Edit::Instead(label, "do end".to_owned()));
                closing.push(arrive_at(self.text(label + 1)));
            }
            closing.push(CARRY_ON.to_owned());
        }
        Ok(Unfinished { jumps: leaving, closing: closing.join(" ") })
    }

    /// `sources` has the statements that jump to each label, in order. Gives what the block must end with.
    fn place_inner_labels(
        &mut self,
        labels: &[usize],
        sources: &BTreeMap<usize, Vec<usize>>,
    ) -> Vec<String> {
        let mut closing = Vec::new();
        // The first statement that jumps to the label in hand or to a later one.
        let mut first_source = usize::MAX;
        for (index, &label) in labels.iter().enumerate().rev() {
            let name = self.text(label + 1);
            let own = sources.get(&label).map_or(&[][..], Vec::as_slice);
            let is_jumped_over = first_source < label;
            let is_repeated = own.last().is_some_and(|&source| source > label);
            first_source = own.iter().fold(first_source, |first, &source| first.min(source));
            let is_jumped_to = first_source < label;
            if is_jumped_to && labels[..index].last().is_none_or(|&before| before < first_source) {
                self.edit(Edit::Before(first_source, "repeat"));
            }
            if is_repeated {
                closing.push(format!("until true until _goto ~= '{name}' {CARRY_ON}"));
            }
            let parts = [
                if is_jumped_to { "until true" } else { "" },
                if is_repeated { "repeat repeat" } else { "" },
                &arrive_at(name),
                if is_jumped_over { "repeat" } else { "" },
                CARRY_ON,
            ];
            self.edit(Edit::Instead(label, parts.join(" ")));
        }
        closing
    }
}
