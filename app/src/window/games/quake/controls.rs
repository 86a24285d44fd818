//! Playing the player's part: placing, dragging and walking players, noise and damage. And the slice's height.

use egui::{Context, CursorIcon, DragValue, Key, Pos2, Slider, Stroke, StrokeKind, Ui};
use watchpost_core::{
    lua::Value,
    scenario::Scenario,
    simulation::{ActorId, Simulation as _},
};
use watchpost_quake::sim::{
    Body, Edit, World,
    class::Locomotion,
    space::{Bounds, Vec3, whole},
    state::Player,
};

use super::{
    actors::{fixture_at, pointed_at},
    commands, inspector,
    projection::{at_height, rect_from_above},
    slice::Slice,
};
use crate::window::{
    session::{Command, Notice, Panel, Request, Session, ToolMessage},
    tools::{Canvas, Tool},
    widgets::{Colours, with_icon},
};

/// These wait for a click on the map.
const CLICK_COMMANDS: [(Command, &str); 3] = [
    (commands::PLACE_PLAYER, "Place player"),
    (commands::WALK_PLAYER, "Walk"),
    (commands::MAKE_NOISE, "Noise"),
];
const SLICE_STEP: f64 = 32.0;

pub(super) struct Controls {
    armed: Option<Command>,
    dragged: Option<ActorId>,
    /// Where the context menu was opened.
    menu_at: Pos2,
    damage: i32,

    slice_follows: bool,
    last_selected: Option<ActorId>,
    /// The player most recently selected.
    last_player: Option<ActorId>,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            armed: None,
            dragged: None,
            menu_at: Pos2::ZERO,
            damage: 10,

            slice_follows: true,
            last_selected: None,
            last_player: None,
        }
    }
}

