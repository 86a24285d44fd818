//! The map panel: choosing a location, panning, zooming, selecting, and the legend.

use egui::{Align, Frame, Margin, Rect, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use watchpost_core::game::{Game, Row};

use crate::window::{
    games::Presenter,
    session::{Camera, Command, Framing, Panel, Request, Session, position},
    tools::{Canvas, Layer, Tool},
    widgets::{Colours, icon_button, icon_text, set_accessible_name},
};

/// How wide an actor is on the screen, in points: when the camera goes to one, and at most.
const READABLE_SIZE: f32 = 20.0;
const LARGEST_SIZE: f32 = 72.0;

pub(super) fn offers(command: Command) -> bool {
    matches!(
        command,
        Command::Follow
            | Command::FitMap
            | Command::ZoomIn
            | Command::ZoomOut
            | Command::NextMap
            | Command::PreviousMap
    )
}

pub(super) fn run<G: Game>(command: Command, session: &mut Session<G>) {
    let maps: Vec<_> = session.maps().iter().map(|map| map.id).collect();
    let camera = &mut session.camera;
    let index = maps.iter().position(|&map| map == camera.map).unwrap_or(0);
    match command {
        Command::Follow => camera.follows = !camera.follows,
        Command::FitMap => {
            camera.framings.remove(&camera.map);
            camera.follows = false;
        }
        Command::ZoomIn => camera.pending_zoom = Some(1.4),
        Command::ZoomOut => camera.pending_zoom = Some(1.0 / 1.4),
        _ if maps.is_empty() => {}
        Command::NextMap => camera.show_map(maps[(index + 1) % maps.len()]),
        _ => camera.show_map(maps[(index + maps.len() - 1) % maps.len()]),
    }
}

pub(super) fn show<G: Presenter>(
    ui: &mut Ui,
    session: &mut Session<G>,
    view: &mut G::View,
    tools: &mut [Box<dyn Tool<G>>],
) {
    let selection =
        session.selected().and_then(|actor| session.game().vitals(actor)).map(|vitals| vitals.spot);
    if let Some(spot) = selection.filter(|_| session.camera.follows) {
        (session.camera.map, session.camera.must_show) = (spot.map, Some(position(spot)));
    }
    let strip = Frame::new().inner_margin(Margin::symmetric(8, 4));
    egui::Panel::top("map header")
        .frame(strip)
        .show_separator_line(false)
        .show(ui, |ui| header(ui, session));
    egui::Panel::bottom("legend").frame(strip).show_separator_line(false).show(ui, |ui| {
        legend(
            ui,
            &mut session.camera,
            G::LAYERS.iter().chain(tools.iter().flat_map(|tool| tool.layers())),
        );
    });

    let Some([min, max]) = session.map(session.camera.map).map(|map| map.corners) else { return };
    let bounds = Rect::from_min_max(min.into(), max.into());
    let response = ui.allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Map canvas"));
    session.place_picture(ui, Panel::Map.title(), response.rect);
    let axes = vec2(1.0, if G::Y_UP { -1.0 } else { 1.0 });
    let framing = choose_framing::<G>(&mut session.camera, bounds, response.rect.size());
    let canvas = Canvas::new(ui, response, &session.camera, framing, axes, G::ACTOR_SIZE);

    canvas.painter.rect_filled(canvas.response.rect, 0.0, canvas.colours.backdrop);
    G::paint_ground(view, &canvas, session);
    for tool in &mut *tools {
        tool.paint_map(&canvas, session);
    }
    G::paint_actors(view, &canvas, session);
    paint_marks(&canvas, session);

    let mut taken = false;
    for tool in tools {
        taken |= tool.use_map(&canvas, session);
    }
    canvas.paint_tags(actor_rects(&canvas, session));
    if !taken && let Some(at) = canvas.response.hover_pos().map(|pointer| canvas.to_map(pointer)) {
        if canvas.response.clicked() {
            session.camera.marker = None;
            if let Some(actor) = G::actor_at(at, &canvas, session) {
                session.send(Request::Select(actor));
            }
        } else if !canvas.response.dragged() && !canvas.response.context_menu_opened() {
            G::hover(at, &canvas, session);
        }
    }
    let drag = if taken { Vec2::ZERO } else { canvas.response.drag_delta() * axes };
    pan_and_zoom::<G>(ui, &mut session.camera, &canvas, (framing, bounds), drag);
}

/// The framing for this frame, moved to the point that the camera has to bring into view.
fn choose_framing<G: Game>(camera: &mut Camera, bounds: Rect, screen: Vec2) -> Framing {
    let mut fitted = Framing::fitting(bounds, screen);
    fitted.scale = fitted.scale.min(2.0 * READABLE_SIZE / G::ACTOR_SIZE);
    let chosen = camera.framings.get(&camera.map).copied();
    let Some(target) = camera.must_show.take() else { return chosen.unwrap_or(fitted) };
    let framing = match chosen {
        None if fitted.scale * G::ACTOR_SIZE >= 0.7 * READABLE_SIZE => return fitted,
        None => Framing { centre: target, scale: READABLE_SIZE / G::ACTOR_SIZE },
        // It moves only when the target nears the edge, so that the map holds still while a creature wanders.
        Some(framing)
            if Rect::from_center_size(framing.centre, 0.7 * screen / framing.scale)
                .contains(target) =>
        {
            return framing;
        }
        Some(framing) => Framing { centre: target, ..framing },
    };
    // Show as little as possible of what lies beyond the map's edge.
    let slack =
        (bounds.size() - screen / framing.scale + Vec2::splat(2.0 * G::ACTOR_SIZE)).max(Vec2::ZERO);
    let framing = Framing {
        centre: Rect::from_center_size(bounds.center(), slack).clamp(framing.centre),
        ..framing
    };
    camera.framings.insert(camera.map, framing);
    framing
}

fn pan_and_zoom<G: Game>(
    ui: &Ui,
    camera: &mut Camera,
    canvas: &Canvas,
    (framing, bounds): (Framing, Rect),
    drag: Vec2,
) {
    let pointer = canvas.response.hover_pos();
    let wheel = pointer.map_or(1.0, |_| {
        ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 250.0).exp())
    });
    let zoom = wheel * camera.pending_zoom.take().unwrap_or(1.0);
    if drag == Vec2::ZERO && (zoom - 1.0).abs() < f32::EPSILON {
        return;
    }
    let largest = LARGEST_SIZE / G::ACTOR_SIZE;
    let smallest =
        (Framing::fitting(bounds, canvas.response.rect.size()).scale / 2.0).min(largest / 8.0);
    let scale = (framing.scale * zoom).clamp(smallest, largest);
    let anchor = pointer.map_or(framing.centre, |pointer| canvas.to_map(pointer));
    let centre = anchor + (framing.centre - anchor) * (framing.scale / scale) - drag / scale;
    camera.framings.insert(camera.map, Framing { centre: bounds.clamp(centre), scale });
    camera.follows &= drag == Vec2::ZERO;
    ui.ctx().request_repaint();
}

