//! One way to make a change in the scripts, and the world that it is written for.

use std::sync::Arc;

use watchpost_core::{
    explanation::Phrase,
    findings::OriginalLines,
    name::{Name, Origin},
    say,
};

use super::script_file::{Call, ScriptFiles, TextEdit};
use crate::{
    AvanorSimulation,
    doctor::remedy::spawn_line,
    lua::{Dialect, Drawing, SPAWNS, ScriptState, quoted},
    sim::{Creature, Preset, World},
};

/// A world that was built from scripts, which may have been patched.
#[derive(Clone, Copy)]
pub(super) struct Built<'a> {
    pub run: &'a AvanorSimulation,
    pub lines: &'a OriginalLines,
}

impl<'a> Built<'a> {
    /// Its spawn line, as it was numbered before any patch.
    pub(super) fn line_of(self, creature: &Creature) -> Option<Origin> {
        Some(self.lines.trace(&spawn_line(creature)?))
    }

    pub(crate) fn drawings(self) -> &'a [Drawing] {
        self.run.making().map_or(&[], |making| &making.drawings)
    }

    pub(crate) fn made_by(self, line: &'a Origin) -> impl Iterator<Item = &'a Creature> {
        self.run.world().living().filter(move |made| self.line_of(made).as_ref() == Some(line))
    }
}

/// Whether a rebuilt world has the change that was meant, since an edit of text is only a guess.
pub(super) type Effect = Arc<dyn Fn(Built) -> bool + Send + Sync>;

#[derive(Clone)]
pub(super) struct Rewrite {
    pub summary: Phrase,
    pub edits: Vec<TextEdit>,
    pub effects: Vec<Effect>,
    /// It changes creatures of other lines too.
    pub is_wide: bool,
    /// Its edit of a pattern that is drawn more than once, and the location that this is meant for.
    pub shared_pattern: Option<(TextEdit, Name)>,
}

/// The likeliest first, or why there are none.
pub(super) type Rewrites = Result<Vec<Rewrite>, &'static str>;

pub(super) const GENERATED: &str = "the map is generated there, so no cell of it can be named";

impl Rewrite {
    /// One for each way of writing it.
    pub(super) fn each(
        summary: &Phrase,
        effect: &Effect,
        ways: impl IntoIterator<Item = Vec<TextEdit>>,
    ) -> Vec<Self> {
        let rewrite = |edits| Self {
            summary: summary.clone(),
            edits,
            effects: vec![Arc::clone(effect)],
            is_wide: false,
            shared_pattern: None,
        };
        ways.into_iter().filter(|edits| !edits.is_empty()).map(rewrite).collect()
    }

    fn and(mut self, other: Self) -> Self {
        // Several guards of one line ask for the same change.
        if self.summary != other.summary {
            self.summary = say![self.summary, ", and ", other.summary];
        }
        self.edits.extend(other.edits);
        self.effects.extend(other.effects);
        self.is_wide |= other.is_wide;
        self.shared_pattern = self.shared_pattern.or(other.shared_pattern);
        self
    }

    /// Makes all of several changes: each in its first way, then each in its second, and so on.
    pub(super) fn together(changes: &[Vec<Self>]) -> Vec<Self> {
        let most = changes.iter().map(Vec::len).max().unwrap_or(0);
        let nth = |index| {
            let ways = changes.iter().map(|ways| ways.get(index).or(ways.last()).cloned());
            ways.collect::<Option<Vec<_>>>()?.into_iter().reduce(Self::and)
        };
        (0..most).filter_map(nth).collect()
    }
}

/// What a rewrite is written against.
pub(super) struct Site<'a> {
    pub built: Built<'a>,
    pub scripts: &'a ScriptState,
    pub files: ScriptFiles<'a>,
    /// The world of another seed, which shows what the dice decide.
    pub other: Built<'a>,
}

impl<'a> Site<'a> {
    pub(super) fn world(&self) -> &'a World {
        self.built.run.world()
    }

    pub(crate) fn is_older(&self) -> bool {
        self.scripts.dialect == Dialect::Older
    }

    pub(crate) fn presets(&self) -> Vec<Preset> {
        Preset::all(self.scripts.preset_rules)
    }

    /// All that its line made, itself included.
    pub(super) fn siblings(&self, creature: &Creature) -> Vec<&'a Creature> {
        let line = spawn_line(creature);
        self.world().living().filter(|other| spawn_line(other) == line).collect()
    }

    /// The calls on its spawn line that make any of `made`: the game's own, or a helper's.
    pub(crate) fn spawn_calls(&self, made: &[&Creature]) -> Vec<Call<'a>> {
        let Some(line) = made.first().and_then(|first| spawn_line(first)) else {
            return Vec::new();
        };
        let is_spawn = |call: &Call| {
            made.iter().any(|creature| call.names(&creature.nature.template))
                || SPAWNS.contains(&call.function) && call.string(0).is_none()
        };
        self.files.calls_on(&line).into_iter().filter(is_spawn).collect()
    }

    /// Passes if its line makes someone, and `test` holds for all or for any of them.
    pub(crate) fn effect_on_line(
        &self,
        creature: &Creature,
        of: Share,
        test: impl Fn(&World, &Creature) -> bool + Send + Sync + 'static,
    ) -> Effect {
        let line = self.built.line_of(creature);
        Arc::new(move |built: Built| {
            let made = line.iter().flat_map(|line| built.made_by(line));
            let passed: Vec<_> = made.map(|creature| test(built.run.world(), creature)).collect();
            passed.contains(&true) && (of == Share::Any || !passed.contains(&false))
        })
    }

    /// Whether another seed gives its line the same spawn rectangle and post.
    pub(crate) fn is_placed_alike(&self, creature: &Creature) -> bool {
        let placing = |world: &World, made: &Creature| {
            let spawn = made.nature.spawn.as_ref()?;
            Some((world[spawn.place.location].id.clone(), spawn.rect, made.mind.post.rect))
        };
        let own = placing(self.world(), creature);
        self.built.line_of(creature).is_some_and(|line| {
            self.other.made_by(&line).any(|made| placing(self.other.run.world(), made) == own)
        })
    }

    /// A name as a Lua string, with the bytes that the scripts gave it.
    pub(super) fn literal(&self, name: &Name) -> String {
        let Some(bytes) = self.scripts.spellings.0.get(name) else { return quoted(name) };
        let letter = |&byte: &u8| match byte {
            b' '..=b'~' if !matches!(byte, b'"' | b'\\') => char::from(byte).to_string(),
            _ => format!("\\{byte:03}"),
        };
        format!("\"{}\"", bytes.iter().map(letter).collect::<String>())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Share {
    All,
    Any,
}

/// `Creature` and `GuardianClass` give nil where there is no room, and the game aborts on its use.
pub(super) fn if_made(made: &[&Creature], variable: &str, statement: String) -> Vec<String> {
    let may_be_nil = |creature: &&Creature| {
        creature.nature.spawn.as_ref().is_some_and(|spawn| spawn.function.as_str() != "Guardian")
    };
    if made.len() > 1 && made.iter().any(may_be_nil) {
        vec![format!("if {variable} then {statement} end")]
    } else {
        vec![statement]
    }
}
