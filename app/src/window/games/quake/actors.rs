//! Monsters, players, props and bolts, and picking one out.

use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use watchpost_core::simulation::ActorId;
use watchpost_quake::sim::{
    Body, World,
    monster::{Life, Mode},
    prop::BARREL,
    scene::{PATH_CORNER, POINT_COMBAT},
    space::{Bounds, Yaw},
};

use super::{
    ground::outline,
    links,
    look::mode_colour,
    projection::{from_above, on_screen, rect_from_above},
    slice::Slice,
};
use crate::window::tools::Canvas;

/// However far out the map is zoomed, in points.
const SMALLEST_BOX: f32 = 7.0;

fn footprint(bounds: Bounds, canvas: &Canvas) -> Rect {
    let rect = canvas.rect_to_screen(rect_from_above(bounds));
    Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(SMALLEST_BOX)))
}

pub(super) fn paint(canvas: &Canvas, world: &World) {
    let slice = Slice::of(canvas);
    let colours = canvas.colours;
    let state = world.state();
    for (id, bounds) in &world.scene().props {
        let rect = footprint(*bounds, canvas);
        let rounding = if world.scene().is(*id, BARREL) { rect.width() / 2.0 } else { 2.0 };
        canvas.painter.rect_filled(rect, rounding, slice.shade(colours.weak, bounds.min.z));
    }
    // Those on other storeys go underneath.
    let mut monsters: Vec<_> = world.monsters().collect();
    monsters
        .sort_by_key(|(monster, _)| (slice.holds(monster.origin.z), monster.life == Life::Alive));
    for (monster, spawn) in monsters {
        let rect = footprint(spawn.class.hull.at(monster.origin), canvas);
        let shade = |colour| slice.shade(colour, monster.origin.z);
        match monster.life {
            Life::Alive => {
                let colour = shade(mode_colour(monster.mode(), colours));
                figure(canvas, rect, monster.yaw, world.glyph(monster.id), colour);
                if monster.mode() != Mode::Idle && rect.width() > 12.0 {
                    canvas.tag(rect.left_top() - vec2(4.0, 5.0), monster.mode().name(), colour);
                }
            }
            Life::Unspawned | Life::Arriving => {
                outline(canvas, rect, shade(colours.weak));
                letter(canvas, rect, world.glyph(monster.id), shade(colours.weak));
            }
            Life::Dying | Life::Corpse => cross(canvas, rect, shade(colours.weak)),
            Life::Gibbed => cross(canvas, rect.shrink(rect.width() / 3.0), shade(colours.bad)),
            Life::Removed => {}
        }
    }
    for player in &state.players {
        let rect = footprint(Body::of_player(player).bounds(), canvas);
        let colour = slice.shade(colours.accent, player.origin.z);
        if player.health <= 0 {
            cross(canvas, rect, colour);
            continue;
        }
        if let Some(goal) = player.walking_to {
            canvas.dashed(&[rect.center(), on_screen(goal, canvas)], Stroke::new(1.5, colour));
        }
        figure(canvas, rect, player.yaw, '@', colour);
        if player.notarget {
            canvas.tag(rect.left_top() - vec2(4.0, 5.0), "notarget", colour);
        }
    }
    for bolt in &state.bolts {
        let streak =
            [bolt.origin - bolt.velocity * 0.04, bolt.origin].map(|point| on_screen(point, canvas));
        canvas
            .painter
            .line_segment(streak, Stroke::new(2.5, slice.shade(colours.sight, bolt.origin.z)));
    }
}

/// A box with its initial, and a point on the side that it faces.
fn figure(canvas: &Canvas, rect: Rect, yaw: Yaw, initial: char, colour: Color32) {
    let fill = canvas
        .colours
        .backdrop
        .lerp_to_gamma(colour, 0.25)
        .gamma_multiply(f32::from(colour.a()) / 255.0);
    let facing = from_above(yaw.forward()).to_vec2() * vec2(1.0, -1.0);
    let edge = rect.center() + facing * (rect.width() / 2.0 / facing.abs().max_elem());
    let size = (rect.width() * 0.3).clamp(3.0, 8.0);
    let base = edge - facing * size * 0.5;
    let nose =
        vec![edge + facing * size, base - facing.rot90() * size, base + facing.rot90() * size];
    canvas.painter.add(Shape::convex_polygon(nose, colour, Stroke::NONE));
    canvas.painter.rect(rect, 1.0, fill, Stroke::new(1.5, colour), StrokeKind::Inside);
    letter(canvas, rect, initial, colour);
}

fn letter(canvas: &Canvas, rect: Rect, initial: char, colour: Color32) {
    if rect.width() >= 11.0 {
        let font = FontId::monospace((rect.width() * 0.7).min(20.0).round());
        canvas.painter.text(rect.center(), Align2::CENTER_CENTER, initial, font, colour);
    }
}

pub(super) fn cross(canvas: &Canvas, rect: Rect, colour: Color32) {
    for ends in [[rect.left_top(), rect.right_bottom()], [rect.left_bottom(), rect.right_top()]] {
        canvas.painter.line_segment(ends, Stroke::new(2.0, colour));
    }
}

/// The monster, player or marker under the pointer. One at the cut comes before one on another storey.
pub(super) fn pointed_at(at: Pos2, canvas: &Canvas, world: &World) -> Option<ActorId> {
    let slice = Slice::of(canvas);
    let pointer = canvas.to_screen(at);
    let scene = world.scene();
    let monsters = world
        .monsters()
        .map(|(monster, spawn)| (monster.id, spawn.class.hull.at(monster.origin), 1));
    let players =
        world.state().players.iter().map(|player| (player.id, Body::of_player(player).bounds(), 0));
    let markers = scene
        .entities()
        .filter(|(_, entity)| [PATH_CORNER, POINT_COMBAT].contains(&entity.classname()));
    let under = players.chain(monsters).chain(markers.map(|(id, _)| (id, scene.touch_box(id), 2)));
    let under =
        under.filter(|(_, bounds, _)| footprint(*bounds, canvas).expand(3.0).contains(pointer));
    under
        .min_by_key(|(_, bounds, rank)| (!slice.holds(bounds.centre().z), *rank))
        .map(|(id, ..)| id)
}

/// The door, button, trigger or linked point under the pointer, near the cut. The smallest comes first.
pub(super) fn fixture_at(at: Pos2, canvas: &Canvas, world: &World) -> Option<ActorId> {
    let (slice, pointer, scene) = (Slice::of(canvas), canvas.to_screen(at), world.scene());
    let linked = links::drawn(world).flat_map(|link| [link.from, link.to]);
    let linked = linked.filter(|id| canvas.shows(&links::LAYER) && world.monster(*id).is_none());
    let solid = scene.brush_entities.iter().map(|part| part.id);
    let all = solid.chain(scene.triggers.iter().map(|(id, _)| *id)).chain(linked);
    let areas = all.map(|id| (id, world.extent_now(id))).filter_map(|(id, bounds)| {
        let area = footprint(bounds, canvas).expand(2.0);
        let is_near = slice.holds(slice.z.clamp(bounds.min.z, bounds.max.z));
        (is_near && area.contains(pointer)).then_some((id, area.area()))
    });
    areas.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(id, _)| id)
}
