//! The card for what is under the pointer.

use egui::{Pos2, RichText};
use watchpost_quake::sim::{
    World,
    space::{Contents, MovingBox, Vec3, whole},
};

use super::{
    actors::pointed_at,
    projection::{at_height, rect_from_above},
    slice::{DEPTH, Slice},
};
use crate::window::{session::Session, tools::Canvas};

pub(super) fn show(canvas: &Canvas, session: &Session<World>, at: Pos2) {
    let world = session.game();
    let slice = Slice::of(canvas);
    let scene = world.scene();
    let point = at_height(at, slice.z);
    if let Some(id) = pointed_at(at, canvas, world) {
        return canvas.card(|ui| {
            ui.label(RichText::new(world.title(id).to_string()).strong().size(15.0));
            if let Some(why) = session.stuck.get(&id) {
                ui.colored_label(canvas.colours.bad, format!("Stuck: {why}"));
            }
            if let Some((monster, _)) = world.monster(id) {
                ui.label(format!("{}: {}", monster.mode().name(), world.status(monster)));
            }
            ui.weak(match world.body(id) {
                Some(body) => format!("{} health, at {}", body.health, body.origin),
                None => format!("at {}, line {}", scene.entity(id).origin(), scene.entity(id).line),
            });
        });
    }
    let everything = Contents::all() - Contents::MONSTER;
    let down = world.trace(&MovingBox::ray(point, point - Vec3::up(DEPTH)), everything, None);
    let Some(blocker) = down.obstruction() else { return };
    canvas.card(|ui| {
        ui.label(world.describe_blocker(blocker).to_string());
        for (id, _) in scene
            .triggers
            .iter()
            .filter(|(_, bounds)| slice.cuts(*bounds) && rect_from_above(*bounds).contains(at))
        {
            ui.label(world.title(*id).to_string());
        }
        ui.weak(match down.start_solid {
            Some(_) => format!("{point}, cut by the slice"),
            None => {
                format!("{} {}, its top at {}", whole(point.x), whole(point.y), whole(down.end.z))
            }
        });
    });
}
