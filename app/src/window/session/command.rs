//! Everything that the user can ask for by name. Menus, buttons, keys and the palette all read this table.

use egui::{Key, KeyboardShortcut, Modifiers};
use lucide_icons::Icon;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    Run,
    View,
    Help,
}

impl Menu {
    pub const ALL: [(Self, &str); 5] = [
        (Self::File, "File"),
        (Self::Edit, "Edit"),
        (Self::Run, "Run"),
        (Self::View, "View"),
        (Self::Help, "Help"),
    ];
}

pub struct About {
    pub menu: Menu,
    pub label: &'static str,
    pub icon: Icon,
    pub shortcut: KeyboardShortcut,
}

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

macro_rules! commands {
    ($($command:ident: $menu:ident, $label:literal, $icon:ident, $modifiers:ident $key:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($command),* }

        impl Command {
            pub const ALL: &[Self] = &[$(Self::$command),*];

            pub fn about(self) -> About {
                match self {
                    $(Self::$command => About {
                        menu: Menu::$menu,
                        label: $label,
                        icon: Icon::$icon,
                        shortcut: KeyboardShortcut::new($modifiers, Key::$key),
                    },)*
                }
            }
        }
    };
}

commands! {
    Open: File, "Open…", File, CTRL O;
    OpenFolder: File, "Open a world folder…", FolderOpen, CTRL_SHIFT O;
    AttachWorld: File, "Attach a world folder…", FolderSymlink, CTRL_SHIFT A;
    Reopen: File, "Open again from disk", RefreshCw, CTRL R;
    Save: File, "Save", Save, CTRL S;
    SaveAs: File, "Save as…", SaveAll, CTRL_SHIFT S;
    Export: File, "Export to the game…", Gamepad2, CTRL E;
    ExportCreatures: File, "Export the creatures…", Table, CTRL_SHIFT E;
    ExportMap: File, "Export the map as a picture…", Image, CTRL_SHIFT M;
    LeaveRun: File, "Leave the experiment's run", CornerUpLeft, CTRL_SHIFT W;
    Close: File, "Close", X, CTRL W;
    Quit: File, "Quit", LogOut, CTRL Q;

    Undo: Edit, "Undo", Undo2, CTRL Z;
    Redo: Edit, "Redo", Redo2, CTRL_SHIFT Z;
    CopyEditAsLua: Edit, "Copy the last edit as Lua", Code, CTRL K;
    Bookmark: Edit, "Add or remove a bookmark here", BookmarkPlus, NONE B;
    NextBranch: Edit, "Go to the next branch", GitBranch, CTRL B;
    CompareBranches: Edit, "Compare with the parent branch", GitCompare, CTRL_SHIFT B;
    Find: Edit, "Find a creature", Search, CTRL F;
    SelectNext: Edit, "Select the next in the table", ArrowDown, NONE ArrowDown;
    SelectPrevious: Edit, "Select the previous in the table", ArrowUp, NONE ArrowUp;
    Deselect: Edit, "Select nobody, and sum up the world", Globe, NONE Backspace;
    PlacePlayer: Edit, "Place a player", UserRoundPlus, NONE P;
    WalkPlayer: Edit, "Walk the player", Footprints, NONE W;
    MakeNoise: Edit, "Make a noise", Volume2, NONE N;
    Notarget: Edit, "Switch the player's notarget", EyeOff, SHIFT N;
    Hurt: Edit, "Damage the selection", Swords, NONE X;

    PlayPause: Run, "Play or pause", Play, NONE Space;
    Stop: Run, "Stop running", Square, NONE Escape;
    StepAction: Run, "Step one action", ChevronRight, ALT ArrowRight;
    StepSelected: Run, "Step to the selection's next action", UserRoundCheck, SHIFT ArrowRight;
    StepTurn: Run, "Step one turn", StepForward, NONE ArrowRight;
    StepMany: Run, "Step many turns", FastForward, CTRL ArrowRight;
    ToEnd: Run, "Go to the furthest turn run", ChevronLast, NONE End;
    BackAction: Run, "Back one action", ChevronLeft, ALT ArrowLeft;
    BackSelected: Run, "Back to the selection's previous action", UserRoundMinus, SHIFT ArrowLeft;
    BackTurn: Run, "Back one turn", StepBack, NONE ArrowLeft;
    ToStart: Run, "Back to the start", ChevronFirst, NONE Home;
    RunToBreakpoint: Run, "Run to the next breakpoint", CircleArrowRight, NONE F8;
    BackToBreakpoint: Run, "Back to the last breakpoint", CircleArrowLeft, SHIFT F8;
    NextBookmark: Run, "Go to the next bookmark", BookmarkCheck, NONE Period;
    PreviousBookmark: Run, "Go to the previous bookmark", BookmarkMinus, NONE Comma;
    Faster: Run, "Play faster", Rabbit, NONE CloseBracket;
    Slower: Run, "Play slower", Turtle, NONE OpenBracket;
    Examine: Run, "Examine from here with the doctor", Stethoscope, CTRL D;
    NextFinding: Run, "Next finding", ListEnd, NONE F4;
    PreviousFinding: Run, "Previous finding", ListStart, SHIFT F4;
    ApplyFix: Run, "Apply the finding's fix", Wrench, CTRL Period;
    Console: Run, "Lua console", SquareTerminal, CTRL L;
    Sweep: Run, "Sweep many seeds", Dices, CTRL_SHIFT D;
    RunExperiment: Run, "Run the experiment", FlaskConical, NONE F5;
    CancelExperiment: Run, "Cancel the experiment", FlaskConicalOff, SHIFT F5;

    Follow: View, "Follow the selection", Crosshair, NONE F;
    FitMap: View, "Show the whole map", Maximize, NONE Num0;
    ZoomIn: View, "Zoom in", ZoomIn, NONE Equals;
    ZoomOut: View, "Zoom out", ZoomOut, NONE Minus;
    NextMap: View, "Next location", ChevronsDown, NONE PageDown;
    PreviousMap: View, "Previous location", ChevronsUp, NONE PageUp;
    SliceUp: View, "Raise the height slice", ArrowUpToLine, SHIFT PageUp;
    SliceDown: View, "Lower the height slice", ArrowDownToLine, SHIFT PageDown;
    NextTab: View, "Next tab of the inspector", PanelRight, NONE I;
    PreviousTab: View, "Previous tab of the inspector", PanelRightOpen, SHIFT I;
    Experiments: View, "Experiments, or back to the map", ChartColumn, NONE E;
    WidenExperiments: View, "Experiments over the other panels", Expand, SHIFT E;
    ToggleTheme: View, "Dark or light theme", SunMoon, CTRL_SHIFT L;
    ResetLayout: View, "Reset the layout", LayoutDashboard, CTRL_SHIFT R;

    Palette: Help, "Command palette", Command, CTRL P;
    Shortcuts: Help, "Keyboard shortcuts", Keyboard, NONE F1;
    NotSimulated: Help, "What is not simulated", Info, NONE F2;
}

