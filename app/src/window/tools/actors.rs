//! The table of creatures, with its search and filters.

use std::collections::BTreeSet;

use egui::{Align, Color32, ComboBox, Label, RichText, Sense, TextEdit, Ui};
use egui_extras::{Column, TableBuilder, TableRow};
use lucide_icons::Icon;
use watchpost_core::{
    game::{Game, Row},
    name::Name,
    simulation::ActorId,
};

use super::{other_matches::OtherMatches, tool::Tool};
use crate::window::{
    session::{Command, Filter, Panel, Request, Session},
    widgets::{Colours, empty, icon_text, set_accessible_name},
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Sort {
    /// The stuck, then the hero, then by id.
    #[default]
    Stuck,
    Name,
    Id,
    Hp,
    Flags,
    Location,
}

/// Gives the colour of an actor's glyph.
pub(super) type ColourOf<G> = fn(&G, ActorId, Colours) -> Color32;

pub(super) struct Actors<G> {
    colour_of: ColourOf<G>,
    sort: Sort,
    descending: bool,
    wants_search: bool,
    /// The selection that the table last scrolled to.
    shown: Option<ActorId>,
    other_matches: OtherMatches,
}

impl<G: Game> Actors<G> {
    pub(super) fn new(colour_of: ColourOf<G>) -> Self {
        Self {
            colour_of,
            sort: Sort::default(),
            descending: false,
            wants_search: false,
            shown: None,
            other_matches: OtherMatches::default(),
        }
    }

    fn listed<'a>(&self, session: &'a Session<G>) -> Vec<&'a Row> {
        let mut rows: Vec<_> = session.filtered_rows().collect();
        match self.sort {
            Sort::Stuck => {
                let hero = session.game().hero();
                rows.sort_by_key(|row| {
                    (!session.stuck.contains_key(&row.who.id), Some(row.who.id) != hero)
                });
            }
            Sort::Name => rows.sort_by_cached_key(|row| row.who.name.to_lowercase()),
            Sort::Id => {}
            Sort::Hp => rows.sort_by_key(|row| row.vitals.hp),
            Sort::Flags => rows.sort_by_key(|row| row.vitals.flags),
            Sort::Location => {
                rows.sort_by_key(|row| session.map(row.vitals.spot.map).map(|map| &map.name));
            }
        }
        if self.descending {
            rows.reverse();
        }
        rows
    }

    /// The first with exactly that name or template, or else the first that is listed.
    fn go_to_best_match(&self, session: &Session<G>) {
        let search = session.filter.search.trim();
        let is_exact = |row: &&&Row| {
            [&row.who.name, &row.template]
                .iter()
                .any(|name| !name.is_empty() && name.eq_ignore_ascii_case(search))
        };
        let rows = self.listed(session);
        match rows.iter().find(is_exact).or(rows.first()) {
            Some(row) => session.send(Request::Select(row.who.id)),
            None => OtherMatches::go_to_first(session),
        }
    }

    fn show_filters(&mut self, ui: &mut Ui, session: &Session<G>) {
        let mut filter = session.filter.clone();
        let search = ui.add(
            TextEdit::singleline(&mut filter.search)
                .hint_text("Search name, id, template")
                .desired_width(f32::INFINITY),
        );
        if std::mem::take(&mut self.wants_search) {
            search.request_focus();
        }
        if search.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            self.go_to_best_match(session);
        }
        let distinct = |of: fn(&Row) -> &Name| {
            let names: BTreeSet<_> =
                session.rows().iter().map(of).filter(|name| !name.is_empty()).collect();
            names.into_iter().map(|name| (name.clone(), name.to_string())).collect::<Vec<_>>()
        };
        let flags = G::FLAGS
            .iter()
            .enumerate()
            .filter(|flag| !flag.1.is_empty())
            .map(|(bit, name)| (bit, (*name).to_owned()));
        ui.columns(2, |columns| {
            picker(&mut columns[0], "flag", &mut filter.flag, flags.collect());
            picker(
                &mut columns[1],
                "location",
                &mut filter.map,
                session.maps().iter().map(|map| (map.id, map.name.to_string())).collect(),
            );
            picker(&mut columns[0], "group", &mut filter.group, distinct(|row| &row.group));
            picker(
                &mut columns[1],
                "template",
                &mut filter.template,
                distinct(|row| &row.template),
            );
        });
        if filter != Filter::default() {
            ui.horizontal(|ui| {
                ui.weak(format!("{} of {}", session.filtered_rows().count(), session.rows().len()));
                if ui.link("Clear filters").clicked() {
                    filter = Filter::default();
                }
            });
        }
        if filter != session.filter {
            session.send(Request::SetFilter(filter));
        }
    }

    fn header(&mut self, header: &mut TableRow, title: &str, sort: Sort) {
        header.col(|ui| {
            let arrow = if self.descending { Icon::ArrowDown } else { Icon::ArrowUp };
            let is_sorted = self.sort == sort && sort != Sort::Stuck;
            let text = if is_sorted {
                RichText::new(format!("{title}{}", arrow.unicode())).strong()
            } else {
                RichText::new(title).weak()
            };
            if ui
                .add(Label::new(text).sense(Sense::click()).extend())
                .on_hover_text("Sort by this")
                .clicked()
            {
                (self.descending, self.sort) = (self.sort == sort && !self.descending, sort);
            }
        });
    }
}

