//! Convex solids, from planes.

use std::fmt;

use super::{Bounds, Vec3, WORLD_EXTENT};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Contents: u32 {
        const SOLID = 1;
        const WINDOW = 2;
        const AUX = 4;
        const LAVA = 8;
        const SLIME = 16;
        const WATER = 32;
        const MIST = 64;
        const AREAPORTAL = 0x8000;
        const PLAYERCLIP = 0x1_0000;
        const MONSTERCLIP = 0x2_0000;
        const ORIGIN = 0x100_0000;
        const MONSTER = 0x200_0000;
        const DEADMONSTER = 0x400_0000;
        const DETAIL = 0x800_0000;
        const TRANSLUCENT = 0x1000_0000;
        const LADDER = 0x2000_0000;
    }
}

impl Contents {
    pub const HARD: Self = Self::SOLID.union(Self::WINDOW);
    pub const LIQUID: Self = Self::LAVA.union(Self::SLIME).union(Self::WATER);
    pub(crate) const STOPS_MONSTERS: Self =
        Self::HARD.union(Self::MONSTERCLIP).union(Self::MONSTER);
    pub(crate) const STOPS_PLAYERS: Self = Self::HARD.union(Self::PLAYERCLIP).union(Self::MONSTER);
    pub(crate) const STOPS_SIGHT: Self = Self::SOLID.union(Self::SLIME).union(Self::LAVA);
    pub(crate) const STOPS_SHOTS: Self = Self::STOPS_SIGHT.union(Self::WINDOW).union(Self::MONSTER);

    /// What a mapper would call a brush with these contents.
    pub(crate) fn noun(self) -> &'static str {
        [
            (Self::SOLID, "brush"),
            (Self::WINDOW, "window brush"),
            (Self::MONSTERCLIP, "monster clip brush"),
            (Self::PLAYERCLIP, "player clip brush"),
            (Self::LAVA, "lava brush"),
            (Self::SLIME, "slime brush"),
            (Self::WATER, "water brush"),
        ]
        .into_iter()
        .find(|(bit, _)| self.contains(*bit))
        .map_or("brush", |(_, noun)| noun)
    }
}

/// The solid side is where `normal · x ≤ distance`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub normal: Vec3,
    pub distance: f64,
}

impl Plane {
    /// Makes a plane from the three points of a face in a map file. It is `None` if they are in line.
    pub fn through([first, pivot, last]: [Vec3; 3]) -> Option<Self> {
        let normal = (first - pivot).cross(last - pivot).unit()?;
        Some(Self { normal, distance: normal.dot(first) })
    }

    /// The six faces of a box.
    pub fn around(bounds: Bounds) -> [Self; 6] {
        std::array::from_fn(|side| {
            let axis = Vec3::AXES[side / 2];
            let (normal, corner) =
                if side % 2 == 0 { (-axis, bounds.min) } else { (axis, bounds.max) };
            Self { normal, distance: normal.dot(corner) }
        })
    }

    pub(crate) fn height_of(self, point: Vec3) -> f64 {
        self.normal.dot(point) - self.distance
    }

    fn faces_like(self, normal: Vec3) -> bool {
        self.normal.distance(normal) < 1e-5
    }

    /// The part of a convex polygon on the solid side.
    fn clip(self, polygon: Vec<Vec3>) -> Vec<Vec3> {
        const ON_PLANE: f64 = 1e-4;
        if polygon.iter().all(|point| self.height_of(*point) <= ON_PLANE) {
            return polygon;
        }
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (from, to) in edges(&polygon) {
            let (a, b) = (self.height_of(from), self.height_of(to));
            if a <= ON_PLANE {
                kept.push(from);
            }
            if a.min(b) < -ON_PLANE && a.max(b) > ON_PLANE {
                kept.push(from + (to - from) * (a / (a - b)));
            }
        }
        kept
    }

    /// A square on the plane, larger than any world.
    fn square(self) -> Vec<Vec3> {
        let aside = Vec3::AXES[if self.normal.z.abs() < 0.9 { 2 } else { 0 }];
        let u = self.normal.cross(aside).unit().unwrap_or_default() * (4.0 * WORLD_EXTENT);
        let (v, centre) = (self.normal.cross(u), self.normal * self.distance);
        vec![centre - u - v, centre + u - v, centre + u + v, centre - u + v]
    }
}

fn edges(polygon: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

fn faces(planes: &[Plane]) -> impl Iterator<Item = (Plane, Vec<Vec3>)> {
    planes.iter().enumerate().filter_map(|(index, plane)| {
        let others = planes.iter().enumerate().filter(|(other, _)| *other != index);
        let polygon = others.fold(plane.square(), |polygon, (_, other)| other.clip(polygon));
        (polygon.len() >= 3).then_some((*plane, polygon))
    })
}

/// Where to find a brush in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrushSource {
    /// Numbered within its entity, as editors do.
    Map {
        entity: u32,
        index: u32,
        line: u32,
    },
    Bsp {
        index: u32,
    },
}