/// Where the actors in view are on the screen, with their marks.
fn actor_rects<G: Game>(canvas: &Canvas, session: &Session<G>) -> Vec<Rect> {
    let rect_of = |row: &Row| {
        let is_marked =
            session.selected() == Some(row.who.id) || session.stuck.contains_key(&row.who.id);
        let size =
            if is_marked { canvas.actor_size.max(8.0) + 14.0 } else { canvas.actor_size.max(5.0) };
        Some(Rect::from_center_size(canvas.spot(row.vitals.spot)?, Vec2::splat(size)))
    };
    session
        .rows()
        .iter()
        .filter_map(rect_of)
        .filter(|rect| rect.intersects(canvas.response.rect))
        .collect()
}

/// The marks that every game has: who is stuck, who is selected, and where a link pointed.
fn paint_marks<G: Game>(canvas: &Canvas, session: &Session<G>) {
    let colours = canvas.colours;
    let size = canvas.actor_size.max(8.0);
    let on_screen = |actor| canvas.spot(session.game().vitals(actor)?.spot);
    if let Some(at) = session.selected().and_then(on_screen) {
        let frame = Rect::from_center_size(at, Vec2::splat(size + 2.0));
        canvas.painter.rect_stroke(
            frame,
            4.0,
            Stroke::new(4.0, colours.backdrop),
            StrokeKind::Outside,
        );
        canvas.painter.rect_stroke(
            frame.expand(1.0),
            4.0,
            Stroke::new(2.0, colours.strong),
            StrokeKind::Outside,
        );
    }
    for at in session.stuck.keys().copied().filter_map(on_screen) {
        let badge = at + vec2(size, -size) * 0.55;
        canvas.painter.circle(badge, 6.5, colours.bad, Stroke::new(1.0, colours.backdrop));
        canvas.painter.text(
            badge,
            egui::Align2::CENTER_CENTER,
            "!",
            egui::FontId::monospace(11.0),
            colours.backdrop,
        );
    }
    if let Some((spot, at)) =
        session.camera.marker.and_then(|spot| Some((spot, canvas.spot(spot)?)))
    {
        canvas.painter.circle_stroke(at, size * 0.8, Stroke::new(2.0, colours.accent));
        canvas.tag(at + vec2(size, -size) * 0.6, &spot.to_string(), colours.accent);
    }
}