impl Command {
    pub const AVANOR_ONLY: &[Self] =
        &[Self::AttachWorld, Self::Export, Self::Console, Self::CopyEditAsLua];
    pub const QUAKE_ONLY: &[Self] = &[
        Self::PlacePlayer,
        Self::WalkPlayer,
        Self::MakeNoise,
        Self::Notarget,
        Self::Hurt,
        Self::SliceUp,
        Self::SliceDown,
    ];

    /// Whether the Experiments tab carries it out.
    pub fn is_for_experiments(self) -> bool {
        matches!(self, Self::RunExperiment | Self::CancelExperiment | Self::Sweep)
    }

    /// Those of a menu, less the `hidden`.
    pub fn in_menu(menu: Menu, hidden: &[Self]) -> impl Iterator<Item = Self> {
        Self::ALL
            .iter()
            .copied()
            .filter(move |command| command.about().menu == menu && !hidden.contains(command))
    }

    /// The commands whose keys were pressed this frame. Plain keys are left to a text field that has them.
    pub fn pressed(ctx: &egui::Context, is_offered: impl Fn(Self) -> bool) -> Vec<Self> {
        let typing = ctx.egui_wants_keyboard_input();
        let mut commands: Vec<_> =
            Self::ALL.iter().copied().filter(|&command| is_offered(command)).collect();
        commands.retain(|command| {
            !typing
                || matches!(command.about().menu, Menu::File | Menu::Help)
                || command.is_for_experiments()
        });
        // A shortcut also matches when extra modifiers are held, so the longest go first.
        commands.sort_by_key(|command| {
            let Modifiers { shift, alt, command, .. } = command.about().shortcut.modifiers;
            std::cmp::Reverse(u8::from(shift) + u8::from(alt) + u8::from(command))
        });
        commands.retain(|command| {
            ctx.input_mut(|input| input.consume_shortcut(&command.about().shortcut))
        });
        commands
    }

    pub fn keys(self, ctx: &egui::Context) -> String {
        let shortcut = self.about().shortcut;
        let spelt = ctx.format_shortcut(&shortcut);
        let key = shortcut.logical_key;
        match spelt.strip_suffix(key.name()) {
            Some(modifiers) => format!(
                "{modifiers}{}",
                match key {
                    egui::Key::ArrowLeft => "←",
                    egui::Key::ArrowRight => "→",
                    egui::Key::ArrowUp => "↑",
                    egui::Key::ArrowDown => "↓",
                    key => key.symbol_or_name(),
                }
            ),
            None => spelt,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_key() {
        for (index, first) in Command::ALL.iter().enumerate() {
            for second in &Command::ALL[..index] {
                assert_ne!(
                    first.about().shortcut,
                    second.about().shortcut,
                    "{first:?} and {second:?}"
                );
            }
        }
    }
}
