use crate::doctor::lints::test_support::{of_script, of_todays_script};

/// Each slip is in a hook that never runs, beside the healthy twin that one replacement makes of it.
fn check(lint: fn(&str) -> Vec<String>, cases: &[(&str, &str, &str)]) -> String {
    let report = |&(code, wrong, right): &(&str, &str, &str)| {
        assert!(code.contains(wrong), "{code}");
        assert_eq!(lint(&code.replace(wrong, right)), [""; 0], "the twin of {code}");
        let found = lint(code);
        assert_eq!(found.len(), 1, "{code}: {found:?}");
        found.concat() + "\n"
    };
    cases.iter().map(report).collect()
}

#[test]
fn each_slip_is_named_with_its_line_and_its_twin_is_quiet() {
    let cases = [
        ("function Later() return 'a ' .. insult end", "insult", "'fool'"),
        ("Price = 3 function Later() AddMessage(Prise) end", "Prise", "Price"),
        ("function Later() return XStandardAI.NOSWAP end", "NOSWAP", "NO_SWAP"),
        (
            "Mind = {} function Mind.onWasAtacked() end function Later(it) SetCreatureAI(it, 'Mind') end",
            "Atacked",
            "Attacked",
        ),
        (
            "Mind = { onSee = function() end } function Later(it) SetCreatureAI(it, 'Mind') end",
            "onSee",
            "onDie",
        ),
        (
            "function Later() QuestState:SetFlag('toll_paid', 1) return QuestState:GetFlag('tol_paid') end",
            "tol_",
            "toll_",
        ),
        (
            "function Later(n) QuestState:SetFlag('key' .. n, 1) return QuestState:GetFlag('door1') end",
            "door1",
            "key1",
        ),
        (
            "function Later(x, y) EventPlace(x - 1, y, x + 8, y + 6, 'Later') end",
            "x + 8, y + 6",
            "8, 6",
        ),
        ("Beast('rat'):Register() Creature('rat', 4, 1, 6, 2)", "6, 2", "2, 1"),
        (
            "function Later() return FindCreature('A', 'raiders') end CreateTimerEvent('Later', 900000)",
            "'raiders'",
            "Group or ''",
        ),
        (
            "Q_A, Q_B = 1, 2 Quest(Q_A, 0, '', '', '') function Later() return QuestStatus(Q_B) end",
            "Status(Q_B",
            "Status(Q_A",
        ),
        ("SetPattern(1, 1, '.') --", "--", "DrawPattern(1, 1)"),
        (
            "Beast('troll'):LearnSkill(SKT_HEALING, 3):LearnSkill(SKT_DODGE, 2):Register()",
            "SKT_",
            "XSkill.",
        ),
    ];
    insta::assert_snapshot!(check(of_script, &cases));
}

#[test]
fn so_is_each_of_todays_dialect() {
    let cases = [
        (
            "Beast('troll'):LearnSpell('healing'):Register()",
            "Spell('healing'",
            "Skill(XSkill.HEALING, 1",
        ),
        ("function Later(it) MakeEffect('fire_blot', it) end", "blot", "bolt"),
        (
            "Quest('lost_cat', 0, '', '', '') function Later() QuestModify('lost_kat', 1) end",
            "kat",
            "cat",
        ),
        ("function OnCreatureDies() end", "Dies", "Die"),
        ("function Later(event) return event == LuaEvent.CHATT end", "CHATT", "CHAT"),
    ];
    insta::assert_snapshot!(check(of_todays_script, &cases));
}
