//! Everything that the user can ask for by name. Menus, buttons, keys and the palette all read this table.

use egui::{Key, KeyboardShortcut, Modifiers};
use lucide_icons::Icon;

/// One of the menus in the top bar. Its name is its title.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
pub enum Menu {
    File,
    Edit,
    Run,
    Play,
    Script,
    View,
    Help,
}

/// How a command is shown and asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct About {
    pub label: &'static str,
    pub icon: Icon,
    pub shortcut: KeyboardShortcut,
}

impl About {
    pub(crate) const NONE: Modifiers = Modifiers::NONE;
    pub(crate) const SHIFT: Modifiers = Modifiers::SHIFT;
    pub(crate) const ALT: Modifiers = Modifiers::ALT;
    pub(crate) const CTRL: Modifiers = Modifiers::COMMAND;
    pub(crate) const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
}

/// A command that a game supplies.
#[derive(Debug)]
pub(crate) struct OwnCommand {
    /// The command that it follows in the menus.
    pub after: Command,
    pub about: About,
}

impl PartialEq for OwnCommand {
    fn eq(&self, other: &Self) -> bool {
        self.about.label == other.about.label
    }
}

impl Eq for OwnCommand {}

macro_rules! commands {
    ($($command:ident: $menu:ident, $label:literal, $icon:ident, $modifiers:ident $key:ident;)*) => {
        /// Something that the user can ask for by name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Command {
            $($command,)*
            Own(&'static OwnCommand),
        }

        impl Command {
            /// Those that every game has.
            const COMMON: &[Self] = &[$(Self::$command),*];

            pub(crate) fn menu(self) -> Menu {
                match self {
                    $(Self::$command => Menu::$menu,)*
                    Self::Own(own) => own.after.menu(),
                }
            }

            pub(crate) fn about(self) -> About {
                match self {
                    $(Self::$command => About {
                        label: $label,
                        icon: Icon::$icon,
                        shortcut: KeyboardShortcut::new(About::$modifiers, Key::$key),
                    },)*
                    Self::Own(own) => own.about,
                }
            }
        }
    };
}

/// Declares a constant for each of a game's own commands, and `ALL` for the list of them. It needs
/// [`About`], [`Command`] and [`OwnCommand`] in scope.
macro_rules! own_commands {
    ($($name:ident after $after:ident: $label:literal, $icon:ident, $modifiers:ident $key:ident;)*) => {
        $(pub(super) const $name: Command = Command::Own(&OwnCommand {
            after: Command::$after,
            about: About {
                label: $label,
                icon: lucide_icons::Icon::$icon,
                shortcut: egui::KeyboardShortcut::new(About::$modifiers, egui::Key::$key),
            },
        });)*

        pub(super) const ALL: &[Command] = &[$($name),*];
    };
}
pub(crate) use own_commands;

commands! {
    Open: File, "Open…", File, CTRL O;
    OpenFolder: File, "Open a world folder…", FolderOpen, CTRL_SHIFT O;
    Reopen: File, "Open again from disk", RefreshCw, CTRL R;
    Save: File, "Save", Save, CTRL S;
    SaveAs: File, "Save as…", SaveAll, CTRL_SHIFT S;
    ExportCreatures: File, "Export the creatures…", Table, CTRL_SHIFT E;
    ExportMap: File, "Export the map as a picture…", Image, CTRL_SHIFT M;
    LeaveRun: File, "Leave the opened run", CornerUpLeft, CTRL_SHIFT W;
    Close: File, "Close", X, CTRL W;
    Quit: File, "Quit", LogOut, CTRL Q;

    Undo: Edit, "Undo", Undo2, CTRL Z;
    Redo: Edit, "Redo", Redo2, CTRL_SHIFT Z;
    Bookmark: Edit, "Add or remove a bookmark here", BookmarkPlus, NONE B;
    NextBranch: Edit, "Go to the next branch", GitBranch, CTRL B;
    CompareBranches: Edit, "Compare with the parent branch", GitCompare, CTRL_SHIFT B;
    Find: Edit, "Find a creature", Search, CTRL F;
    SelectNext: Edit, "Select the next in the table", ArrowDown, NONE ArrowDown;
    SelectPrevious: Edit, "Select the previous in the table", ArrowUp, NONE ArrowUp;
    Deselect: Edit, "Select nobody, and sum up the world", Globe, NONE Backspace;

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
    Sweep: Run, "Sweep many seeds", Dices, CTRL_SHIFT D;
    RunExperiment: Run, "Run the experiment", FlaskConical, NONE F5;
    CancelExperiment: Run, "Cancel the experiment", FlaskConicalOff, SHIFT F5;

    Scenario: Play, "Show the scenario", ListChecks, SHIFT S;
    PlayScenario: Play, "Play the scenario from the start", RotateCcw, NONE F6;
    TestScenario: Play, "Test the scenario under many seeds", CheckCheck, SHIFT F6;
    SaveScenario: Play, "Save the scenario…", FileCode, CTRL F6;

    ShowScript: Script, "Show the selection's latest call", FileCode, NONE S;
    ShowSpawn: Script, "Go to the line that made the selection", Baby, CTRL_SHIFT G;
    LineOver: Script, "Next line", RedoDot, NONE F10;
    LineInto: Script, "Next line, into calls", ArrowDownToDot, NONE F11;
    LineOut: Script, "Out of this function", ArrowUpFromDot, SHIFT F11;
    LineBack: Script, "Previous line", UndoDot, SHIFT F10;
    LineBackInto: Script, "Previous line, into calls", CornerLeftDown, CTRL F11;
    EarlierCall: Script, "Earlier call", ChevronLeft, SHIFT F7;
    LaterCall: Script, "Later call", ChevronRight, NONE F7;
    ToggleLineBreakpoint: Script, "Add or remove a breakpoint on this line", CircleDot, NONE F9;
    ShowState: Script, "Show the quests and variables", Variable, NONE V;

    Follow: View, "Follow the selection", Crosshair, NONE F;
    FitMap: View, "Show the whole map", Maximize, NONE Num0;
    ZoomIn: View, "Zoom in", ZoomIn, NONE Equals;
    ZoomOut: View, "Zoom out", ZoomOut, NONE Minus;
    NextMap: View, "Next location", ChevronsDown, NONE PageDown;
    PreviousMap: View, "Previous location", ChevronsUp, NONE PageUp;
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
    /// Whether the Experiments tab carries it out.
    pub(crate) fn is_for_experiments(self) -> bool {
        matches!(self, Self::RunExperiment | Self::CancelExperiment | Self::Sweep)
    }

    /// Those that every game has and a game's `own`, in the order of the menus.
    pub(crate) fn all(own: &[Self]) -> Vec<Self> {
        let with_followers = |&common: &Self| {
            let follows =
                move |command: &Self| matches!(command, Self::Own(own) if own.after == common);
            std::iter::once(common).chain(own.iter().copied().filter(follows))
        };
        Self::COMMON.iter().flat_map(with_followers).collect()
    }

    /// Those of `commands` whose keys were pressed this frame. Plain keys are left to a text field
    /// that has them.
    pub(crate) fn pressed(ctx: &egui::Context, mut commands: Vec<Self>) -> Vec<Self> {
        let typing = ctx.egui_wants_keyboard_input();
        commands.retain(|command| {
            !typing
                || matches!(command.menu(), Menu::File | Menu::Help)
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

    pub(crate) fn keys(self, ctx: &egui::Context) -> String {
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