impl fmt::Display for BrushSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Map { index, .. } | Self::Bsp { index }) = self;
        index.fmt(f)
    }
}

/// A convex solid or volume, bounded by planes.
#[derive(Clone, Debug, PartialEq)]
pub struct Brush {
    /// The faces, and the bevels that keep a swept box from hitting the air beside a slanted edge.
    pub planes: Vec<Plane>,
    pub bounds: Bounds,
    pub contents: Contents,
    pub source: BrushSource,
}

impl Brush {
    /// Far above the compilers' 128.
    pub(crate) const MAX_PLANES: usize = 4096;

    /// Makes a brush from the faces that a mapper drew. It is `None` if they enclose nothing, or are
    /// not closed.
    pub(crate) fn from_faces(
        drawn: &[Plane],
        contents: Contents,
        source: BrushSource,
    ) -> Option<Self> {
        let mut distinct: Vec<Plane> = Vec::with_capacity(drawn.len());
        for plane in drawn {
            match distinct.iter_mut().find(|kept| kept.faces_like(plane.normal)) {
                Some(kept) => kept.distance = kept.distance.min(plane.distance),
                None => distinct.push(*plane),
            }
        }
        let polygons: Vec<_> = faces(&distinct).map(|(_, polygon)| polygon).collect();
        let corners = polygons.concat();
        let bounds = Bounds::around(corners.iter().copied())?;
        if polygons.len() < 4 || !bounds.min.is_in_world() || !bounds.max.is_in_world() {
            return None;
        }
        let mut add_bevel = |bevel: Plane| {
            if distinct.len() < Self::MAX_PLANES
                && !distinct.iter().any(|plane| plane.faces_like(bevel.normal))
                && corners.iter().all(|corner| bevel.height_of(*corner) <= 0.1)
            {
                distinct.push(bevel);
            }
        };
        Plane::around(bounds).into_iter().for_each(&mut add_bevel);
        for (from, to) in polygons.iter().flat_map(|polygon| edges(polygon)) {
            let Some(along) = (to - from).unit().filter(|_| from.distance(to) >= 0.5) else {
                continue;
            };
            if along.to_array().iter().any(|part| part.abs() > 1.0 - 1e-9) {
                continue;
            }
            for across in Vec3::AXES.map(|axis| along.cross(axis)) {
                for normal in [across, -across].into_iter().filter_map(Vec3::unit) {
                    add_bevel(Plane { normal, distance: normal.dot(from) });
                }
            }
        }
        Self::from_sides(distinct, contents, source)
    }

    /// Makes a brush from planes that include the bevels. It is `None` if an axial one is missing.
    pub(crate) fn from_sides(
        planes: Vec<Plane>,
        contents: Contents,
        source: BrushSource,
    ) -> Option<Self> {
        let reach = |normal| Some(planes.iter().find(|plane| plane.faces_like(normal))?.distance);
        let [x, y, z] = Vec3::AXES;
        let bounds = Bounds {
            min: -Vec3::new(reach(-x)?, reach(-y)?, reach(-z)?),
            max: Vec3::new(reach(x)?, reach(y)?, reach(z)?),
        };
        let sound = bounds.min.is_in_world() && bounds.max.is_in_world();
        sound.then_some(Self { planes, bounds, contents, source })
    }

    /// The faces that can be seen from above.
    pub fn tops(&self) -> impl Iterator<Item = Vec<Vec3>> {
        faces(&self.planes).filter(|(plane, _)| plane.normal.z > 0.1).map(|(_, polygon)| polygon)
    }

    /// The outline where an upright plane at `y` cuts it. Empty if it does not.
    pub fn upright_section(&self, y: f64) -> Vec<Vec3> {
        let Bounds { min, max } = self.bounds;
        if !(min.y..=max.y).contains(&y) {
            return Vec::new();
        }
        let outline = [(min.x, min.z), (max.x, min.z), (max.x, max.z), (min.x, max.z)];
        let outline = outline.map(|(x, z)| Vec3::new(x, y, z)).to_vec();
        self.planes.iter().fold(outline, |polygon, plane| plane.clip(polygon))
    }

    /// The outline where the height `z` cuts it. Empty if it does not.
    pub fn section(&self, z: f64) -> Vec<Vec3> {
        let Bounds { min, max } = self.bounds;
        let outline = [(min.x, min.y), (max.x, min.y), (max.x, max.y), (min.x, max.y)];
        let outline = outline.map(|(x, y)| Vec3::new(x, y, z)).to_vec();
        self.planes.iter().fold(outline, |polygon, plane| plane.clip(polygon))
    }
}
