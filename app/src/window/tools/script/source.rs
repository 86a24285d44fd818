//! One script in the Script tab: what ran, the values beside the lines, and the breakpoints.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Key, Response, TextEdit, TextStyle, Ui};
use watchpost_core::{
    debugging::{
        Aim, Exchange, FileCoverage, HandleNames, LineStep, Statement, Trace, Trigger, describe,
        statements,
    },
    explanation::Phrase,
    game::Game,
    lua::{Script, sandbox::Variable},
    name::{Name, Origin},
    say,
    timeline::{Breakpoint, Condition, Scope},
};

use super::{opened::OpenedCall, variables::is_of_use};
use crate::window::{
    session::{Request, Session},
    tools::common::phrase::phrase,
    widgets::{Colours, LineLook, Listing, Row, set_accessible_name},
};

/// What is said of one line is cut short after this many letters.
const LONGEST_NOTE: usize = 300;

pub(super) struct SourceView {
    pub file: Name,
    listing: Listing,
    statements: Vec<Statement>,
    /// The condition that is being typed in a margin's menu.
    condition: String,
}

/// The breakpoint on a line, as its index and its condition.
fn breakpoint_at<'a, G: Game>(session: &'a Session<G>, line: &Origin) -> Option<(usize, &'a str)> {
    session.timeline.breakpoints.iter().enumerate().find_map(
        |(index, breakpoint)| match &breakpoint.condition {
            Condition::Script(Trigger::Line { at, condition }) if at == line => {
                Some((index, condition.as_str()))
            }
            _ => None,
        },
    )
}

/// Gives a line a breakpoint with this condition, or with `None` takes it away.
fn set_breakpoint<G: Game>(session: &Session<G>, line: &Origin, condition: Option<&str>) {
    let mut breakpoints = session.timeline.breakpoints.clone();
    breakpoint_at(session, line).map(|(index, _)| breakpoints.remove(index));
    let trigger = condition.map(|condition| Trigger::Line {
        at: line.clone(),
        condition: condition.trim().to_owned(),
    });
    breakpoints
        .extend(trigger.map(|trigger| Breakpoint::new(Scope::ANYONE, Condition::Script(trigger))));
    session.send(Request::SetBreakpoints(breakpoints));
}

pub(super) fn toggle_breakpoint<G: Game>(session: &Session<G>, line: &Origin) {
    set_breakpoint(session, line, breakpoint_at(session, line).is_none().then_some(""));
}

/// What a line asked of the game and what it set, or else the values that it read.
fn note(step: &LineStep, names: HandleNames) -> Phrase {
    let list =
        |values: &[_]| Phrase::joined(values.iter().map(|value| describe(value, names)), ", ");
    let asked = |Exchange { request, reply }: &Exchange| {
        let method = request.function.strip_prefix(':');
        let arguments = &request.args[usize::from(method.is_some()).min(request.args.len())..];
        let answer = match reply {
            _ if request.function.starts_with('(') => return None,
            Ok(values) if values.is_empty() || *values == request.args => return None,
            Ok(values) => list(values),
            Err(_) => say!["fails"],
        };
        // The line itself shows a long argument.
        let arguments = Some(list(arguments))
            .filter(|text| text.to_string().len() <= 40)
            .unwrap_or_else(|| say!["…"]);
        Some(say![method.unwrap_or(&request.function), "(", arguments, ") → ", answer])
    };
    let shown = |variable: &Variable| say![&variable.name, " = ", describe(&variable.value, names)];
    let unchanged =
        step.read.iter().filter(|read| step.set.iter().all(|set| set.name != read.name));
    let set = step.set.iter().filter(|set| is_of_use(set)).map(shown);
    let did: Vec<_> = step.exchanges.iter().filter_map(asked).chain(set).collect();
    let mut parts = if did.is_empty() { unchanged.map(shown).collect() } else { did };
    let mut letters = 0;
    parts.retain(|part| {
        let has_room = letters < LONGEST_NOTE;
        letters += part.to_string().len();
        has_room
    });
    Phrase::joined(parts, ";  ")
}

