//! Quake 2 in the window: a plan of the level, cut at one height.

mod actors;
mod attempts;
mod card;
mod commands;
mod controls;
mod diagram;
mod ground;
mod inspector;
mod links;
mod look;
mod overlays;
mod plots;
mod presenter;
mod projection;
mod settings;
mod side_view;
mod slice;
mod storeys;