fn picker<T: Clone + PartialEq>(
    ui: &mut Ui,
    what: &str,
    choice: &mut Option<T>,
    options: Vec<(T, String)>,
) {
    let any = format!("Any {what}");
    let chosen = options
        .iter()
        .find(|option| Some(&option.0) == choice.as_ref())
        .map(|option| RichText::new(&option.1).strong());
    let text = chosen.unwrap_or_else(|| RichText::new(&any).weak());
    let list = ComboBox::from_id_salt(what)
        .width(ui.available_width())
        .height(420.0)
        .truncate()
        .selected_text(text)
        .show_ui(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.selectable_value(choice, None, any);
            for (value, label) in options {
                ui.selectable_value(choice, Some(value), label);
            }
        });
    set_accessible_name(&list.response, what);
}

impl<G: Game> Tool<G> for Actors<G> {
    fn has_panel(&self, panel: Panel, _: &Session<G>) -> bool {
        panel == Panel::Actors
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<G>) {
        self.show_filters(ui, session);
        let rows = self.listed(session);
        self.other_matches.show(ui, session, rows.is_empty());
        let colours = Colours::of(ui);
        if rows.is_empty() {
            return empty(ui, "No living creature passes these filters.");
        }
        // The columns that a narrow panel has room for.
        let extra =
            [(Sort::Flags, "Flags", 46.0, 300.0), (Sort::Location, "Location", 90.0, 360.0)];
        let is_telling = |sort| sort != Sort::Location || session.maps().len() > 1;
        let extra: Vec<_> = extra
            .into_iter()
            .filter(|column| ui.available_width() > column.3 && is_telling(column.0))
            .collect();
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        let mut table = TableBuilder::new(ui)
            .id_salt(extra.len())
            .sense(Sense::click())
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .cell_layout(egui::Layout::left_to_right(Align::Center))
            .column(Column::exact(15.0))
            .column(Column::remainder().clip(true))
            .column(Column::exact(38.0))
            .column(Column::exact(57.0));
        table = extra
            .iter()
            .fold(table, |table, column| table.column(Column::exact(column.2).clip(true)));
        if std::mem::replace(&mut self.shown, session.selected()) != session.selected()
            && let Some(index) = rows.iter().position(|row| Some(row.who.id) == session.selected())
        {
            table = table.scroll_to_row(index, None);
        }
        let table = table.header(22.0, |mut header| {
            let always =
                [(Sort::Stuck, "!"), (Sort::Name, "Name"), (Sort::Id, "Id"), (Sort::Hp, "HP")];
            for (sort, title) in
                always.into_iter().chain(extra.iter().map(|column| (column.0, column.1)))
            {
                self.header(&mut header, title, sort);
            }
        });
        table.body(|body| {
            body.rows(20.0, rows.len(), |mut line| {
                let Row { who, vitals, glyph, .. } = rows[line.index()];
                line.set_selected(session.selected() == Some(who.id));
                line.col(|ui| match session.stuck.get(&who.id) {
                    Some(why) => drop(
                        ui.label(icon_text(Icon::TriangleAlert).color(colours.bad))
                            .on_hover_text(format!("Stuck: {why}")),
                    ),
                    None => {
                        drop(ui.label(RichText::new(*glyph).monospace().color((self.colour_of)(
                            session.game(),
                            who.id,
                            colours,
                        ))));
                    }
                });
                line.col(|ui| drop(ui.label(who.name.as_str())));
                line.col(|ui| drop(ui.weak(who.id.0.to_string())));
                let health = if vitals.hp < vitals.max_hp / 3 { colours.bad } else { colours.text };
                line.col(|ui| {
                    drop(ui.colored_label(health, format!("{}/{}", vitals.hp, vitals.max_hp)));
                });
                for column in &extra {
                    line.col(|ui| match column.0 {
                        Sort::Flags => drop(ui.label(
                            RichText::new(format!("{:04X}", vitals.flags)).monospace().weak(),
                        )),
                        _ => {
                            drop(ui.weak(session.map(vitals.spot.map).map_or("", |map| &map.name)));
                        }
                    });
                }
                if line.response().clicked() {
                    session.send(Request::Select(who.id));
                }
            });
        });
    }

    fn offers(&self, command: Command, _: &Session<G>) -> bool {
        matches!(command, Command::Find | Command::SelectNext | Command::SelectPrevious)
    }

    fn run(&mut self, command: Command, _: &egui::Context, session: &Session<G>) {
        if command == Command::Find {
            self.wants_search = true;
            return session.reveal(Panel::Actors);
        }
        let rows = self.listed(session);
        let index = match rows.iter().position(|row| Some(row.who.id) == session.selected()) {
            Some(index) if command == Command::SelectNext => index + 1,
            Some(index) => index.saturating_sub(1),
            None => 0,
        };
        if let Some(row) = rows.get(index) {
            session.send(Request::Select(row.who.id));
        }
    }
}
