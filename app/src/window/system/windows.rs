//! Keeping console windows off the screen on Windows.
//!
//! The program is built as a console program, so that a shell waits for its commands and gets their
//! exit status. Windows therefore opens a console for it when it is started from the desktop.

use std::{
    io::{self, IsTerminal as _},
    os::windows::process::CommandExt as _,
    process::Command,
    ptr,
};

use windows_sys::Win32::System::{
    Console::{
        FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
        SetStdHandle,
    },
    Threading::CREATE_NO_WINDOW,
};

/// Closes the console if it was opened for this process alone, and returns whether it was. A shell's
/// console is kept, so that messages and Ctrl-C still work there.
#[expect(unsafe_code, reason = "the standard library cannot close a console")]
pub(crate) fn close_own_console() -> bool {
    let mut processes = [0; 2];
    // SAFETY: The list has room for as many ids as the call is told.
    if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } != 1 {
        return false;
    }
    let streams = [
        (STD_INPUT_HANDLE, io::stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, io::stdout().is_terminal()),
        (STD_ERROR_HANDLE, io::stderr().is_terminal()),
    ];
    // The console's handles are cleared first, as their numbers may be given to files afterwards.
    for (stream, _) in streams.into_iter().filter(|(_, is_console)| *is_console) {
        // SAFETY: A null handle is allowed, and the standard library then drops what is written.
        unsafe { SetStdHandle(stream, ptr::null_mut()) };
    }
    // SAFETY: No handle of the console is in use any more.
    unsafe { FreeConsole() != 0 }
}

/// Keeps a batch file from opening a console of its own.
pub(super) fn without_console(command: &mut Command) {
    command.creation_flags(CREATE_NO_WINDOW);
}
