//! Small worlds in today's dialect, watched for their faults.

pub(super) use watchpost_core::{
    explanation::Log,
    findings::Severity,
    simulation::{Simulation, Turn},
};
use watchpost_core::{findings::Finding, simulation::Step};

use super::FaultWatch;
use crate::{AvanorSimulation, Edit, lua::Sources};

const TURNS: Turn = Turn(300);
const KIT: &str = r"
    AI = XStandardAI
    DefineTile('EARTH', 'earth', '.', 7, Movability.NORMAL, Visibility.NORMAL)
    DefineTile('FLAGS', 'flagstones', ',', 7, Movability.NORMAL, Visibility.NORMAL)
    DefineTile('ROCK', 'rock', '#', 7, Movability.WALL, Visibility.WALL)
    SetDefaultTranslations{ ['.'] = XTileType.EARTH, [','] = XTileType.FLAGS, ['#'] = XTileType.ROCK, ['+'] = Door }
    SetFloorPriority{ XTileType.EARTH, XTileType.FLAGS }
    CreatureClass.new('human'):Enemy():Folk():Register()
    CreatureClass.new('demon'):Register()
    local function Being(id, flags, damage, hp)
        Monster.new(id):View(id, id, 7, PersonType.IT, 1, 'human'):Basic(100, 1000, 3, 900):Body('hand hand', 0)
            :AI(AI.RANDOM_MOVE + flags):Stats('St 0d0+4 Dx 0d0+8 To 0d0+4 Pe 0d0+12'):Combat(3, damage):Main(2, 0, hp, 0):Register()
    end
    Being('brute', 0, 5, 200)
    Being('tramp', 0, 1, 6)
    Being('monk', AI.PEACEFUL + AI.FIND_WAY, 1, 6)
    function Draw(id, ...)
        local rows = { ... }
        CreateLocation(id, id, id, XLocation.PATTERN, { fill = XTileType.ROCK, width = #rows[1], height = #rows })
        SetPattern(#rows[1], #rows, table.concat(rows))
        DrawPattern(0, 0)
    end
    function Hall(id, width)
        local wall, floor = ('#'):rep(width), '#' .. ('.'):rep(width - 2) .. '#'
        Draw(id, wall, floor, floor, wall)
    end
    dofile('./world/case.lua')";

pub(super) fn build(code: &str) -> AvanorSimulation {
    AvanorSimulation::build(&Sources::from_texts(&[("init.lua", KIT), ("case.lua", code)]), None, 1)
        .unwrap()
}

fn findings(code: &str) -> Vec<Finding<Edit>> {
    let start = build(code);
    let (mut run, mut watch) = (start.fork(), FaultWatch::new(&start));
    while run.turn() < TURNS {
        if let Step::Acted(action) = run.advance(&mut Log::default(), |action| *action) {
            watch.see_action(run.world(), &action);
        }
    }
    watch.findings(&start, &run)
}

#[track_caller]
pub(super) fn assert_outline(code: &str, expected: &[(Severity, &str)]) -> Vec<Finding<Edit>> {
    let findings = findings(code);
    let outline: Vec<_> =
        findings.iter().map(|finding| (finding.severity, finding.cause.key)).collect();
    let messages: Vec<_> = findings.iter().map(|finding| finding.message.to_string()).collect();
    assert_eq!(outline, expected, "{code}\n{messages:#?}");
    findings
}

/// The one finding that `code` has.
#[track_caller]
pub(super) fn only(code: &str, severity: Severity, cause: &str) -> Finding<Edit> {
    assert_outline(code, &[(severity, cause)]).remove(0)
}

#[track_caller]
pub(super) fn assert_quiet(code: &str) {
    assert_outline(code, &[]);
}