impl Controls {
    /// The player that walks, shouts and shoots.
    fn player<'a>(&self, world: &'a World) -> Option<&'a Player> {
        let living = || world.state().players.iter().filter(|player| player.health > 0);
        living().find(|player| Some(player.id) == self.last_player).or_else(|| living().next_back())
    }

    fn act_at(&mut self, command: Command, at: Pos2, session: &Session<World>) {
        let world = session.game();
        let slice = Slice::of_session(session);
        let footing = slice.footing(world, Player::HULL, at);
        let point = footing.unwrap_or(at_height(at, slice.z));
        match self.player(world) {
            _ if command == commands::MAKE_NOISE => {
                session.change(Edit::Noise { at: point, by: None });
            }
            Some(player) if command == commands::WALK_PLAYER => {
                session.change(Edit::Walk { player: player.id, to: point });
            }
            _ if footing.is_none() => no_room(session),
            Some(player) if command == commands::PLACE_PLAYER => {
                session.change(Edit::Place { actor: player.id, at: point });
            }
            _ => {
                self.last_player = Some(world.state().next_player);
                session.change(Edit::AddPlayer { at: point });
            }
        }
    }

    /// The part of the map's menu that gives the player a step, which the scenario records.
    fn steps_menu(&self, ui: &mut Ui, canvas: &Canvas, session: &Session<World>) {
        let (world, at) = (session.game(), self.menu_at);
        let slice = Slice::of_session(session);
        let point = slice.footing(world, Player::HULL, at).unwrap_or(at_height(at, slice.z));
        let mut steps = vec![("Walk here".to_owned(), "walk", as_lua(point))];
        if let Some(id) = pointed_at(at, canvas, world).or_else(|| fixture_at(at, canvas, world)) {
            let name = world.name_for_scenario(id);
            if world.monster(id).is_some() && world.vitals(id).is_some() {
                steps.push((format!("Kill {name}"), "kill", name.clone().into()));
            }
            if world.scene().entity(id).text("targetname").is_some() {
                steps.push((format!("Fire {name}"), "fire", name.into()));
            }
        }
        ui.separator();
        ui.weak("As a step of the scenario");
        for (label, verb, value) in steps {
            if ui.add_enabled(self.player(world).is_some(), egui::Button::new(label)).clicked() {
                session.send(Request::Order(Value::record([(verb, value)])));
                session.reveal(Panel::Scenario);
            }
        }
    }

    /// Returns whether a body is being dragged.
    fn drag(&mut self, canvas: &Canvas, session: &Session<World>) -> bool {
        let world = session.game();
        let response = &canvas.response;
        if response.drag_started() {
            let start = response.ctx.input(|input| input.pointer.press_origin());
            let grabbed = start.and_then(|point| pointed_at(canvas.to_map(point), canvas, world));
            // A monster must be selected first, so that panning over a crowd moves nobody.
            self.dragged = grabbed.filter(|id| {
                world.player(*id).is_some()
                    || (session.selected() == Some(*id) && world.vitals(*id).is_some())
            });
        }
        let body = self.dragged.and_then(|id| world.body(id));
        let (Some(body), Some(pointer)) = (body, response.interact_pointer_pos()) else {
            self.dragged = None;
            return false;
        };
        let landing = Self::landing(session, &body, canvas.to_map(pointer));
        let colour = if landing.is_some() { canvas.colours.strong } else { canvas.colours.bad };
        let ghost = canvas
            .rect_to_screen(rect_from_above(body.hull.at(at_height(canvas.to_map(pointer), 0.0))));
        canvas.painter.rect_stroke(ghost, 1.0, Stroke::new(2.0, colour), StrokeKind::Inside);
        if response.drag_stopped() {
            self.dragged = None;
            match landing {
                Some(at) => session.change(Edit::Place { actor: body.id, at }),
                None => no_room(session),
            }
        }
        true
    }

    fn landing(session: &Session<World>, body: &Body, at: Pos2) -> Option<Vec3> {
        let world = session.game();
        let walks = world
            .monster(body.id)
            .is_none_or(|(_, spawn)| spawn.class.locomotion == Locomotion::Walk);
        let place = if walks {
            Slice::of_session(session).footing(world, body.hull, at)?
        } else {
            at_height(at, body.origin.z)
        };
        world.overlap(body, place).is_none().then_some(place)
    }

    fn button(
        &mut self,
        ui: &mut Ui,
        command: Command,
        (label, lit): (&str, bool),
        session: &Session<World>,
    ) {
        let about = command.about();
        let button = egui::Button::new(with_icon(about.icon, label)).selected(lit);
        let button = ui.add_enabled(self.offers(command, session), button);
        button.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Button, button.enabled(), about.label)
        });
        if button.on_hover_text(format!("{}  ({})", about.label, command.keys(ui.ctx()))).clicked()
        {
            session.command(command);
        }
    }

    fn height(&mut self, ui: &mut Ui, session: &Session<World>) {
        let world = session.game();
        let (Bounds { min, max }, mut z) =
            (world.scene().level.bounds(), Slice::of_session(session).z);
        ui.checkbox(&mut self.slice_follows, "Follow")
            .on_hover_text("Cut the plan at the selection's height");
        ui.spacing_mut().slider_width = 140.0;
        let slider = ui.add(
            Slider::new(&mut z, min.z..=max.z)
                .fixed_decimals(0)
                .clamping(egui::SliderClamping::Never),
        );
        if slider.labelled_by(ui.weak("Height slice").id).changed() {
            self.slice_follows = false;
            session.send(Request::SetSliceHeight(z));
        }
    }
}

/// A point for a scenario. It is rounded upward, so that a body there is clear of its floor.
fn as_lua(point: Vec3) -> Value {
    Value::list([point.x, point.y, point.z.ceil()].map(|part| whole(part).into()))
}

fn no_room(session: &Session<World>) {
    session.notify(Notice::Error(
        "There is no room to stand there, at or below the height slice.".to_owned(),
    ));
}

impl Tool<World> for Controls {
    fn tick(&mut self, ctx: &Context, session: &Session<World>) {
        let world = session.game();
        let selected = session.selected();
        if let Some(id) = selected.filter(|_| selected != self.last_selected) {
            self.slice_follows = true;
            self.last_player = world.player(id).map(|player| player.id).or(self.last_player);
            if world.vitals(id).is_none() {
                session.send(Request::Locate(world.place_of(id).spot()));
            }
        }
        self.last_selected = selected;
        // The storey of the middle monster shows the most of a tall level.
        let first = || {
            let mut monsters: Vec<_> = world.state().monsters.iter().collect();
            monsters.sort_by(|a, b| a.origin.z.total_cmp(&b.origin.z));
            monsters
                .get(monsters.len() / 2)
                .map(|monster| monster.id)
                .or(self.player(world).map(|player| player.id))
        };
        let followed = if session.camera.slice_height.is_none() {
            selected.or_else(first)
        } else {
            selected.filter(|_| self.slice_follows)
        };
        if let Some(id) = followed {
            // At waist height, wherever in its box a class has its origin.
            let z = world
                .body(id)
                .map_or(world.place_of(id).z, |body| body.bounds().min.z - Player::HULL.min.z);
            if session.camera.slice_height != Some(z.round()) {
                session.send(Request::SetSliceHeight(z.round()));
            }
        }
        self.armed.take_if(|_| ctx.input(|input| input.key_pressed(Key::Escape)));
    }