impl SourceView {
    pub(super) fn new(file: Name, script: &Script) -> Self {
        let statements = script.syntax().map(statements).unwrap_or_default();
        Self { file, listing: Listing::new(script, true), statements, condition: String::new() }
    }

    /// The lines of the statements that did not run, in the functions that did.
    fn not_taken(&self, trace: &Trace) -> BTreeSet<u32> {
        let Some(ran) = trace.ran.get(&self.file) else { return BTreeSet::new() };
        let (taken, others): (Vec<_>, Vec<_>) = self
            .statements
            .iter()
            .partition(|statement| statement.lines.iter().any(|line| ran.contains_key(line)));
        let key = |statement: &Statement| {
            statement.function.clone().map(std::ops::RangeInclusive::into_inner)
        };
        let entered: BTreeSet<_> = taken.into_iter().map(key).collect();
        others
            .into_iter()
            .filter(|statement| entered.contains(&key(statement)))
            .flat_map(|statement| statement.lines.clone())
            .collect()
    }

    /// Gives each line's latest step up to the present one, or else its next.
    fn steps_by_line(&self, opened: &OpenedCall, trace: &Trace) -> BTreeMap<u32, usize> {
        let mut steps = BTreeMap::new();
        for (number, step) in
            (trace.first..).zip(&trace.steps).filter(|(_, step)| step.at.file == self.file)
        {
            let kept = steps.entry(step.at.line).or_insert(number);
            *kept = if number <= opened.step { number } else { *kept };
        }
        steps
    }

    /// Returns the step to go to, if the user has asked for one.
    pub(super) fn show_call<G: Game>(
        &mut self,
        ui: &mut Ui,
        session: &Session<G>,
        opened: &OpenedCall,
        goal: Option<u32>,
    ) -> Option<Aim> {
        let (colours, names, empty) =
            (Colours::of(ui), |handle| session.game().name_handle(handle), Trace::default());
        let trace = opened.trace().unwrap_or(&empty);
        let (steps, not_taken) = (self.steps_by_line(opened, trace), self.not_taken(trace));
        let in_file = |at: &Origin| (at.file == self.file).then_some(at.line);
        let here = opened
            .frames
            .get(opened.frame)
            .filter(|_| opened.frame > 0)
            .map(|frame| &frame.at)
            .or(opened.current().map(|step| &step.at))
            .and_then(in_file);
        let error = opened
            .call
            .error
            .as_ref()
            .and_then(|error| Some((in_file(error.origin.as_ref()?)?, &error.message)));
        let mut notes: BTreeMap<_, _> = steps
            .iter()
            .filter_map(|(&line, &step)| {
                Some((line, (note(trace.step(step)?, &names), colours.warning)))
            })
            .collect();
        notes.extend(error.map(|(line, message)| (line, (say![message.as_str()], colours.bad))));
        let look = |line| LineLook {
            band: if error.is_some_and(|(failed, _)| failed == line) {
                Some(colours.bad)
            } else {
                (here == Some(line)).then_some(colours.accent)
            },
            sign: match trace.ran.get(&self.file).is_some_and(|ran| ran.contains_key(&line)) {
                _ if here == Some(line) => Some(('▶', colours.accent, "is next")),
                true => Some(('•', colours.good, "ran")),
                false => not_taken.contains(&line).then_some((' ', colours.weak, "was not taken")),
            },
            has_breakpoint: false,
            is_dimmed: not_taken.contains(&line),
        };
        let mut wanted = None;
        let file = self.file.clone();
        let has_run = |line| trace.ran.get(&file).is_some_and(|ran| ran.contains_key(&line));
        let looks: BTreeMap<_, _> = self.listing.numbers().map(|line| (line, look(line))).collect();
        self.show(ui, session, goal, &notes, &looks, |ui, at| {
            if ui
                .add_enabled(has_run(at.line), egui::Button::new("Go to where this line runs"))
                .clicked()
            {
                wanted = Some(steps.get(&at.line).map_or_else(
                    || Aim::Line { at: at.clone(), condition: String::new() },
                    |&step| Aim::Step(step),
                ));
                ui.close();
            }
        });
        wanted
    }

