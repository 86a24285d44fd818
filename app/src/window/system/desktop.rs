//! What this desktop can do.

use std::env;

/// Whether the system has a file dialog to show. This may block for a moment.
#[cfg(any(windows, target_os = "macos"))]
pub(crate) fn has_file_dialog() -> bool {
    true
}

/// Whether the system has a file dialog to show, which here is the desktop portal's. This may block
/// for a moment.
#[cfg(not(any(windows, target_os = "macos")))]
pub(crate) fn has_file_dialog() -> bool {
    use zbus::blocking::{Connection, Proxy};

    let version = || -> zbus::Result<u32> {
        let (name, path) = ("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop");
        Proxy::new(&Connection::session()?, name, path, "org.freedesktop.portal.FileChooser")?
            .get_property("version")
    };
    version().is_ok()
}

/// The windowing library hears of no dropped files on Wayland, which it uses whenever these are set.
pub(crate) fn takes_dropped_files() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || !["WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}
