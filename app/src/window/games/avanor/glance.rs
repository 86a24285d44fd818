//! HP, PP, sight, post and flags at a glance: the inspector's pinned card, and the map's hover card.

use egui::{Align2, Color32, FontId, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use watchpost_avanor::{
    AvanorSimulation,
    analysis::{Input, StatCurve},
    sim::{AiFlags, Bill, Creature, Stat, formulas},
};
use watchpost_core::explanation::Derivation;

use super::{flags, hero, working};
use crate::window::{
    session::{Highlight, Request, Session, Tab},
    tools::lit_row,
    widgets::Colours,
};

const BADGE_SIZE: egui::Vec2 = vec2(108.0, 19.0);

#[derive(Clone, Copy)]
pub(super) struct Glance<'a> {
    pub session: &'a Session<AvanorSimulation>,
    pub creature: &'a Creature,
}

/// The value at the left of a row.
struct Badge {
    name: &'static str,
    value: String,
    colour: Color32,
    /// How much of it is filled, from 0 to 1.
    share: f32,
    /// Where a click on it leads.
    tab: Tab,
}

impl Glance<'_> {
    pub(super) fn show(self, ui: &mut Ui) {
        let Self { session, creature } = self;
        let colours = Colours::of(ui);
        let health = if creature.hp < creature.max_hp() / 3 { colours.bad } else { colours.good };
        self.pool(ui, ["HP", "max HP"], creature.hp, &formulas::max_hp(creature), health);
        self.pool(ui, ["PP", "max PP"], creature.pp, &formulas::max_pp(creature), colours.violet);
        lit_row(ui, session, Highlight::Sight, |ui| self.sight(ui));
        if creature.is_hero() {
            self.food_and_gold(ui);
            return hero::card::threats(ui, session, creature);
        }
        lit_row(ui, session, Highlight::Area, |ui| self.post(ui));
        let value = creature.mind.flags.hex();
        let badge =
            Badge { name: "Flags", value, colour: colours.accent, share: 0.0, tab: Tab::Flags };
        self.row(ui, &badge, "", |ui| flags::bit_strip(ui, session, creature));
        flags::names(ui, session, creature);
    }

    /// `text` says what `explain` draws, for a screen reader.
    fn row(self, ui: &mut Ui, badge: &Badge, text: &str, explain: impl FnOnce(&mut Ui)) {
        let row = ui.horizontal_top(|ui| {
            self.badge(ui, badge);
            ui.vertical(|ui| {
                ui.spacing_mut().interact_size.y = BADGE_SIZE.y;
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.horizontal_wrapped(explain);
            });
        });
        let whole = || format!("{} {} {text}", badge.name, badge.value).trim_end().to_owned();
        row.response.widget_info(|| WidgetInfo::labeled(Role::Label, true, whole()));
    }

    fn badge(self, ui: &mut Ui, badge: &Badge) {
        let colours = Colours::of(ui);
        let painter = ui.painter().clone();
        let font = FontId::proportional(13.0);
        let value = painter.layout_no_wrap(badge.value.clone(), font.clone(), colours.strong);
        let size = BADGE_SIZE.max(vec2(value.size().x + 46.0, 0.0));
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        painter.rect_filled(rect, 4.0, colours.raised);
        if badge.share > 0.0 {
            let filled = rect.with_max_x(rect.left() + rect.width() * badge.share.min(1.0));
            painter.rect_filled(filled, 4.0, colours.panel.lerp_to_gamma(badge.colour, 0.34));
        }
        let is_selected = self.session.selected() == Some(self.creature.id.guid);
        if is_selected && self.session.just_changed(badge.name, &badge.value) {
            painter.rect_stroke(rect, 4.0, Stroke::new(1.5, colours.warning), StrokeKind::Inside);
        }
        let inner = rect.shrink2(vec2(6.0, 0.0));
        painter.text(inner.left_center(), Align2::LEFT_CENTER, badge.name, font, colours.text);
        painter.galley(
            Align2::RIGHT_CENTER.anchor_size(inner.right_center(), value.size()).min,
            value,
            colours.strong,
        );
        if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            self.session.send(Request::ShowTab(badge.tab));
        }
    }

    fn pool(
        self,
        ui: &mut Ui,
        [name, figure]: [&'static str; 2],
        now: i64,
        most: &Derivation,
        colour: Color32,
    ) {
        let value = format!("{now} / {}", most.value);
        let share = now as f32 / most.value.max(1) as f32;
        let badge = Badge { name, value, colour, share, tab: Tab::Stats };
        self.row(ui, &badge, &working::text(most), |ui| {
            working::show(ui, self.session, self.creature, figure, most);
        });
    }

    fn sight(self, ui: &mut Ui) {
        let curve = StatCurve::SightRadius.curve(self.creature);
        let (perception, radius) = curve.now;
        let largest = curve.points.last().map_or(radius, |point| point.1);
        let share = radius as f32 / largest.max(1) as f32;
        let colour = Colours::of(ui).sight;
        let badge =
            Badge { name: "Sight", value: radius.to_string(), colour, share, tab: Tab::Stats };
        let term = format!("Pe {perception}");
        let next = match curve.next {
            Some((needed, radius)) => format!("; {radius} at Pe {needed}"),
            None => "; the most there is".to_owned(),
        };
        self.row(ui, &badge, &format!("from {term}{next}"), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.weak("from ");
            working::term(ui, self.session, self.creature, &term, Input::Stat(Stat::Perception));
            ui.label(&next);
        });
    }

    fn food_and_gold(self, ui: &mut Ui) {
        let (hero, colour) = (self.creature, Colours::of(ui).warning);
        let share = hero.nature.nutrition as f32 / (hero.nature.stomach.max(1) as f32 * 16.0);
        let badge = Badge {
            name: "Food",
            value: hero.nature.nutrition.to_string(),
            colour,
            share,
            tab: Tab::Gear,
        };
        let bills = || self.session.game().world().bills().map(|(_, bill)| bill);
        let (debt, unpaid) =
            (bills().map(Bill::owed).sum::<i64>(), bills().flat_map(|bill| &bill.unpaid).count());
        let debt = if debt > 0 { format!(", and owes {debt}") } else { String::new() };
        let unpaid = if unpaid > 0 { format!("; {unpaid} unpaid") } else { String::new() };
        let text = format!("{}; has {} gold{debt}{unpaid}", hero.hunger(), hero.gold());
        self.row(ui, &badge, &text, |ui| drop(ui.label(&text)));
    }

    fn post(self, ui: &mut Ui) {
        let colours = Colours::of(ui);
        let mind = &self.creature.mind;
        let post = mind.post;
        let guards = mind.has(AiFlags::GUARD_AREA);
        let (value, colour) = match () {
            () if !post.is_set() => ("none", colours.warning),
            () if post.contains(self.creature.place) => ("inside", colours.accent),
            () => ("outside", colours.warning),
        };
        let text = if post.is_set() {
            let location = &self.session.game().world()[post.location].id;
            format!(
                "{} in {location}{}",
                post.rect,
                if guards { "" } else { ", without GUARD_AREA" }
            )
        } else if guards {
            format!("so GUARD_AREA pulls it to {}", post.centre().cell)
        } else {
            "and no GUARD_AREA".to_owned()
        };
        let share = if guards { 1.0 } else { 0.0 };
        let badge = Badge { name: "Post", value: value.to_owned(), colour, share, tab: Tab::Post };
        self.row(ui, &badge, &text, |ui| {
            let label = ui.label(&text);
            if let Some(origin) = &mind.post_origin {
                label.on_hover_text(format!("Set at {origin}"));
            }
        });
    }
}
