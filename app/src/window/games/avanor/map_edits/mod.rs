//! Editing on the map: dragging the selection and its post, and the menu of a cell.

mod spawn_menu;

use egui::{CursorIcon, PointerButton, Pos2, Stroke, StrokeKind, Ui, Vec2, vec2};
use watchpost_avanor::{
    AvanorSimulation,
    sim::{AiFlags, Cell, Creature, Edit, FeatureKind, Place, Post, Rect, TileId},
};

use super::{
    cells::{area, place_at, square},
    commands, event_places, hero, overlays,
};
use crate::window::{
    session::{Request, Session},
    tools::{Canvas, Tool},
};

/// How near to a post's outline the pointer has to be, in points.
const GRIP_REACH: f32 = 5.0;
const HANDLE_SIZE: f32 = 7.0;

/// What the pointer can take hold of.
#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Creature,
    Post,
    /// A handle of the post. For each axis it says which edge moves: -1 the first, 1 the second, 0
    /// neither.
    Handle(i8, i8),
}

impl Grip {
    fn at(pointer: Pos2, canvas: &Canvas, creature: &Creature) -> Option<Self> {
        let outline = outline(canvas, creature);
        let is_near = |&(_, at): &(Self, Pos2)| at.distance(pointer) <= GRIP_REACH + 1.0;
        let handle = outline.and_then(|outline| handles(outline).find(is_near));
        let body = square(creature.place.cell, canvas).expand((4.0 - canvas.scale / 2.0).max(0.0));
        let is_on_body = creature.place.location.0 == canvas.map && body.contains(pointer);
        let is_on_edge = |rect: egui::Rect| {
            rect.expand(GRIP_REACH).contains(pointer) && !rect.shrink(GRIP_REACH).contains(pointer)
        };
        match handle {
            Some((grip, _)) if !body.shrink(3.0).contains(pointer) => Some(grip),
            _ if is_on_body => Some(Self::Creature),
            _ => outline.is_some_and(is_on_edge).then_some(Self::Post),
        }
    }

    fn cursor(self) -> CursorIcon {
        match self {
            Self::Creature => CursorIcon::Grab,
            Self::Post => CursorIcon::Move,
            Self::Handle(0, _) => CursorIcon::ResizeVertical,
            Self::Handle(_, 0) => CursorIcon::ResizeHorizontal,
            Self::Handle(x, y) if x == y => CursorIcon::ResizeNwSe,
            Self::Handle(..) => CursorIcon::ResizeNeSw,
        }
    }

    /// The cells that the thing would cover, dragged this far.
    fn dragged(self, creature: &Creature, Cell { x: dx, y: dy }: Cell) -> Rect {
        let stretch = |edge: i8, low: i32, high: i32, by: i32| match edge {
            -1 => (low.saturating_add(by).min(high.saturating_sub(1)), high),
            1 => (low, high.saturating_add(by).max(low.saturating_add(1))),
            _ => (low, high),
        };
        let post = creature.mind.post.rect;
        let shifted = |from: Cell, width, height| {
            let to = from.offset((dx, dy));
            Rect::sized(to.x, to.y, width, height)
        };
        match self {
            Self::Creature => shifted(creature.place.cell, 1, 1),
            Self::Post => shifted(Cell::new(post.left, post.top), post.width(), post.height()),
            Self::Handle(x, y) => {
                let (left, right) = stretch(x, post.left, post.right, dx);
                let (top, bottom) = stretch(y, post.top, post.bottom, dy);
                Rect { left, top, right, bottom }
            }
        }
    }
}

fn outline(canvas: &Canvas, creature: &Creature) -> Option<egui::Rect> {
    let post = creature.mind.post;
    let is_in_view =
        post.is_set() && post.location.0 == canvas.map && canvas.shows(&overlays::POSTS);
    is_in_view.then(|| canvas.rect_to_screen(area(post.rect)))
}

/// The corners, and the middles of the sides where there is room to grip the side beside them.
fn handles(outline: egui::Rect) -> impl Iterator<Item = (Grip, Pos2)> {
    let roomy = outline.size().min_elem() > 8.0 * GRIP_REACH;
    let all = (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y)));
    all.filter(move |&(x, y): &(i8, i8)| x * y != 0 || roomy && (x, y) != (0, 0)).map(
        move |(x, y)| {
            (Grip::Handle(x, y), outline.center() + outline.size() * vec2(x.into(), y.into()) / 2.0)
        },
    )
}

#[derive(Default)]
pub(super) struct MapEdits {
    /// This is what is being dragged, and where on the map the drag began.
    held: Option<(Grip, Pos2)>,
    menu_at: Option<Place>,
    template_search: String,
}