    fn banner(&mut self, ui: &mut Ui, session: &Session<World>) {
        let world = session.game();
        let colours = Colours::of(ui);
        egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 3)).show(ui, |ui| {
            ui.horizontal(|ui| {
                for (command, label) in CLICK_COMMANDS {
                    self.button(ui, command, (label, self.armed == Some(command)), session);
                }
                let hidden = self.player(world).is_some_and(|player| player.notarget);
                self.button(ui, commands::NOTARGET, ("notarget", hidden), session);
                self.button(ui, commands::HURT, ("Damage", false), session);
                ui.add(DragValue::new(&mut self.damage).range(1..=10_000))
                    .on_hover_text("How much damage");
                if self.armed.is_some() {
                    ui.colored_label(colours.accent, "Click the map, or press Escape");
                }
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    self.height(ui, session);
                });
            });
        });
    }

    fn inspect(&mut self, ui: &mut Ui, session: &Session<World>) {
        if let Some(id) = session.selected().filter(|id| session.game().vitals(*id).is_none()) {
            inspector::keys(ui, session, id);
        } else if let Some(player) = session.selected().and_then(|id| session.game().player(id)) {
            inspector::watchers(ui, session, player);
        }
    }

    /// A scenario begins with the player where it stands now.
    fn receive(&mut self, message: &ToolMessage, _: &Context, session: &Session<World>) {
        let ToolMessage::ChoosePlayer(_) = message else { return };
        let Some(player) = self.player(session.game()) else {
            self.armed = Some(commands::PLACE_PLAYER);
            return;
        };
        let cast = vec![("player".into(), Value::record([("at", as_lua(player.origin))]))];
        let scenario = Scenario { name: session.playing.name.clone(), cast, ..Scenario::default() };
        session.send(Request::Play(Box::new(scenario)));
    }

    fn use_map(&mut self, canvas: &Canvas, session: &Session<World>) -> bool {
        let response = &canvas.response;
        let pointer = response.hover_pos().map(|point| canvas.to_map(point));
        if response.secondary_clicked() {
            self.menu_at = pointer.unwrap_or_default();
        }
        response.context_menu(|ui| {
            for command in
                CLICK_COMMANDS.map(|(command, _)| command).into_iter().chain([commands::ADD_PLAYER])
            {
                let about = command.about();
                if ui
                    .add_enabled(
                        self.offers(command, session),
                        egui::Button::new(with_icon(about.icon, about.label)),
                    )
                    .clicked()
                {
                    self.act_at(command, self.menu_at, session);
                }
            }
            self.steps_menu(ui, canvas, session);
        });
        if let (Some(command), Some(at)) = (self.armed, pointer) {
            response.ctx.set_cursor_icon(CursorIcon::Crosshair);
            if response.clicked() {
                self.armed = None;
                self.act_at(command, at, session);
            }
            return !response.dragged();
        }
        self.drag(canvas, session)
    }

    fn offers(&self, command: Command, session: &Session<World>) -> bool {
        if [commands::WALK_PLAYER, commands::NOTARGET].contains(&command) {
            self.player(session.game()).is_some()
        } else if command == commands::HURT {
            session.selected().is_some_and(|id| session.game().body(id).is_some())
        } else {
            commands::ALL.contains(&command)
        }
    }

    fn run(&mut self, command: Command, _: &Context, session: &Session<World>) {
        let player = self.player(session.game());
        match (player, session.selected()) {
            (Some(player), _) if command == commands::NOTARGET => {
                session.change(Edit::Notarget { player: player.id, on: !player.notarget });
            }
            (_, Some(target)) if command == commands::HURT => {
                let by = player.map(|player| player.id).filter(|id| *id != target);
                session.change(Edit::Damage { target, amount: self.damage, by });
            }
            _ if [commands::SLICE_UP, commands::SLICE_DOWN].contains(&command) => {
                let z = Slice::of_session(session).z
                    + if command == commands::SLICE_UP { SLICE_STEP } else { -SLICE_STEP };
                self.slice_follows = false;
                session.send(Request::SetSliceHeight(z));
            }
            _ => self.armed = Some(command).filter(|_| self.armed != Some(command)),
        }
    }
}
