//! Reads from the call log which lines gave a creature its orders, so that no run has to keep them.

use std::collections::{BTreeMap, HashMap};

use watchpost_core::{
    explanation::{Phrase, Span},
    lua::{Call, Callee, Request, Value},
    name::{Name, Origin},
    say,
    simulation::ActorId,
};

use crate::{
    AvanorSimulation,
    lua::{call_log::Entry, handles},
    sim::ItemId,
};

/// Visits each request that the scripts have made, with the call that it was made in.
pub(super) fn for_each_request(run: &AvanorSimulation, mut visit: impl FnMut(&Call, &Request)) {
    for_each_numbered_request(run, |_, call, request| visit(call, request));
}

/// The same, with where that call is in the log.
fn for_each_numbered_request(
    run: &AvanorSimulation,
    mut visit: impl FnMut(usize, &Call, &Request),
) {
    let Some((_, call_log)) = run.scripts() else { return };
    let mut open_calls = Vec::new();
    for (position, entry) in call_log.entries().enumerate() {
        match (&**entry, open_calls.last()) {
            (Entry::Call(call), _) => open_calls.push((position, call)),
            (Entry::Return(_), _) => drop(open_calls.pop()),
            (Entry::Request(request), Some(&(start, call))) => visit(start, call, request),
            _ => {}
        }
    }
}

pub(super) fn creature_in(args: &[Value], index: usize) -> Option<ActorId> {
    match args.get(index)? {
        Value::Handle(handle) if [handles::CREATURE, handles::MIND].contains(&handle.kind) => {
            Some(ActorId(handle.id))
        }
        _ => None,
    }
}

pub(super) fn lines_in(text: &Phrase) -> impl Iterator<Item = &Origin> {
    text.spans()
        .iter()
        .filter_map(|span| if let Span::Origin(line) = span { Some(line) } else { None })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Order {
    HateClasses,
    Hate(ActorId),
    TakeAi,
    ChangeCompanion,
    TakePost,
    Suffer,
}

/// One call that a script made.
pub(super) struct OrderLine {
    function: Name,
    pub origin: Origin,
    /// The hook that the game had called.
    pub hook: Option<Name>,
    /// Orders that were given in one call to the scripts have the same number, and later ones a higher.
    pub call: usize,
}

impl OrderLine {
    /// `SetEnemy() at world/init.lua:3`.
    pub(super) fn describe(&self) -> Phrase {
        say![self.function.trim_start_matches(':'), "() at ", self.origin.clone()]
    }
}

pub(super) struct OrderLines {
    /// The latest of each kind of order, for each creature.
    lines: HashMap<(ActorId, Order), OrderLine>,
    /// The line that registered each template. A helper may have begun it on another.
    registered: HashMap<Name, Origin>,
    /// The items that scripts gave to creatures, and did not destroy.
    pub gifts: BTreeMap<ItemId, Origin>,
}

impl OrderLines {
    pub(super) fn of(run: &AvanorSimulation) -> Self {
        let (mut lines, mut registered, mut gifts, mut begun) =
            (HashMap::new(), HashMap::new(), BTreeMap::new(), Vec::new());
        for_each_numbered_request(run, |number, call, request| {
            if let (Some(key), Some(origin)) = (order_in(request), &request.origin) {
                let hook =
                    if let Callee::Global(name) = &call.callee { Some(name.clone()) } else { None };
                lines.insert(
                    key,
                    OrderLine {
                        function: request.function.clone(),
                        origin: origin.clone(),
                        hook,
                        call: number,
                    },
                );
            }
            let first = request.args.first();
            let item = match first {
                Some(Value::Handle(handle)) if handle.kind == handles::ITEM => {
                    Some(ItemId(handle.id))
                }
                _ => None,
            };
            match request.function.as_str() {
                "Monster.new" => begun.extend(first.and_then(Value::text)),
                ":Register" => registered.extend(begun.pop().zip(request.origin.clone())),
                "GiveObjectToCreature" => gifts.extend(item.zip(request.origin.clone())),
                "DestroyObject" => _ = item.and_then(|item| gifts.remove(&item)),
                _ => {}
            }
        });
        Self { lines, registered, gifts }
    }

    pub(super) fn of_template(&self, template: &Name) -> Option<Origin> {
        self.registered.get(template).cloned()
    }

    pub(super) fn get(&self, creature: ActorId, order: Order) -> Option<&OrderLine> {
        self.lines.get(&(creature, order))
    }
}

fn order_in(request: &Request) -> Option<(ActorId, Order)> {
    let creature = |index| creature_in(&request.args, index);
    Some(match request.function.as_str() {
        "SetEnemy" => (creature(0)?, Order::HateClasses),
        "SetItEnemyFor" => (creature(1)?, Order::Hate(creature(0)?)),
        ":AddPersonalEnemy" | ":SetGroupEnemy" | ":ReactToAttacker" => {
            (creature(0)?, Order::Hate(creature(1)?))
        }
        "SetCreatureAI" => (creature(0)?, Order::TakeAi),
        "SetCompanion" => (creature(1)?, Order::ChangeCompanion),
        ":SetCompanion" => (creature(0)?, Order::ChangeCompanion),
        ":SetGuardArea" => (creature(0)?, Order::TakePost),
        "InflictDamage" | "AddModifier" => (creature(0)?, Order::Suffer),
        _ => return None,
    })
}
