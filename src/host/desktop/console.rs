//! Windows gives a program a console or none when it starts it, whatever the program then turns out to be wanted for.
//! On other desktops these do nothing.

#[cfg(windows)]
#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn AttachConsole(process: u32) -> i32;
    safe fn FreeConsole() -> i32;
    fn GetConsoleProcessList(processes: *mut u32, room: u32) -> u32;
}

/// Closes a console that was made for this program alone, as it is by a double click.
pub fn leave_own() {
    // SAFETY: the list has room for the one entry that is allowed.
    #[cfg(windows)]
    if unsafe { GetConsoleProcessList(&mut 0, 1) } == 1 {
        FreeConsole();
    }
}

/// Lets an exported game, which starts with no console, print to the one that it was started from.
pub fn join_parents() {
    #[cfg(windows)]
    {
        const PARENT: u32 = u32::MAX;
        AttachConsole(PARENT);
    }
}