fn header<G: Game>(ui: &mut Ui, session: &mut Session<G>) {
    ui.horizontal(|ui| {
        let mut chosen = None;
        let current = session.map(session.camera.map);
        let name = current.map_or("No map", |map| &map.name);
        let list = egui::ComboBox::from_id_salt("location")
            .height(520.0)
            .selected_text(RichText::new(name).strong())
            .show_ui(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                for map in session.maps() {
                    let here =
                        session.rows().iter().filter(|row| row.vitals.spot.map == map.id).count();
                    let entry =
                        egui::Button::selectable(map.id == session.camera.map, map.name.as_str())
                            .shortcut_text(here.to_string());
                    chosen = chosen.or(ui
                        .add(entry)
                        .on_hover_text(map.title.as_str())
                        .clicked()
                        .then_some(map.id));
                }
            });
        set_accessible_name(&list.response, "Location shown");
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for command in [Command::FitMap, Command::ZoomIn, Command::ZoomOut, Command::Follow] {
                let about = command.about();
                let button = icon_button(
                    ui,
                    about.icon,
                    about.label,
                    command == Command::Follow && session.camera.follows,
                );
                if button
                    .on_hover_text(format!("{}  ({})", about.label, command.keys(ui.ctx())))
                    .clicked()
                {
                    session.command(command);
                }
            }
            if let Some(map) = current.filter(|map| map.title != map.name) {
                ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(RichText::new(map.title.as_str()).weak()).truncate());
                });
            }
        });
        if let Some(map) = chosen {
            session.camera.show_map(map);
        }
    });
}

fn legend<'a>(ui: &mut Ui, camera: &mut Camera, layers: impl Iterator<Item = &'a Layer>) {
    let colours = Colours::of(ui);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().button_padding.x = 5.0;
        for layer in layers {
            let is_on = layer.starts_on != camera.toggled.contains(layer.name);
            let icon = icon_text(layer.icon).color(if is_on {
                (layer.colour)(colours)
            } else {
                colours.weak
            });
            let name = RichText::new(layer.name).size(12.0);
            let name = if is_on { name } else { name.weak().strikethrough() };
            let chip = ui.add(
                egui::Button::new((icon, name))
                    .frame_when_inactive(is_on)
                    .wrap_mode(egui::TextWrapMode::Extend),
            );
            chip.widget_info(|| {
                egui::WidgetInfo::selected(egui::Role::CheckBox, true, is_on, layer.name)
            });
            if chip.on_hover_text(layer.explanation).clicked() && !camera.toggled.remove(layer.name)
            {
                camera.toggled.insert(layer.name);
            }
        }
    });
}
