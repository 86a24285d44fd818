-- Monster classes for the levels in this folder. docs/quake2.md lists the fields.
return {
  monster_hound = {
    like = "monster_berserk",
    health = 60,
    box = { 16, -24, 8 },
    view_height = 4,
    walk = { 6, 8, 8, 6 },
    run = { 10, 18, 24, 24, 18, loop_from = 1 },
    melee = { 8, 8, { 0, "strike" }, 0 },
  },
}
