return {
  name = "The pilgrim gets her locket back",
  hero = { race = "dwarf", profession = "warrior", level = 3, gold = 50 },
  { talk = "pilgrim" },
  { expect = "QuestStatus(QUEST_LOCKET) == XQuest.KNOWN" },
  { talk = "surveyor", answers = { "y" } },
  { expect = "hero.gold == 30" },
  { save_and_load = true },
  { give = "locket", to = "pilgrim" },
  { expect = "QuestStatus(QUEST_LOCKET) == XQuest.CLOSED and hero.gold == 90" },
}