impl MapEdits {
    /// Whether it has the pointer.
    fn drag(
        &mut self,
        canvas: &Canvas,
        session: &Session<AvanorSimulation>,
        creature: &Creature,
    ) -> bool {
        let response = &canvas.response;
        let ctx = &canvas.response.ctx;
        let colours = canvas.colours;
        for (_, at) in outline(canvas, creature).into_iter().flat_map(handles) {
            let handle = egui::Rect::from_center_size(at, Vec2::splat(HANDLE_SIZE));
            canvas.painter.rect(
                handle,
                1.0,
                colours.backdrop,
                Stroke::new(1.5, colours.accent),
                StrokeKind::Inside,
            );
        }
        if response.drag_started_by(PointerButton::Primary) {
            let origin = ctx.input(|input| input.pointer.press_origin());
            self.held =
                origin.and_then(|at| Some((Grip::at(at, canvas, creature)?, canvas.to_map(at))));
        }
        let Some(((grip, from), pointer)) = self.held.zip(response.interact_pointer_pos()) else {
            self.held = None;
            if let Some(grip) = response.hover_pos().and_then(|at| Grip::at(at, canvas, creature)) {
                ctx.set_cursor_icon(grip.cursor());
            }
            return false;
        };
        let shift = place_at((canvas.to_map(pointer) - from).to_pos2(), canvas).cell;
        let rect = grip.dragged(creature, shift);
        let id = creature.id.guid;
        let corner = creature.place.location.at(Cell::new(rect.left, rect.top));
        let world = session.game().world();
        let (edit, caption, fits) = match grip {
            Grip::Creature => (
                Edit::Move(id, corner),
                corner.cell.to_string(),
                world.has_place(corner) && world.is_free(corner),
            ),
            _ => (Edit::Post(id, Post { rect, ..creature.mind.post }), rect.to_string(), true),
        };
        let preview = canvas.rect_to_screen(area(rect));
        let colour = if fits { colours.violet } else { colours.bad };
        canvas.painter.rect(
            preview,
            2.0,
            colour.gamma_multiply(0.2),
            Stroke::new(2.0, colour),
            StrokeKind::Inside,
        );
        canvas.tag(
            preview.left_top() - vec2(0.0, 3.0),
            &if fits { caption } else { format!("{caption} is not free") },
            colour,
        );
        ctx.set_cursor_icon(grip.cursor());
        if response.drag_stopped() {
            self.held = None;
            let cancelled = ctx.input(|input| input.key_pressed(egui::Key::Escape));
            if !cancelled && rect != grip.dragged(creature, Cell::default()) {
                session.change(edit);
            }
        }
        true
    }
}

impl Tool<AvanorSimulation> for MapEdits {
    fn use_map(&mut self, canvas: &Canvas, session: &Session<AvanorSimulation>) -> bool {
        let response = &canvas.response;
        if response.secondary_clicked() {
            self.template_search.clear();
            self.menu_at =
                response.interact_pointer_pos().map(|at| place_at(canvas.to_map(at), canvas));
        }
        if let Some(place) = self.menu_at.filter(|&place| session.game().world().has_place(place)) {
            response.context_menu(|ui| cell_menu(ui, session, place, &mut self.template_search));
        }
        session.selected_creature().is_some_and(|creature| self.drag(canvas, session, creature))
    }
}

fn cell_menu(
    ui: &mut Ui,
    session: &Session<AvanorSimulation>,
    place: Place,
    template_search: &mut String,
) {
    let world = session.game().world();
    let offer = |ui: &mut Ui, label: String, enabled: bool, edits: Vec<Edit>| {
        if ui.add_enabled(enabled, egui::Button::new(label)).clicked() {
            session.send(Request::Edit(edits.into_iter().map(Into::into).collect()));
        }
    };
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.weak(format!(
        "{} {}",
        place.cell,
        world.tile(place).map(watchpost_avanor::sim::Tile::name).unwrap_or_default()
    ));
    hero::orders::cell_menu(ui, session, place);
    event_places::cell_menu(ui, session, place);
    ui.separator();
    if let Some(creature) = session.selected_creature().filter(|creature| !creature.is_hero()) {
        let id = creature.id.guid;
        let mind = &creature.mind;
        offer(
            ui,
            format!("Move {} here", creature.who()),
            world.is_free(place),
            vec![Edit::Move(id, place)],
        );
        let (width, height) = if mind.post.is_set() {
            (mind.post.rect.width().max(1), mind.post.rect.height().max(1))
        } else {
            (3, 3)
        };
        let corner = place.cell.offset((-width / 2, -height / 2));
        let post = Edit::Post(
            id,
            Post { location: place.location, rect: Rect::sized(corner.x, corner.y, width, height) },
        );
        if mind.has(AiFlags::GUARD_AREA) {
            offer(ui, "Centre its post here".to_owned(), true, vec![post]);
        } else {
            let guards = Edit::Flags(id, mind.flags | AiFlags::GUARD_AREA);
            offer(ui, "Post it here, with GUARD_AREA".to_owned(), true, vec![post, guards]);
        }
        ui.separator();
    }
    spawn_menu::show(ui, session, place, template_search);
    if let Some(&FeatureKind::Door { open }) = world.feature(place).map(|feature| &feature.kind) {
        offer(
            ui,
            if open { "Shut the door" } else { "Open the door" }.to_owned(),
            true,
            vec![Edit::Door(place, !open)],
        );
    }
    let scrolling = |ui: &mut Ui, entries: &mut dyn Iterator<Item = (String, Edit)>| {
        egui::ScrollArea::vertical()
            .max_height(420.0)
            .show(ui, |ui| entries.for_each(|(label, edit)| offer(ui, label, true, vec![edit])));
    };
    if !world.pile(place).is_empty() {
        let mut items = world
            .pile(place)
            .iter()
            .map(|item| (item.to_string(), Edit::RemoveItem(place, item.id)));
        ui.menu_button("Remove an item", |ui| scrolling(ui, &mut items));
    }
    let others = (0..=u8::MAX)
        .map(TileId)
        .zip(world.tiles.iter())
        .filter(|(id, _)| Some(*id) != world[place.location].tile(place.cell));
    ui.menu_button("Change the tile", |ui| {
        scrolling(ui, &mut others.map(|(id, tile)| (tile.name(), Edit::Tile(place, id))));
    });
    if !session.timeline.interventions_so_far().is_empty() {
        ui.separator();
        let copy = commands::COPY_EDIT_AS_LUA;
        if ui
            .add(egui::Button::new(copy.about().label).shortcut_text(copy.keys(ui.ctx())))
            .clicked()
        {
            session.command(copy);
        }
    }
}