    pub(super) fn show_coverage<G: Game>(
        &mut self,
        ui: &mut Ui,
        session: &Session<G>,
        file: &FileCoverage,
        goal: Option<u32>,
    ) {
        let colours = Colours::of(ui);
        let look = |runs: u64| match runs {
            0 => LineLook {
                band: Some(colours.warning),
                sign: Some(('×', colours.warning, "never ran")),
                ..LineLook::default()
            },
            _ => LineLook { sign: Some(('•', colours.good, "ran")), ..LineLook::default() },
        };
        let looks = file.lines().into_iter().map(|(line, runs)| (line, look(runs))).collect();
        self.show(ui, session, goal, &BTreeMap::new(), &looks, |_, _| {});
    }

    fn show<G: Game>(
        &mut self,
        ui: &mut Ui,
        session: &Session<G>,
        goal: Option<u32>,
        notes: &BTreeMap<u32, (Phrase, egui::Color32)>,
        looks: &BTreeMap<u32, LineLook>,
        mut more_in_menu: impl FnMut(&mut Ui, &Origin),
    ) {
        let Self { file, listing, condition, .. } = self;
        let letter =
            ui.fonts_mut(|fonts| fonts.glyph_width(&TextStyle::Monospace.resolve(ui.style()), 'n'));
        let room = (ui.available_width() - 90.0) / letter;
        let is_below = |line| {
            notes.get(&line).is_some_and(|(note, _)| {
                !note.is_empty()
                    && listing.width(line) as f32 + 0.85 * note.to_string().chars().count() as f32
                        > room
            })
        };
        let rows: Vec<_> = listing
            .numbers()
            .flat_map(|line| [Some(Row::Code(line)), is_below(line).then_some(Row::Below(line))])
            .flatten()
            .collect();
        let at = |line| Origin { file: file.clone(), line };
        let look = |line| LineLook {
            has_breakpoint: breakpoint_at(session, &at(line)).is_some(),
            ..looks.get(&line).copied().unwrap_or_default()
        };
        listing.show(ui, &rows, goal, look, |ui, row, margin| {
            let (Row::Code(line) | Row::Below(line)) = row;
            if let Some((note, colour)) = notes
                .get(&line)
                .filter(|(note, _)| !note.is_empty() && is_below(line) == (row == Row::Below(line)))
            {
                ui.add_space(if row == Row::Below(line) { 30.0 } else { 10.0 });
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                phrase(ui, session, note, *colour);
            }
            if row == Row::Code(line) {
                use_margin(margin, session, &at(line), condition, &mut more_in_menu);
            }
        });
    }
}

/// A click adds or removes a breakpoint, and the menu gives it a condition.
fn use_margin<G: Game>(
    margin: &Response,
    session: &Session<G>,
    at: &Origin,
    condition: &mut String,
    more: &mut impl FnMut(&mut Ui, &Origin),
) {
    if margin.clone().on_hover_text("Click for a breakpoint; right-click for a condition").clicked()
    {
        toggle_breakpoint(session, at);
    }
    if margin.secondary_clicked() {
        breakpoint_at(session, at).map_or("", |(_, condition)| condition).clone_into(condition);
    }
    let menu = egui::Popup::context_menu(margin)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    menu.show(|ui| {
        ui.label(format!("Stop at line {} if", at.line));
        let field = ui.add(
            TextEdit::singleline(condition)
                .code_editor()
                .lock_focus(false)
                .hint_text("price > 50")
                .desired_width(260.0),
        );
        set_accessible_name(&field, "The line's condition");
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            set_breakpoint(session, at, Some(condition));
            ui.close();
        }
        more(ui, at);
    });
}
