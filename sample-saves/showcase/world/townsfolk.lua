local AI = XStandardAI

Monster.new("person")
	:View("person", 'p', xColor.xLIGHTGRAY, PersonType.HE, CreatureTemplate.UNIQUE, "human")
	:Basic("1d8+96", 1000, CreatureSize.NORMAL, 1300)
	:Body("head body cloak hand hand boots", 0)
	:AI(AI.RANDOM_MOVE + AI.PEACEFUL + AI.COWARD)
	:Stats("St 1d4+7 Dx 1d4+7 To 1d4+6 Le 2d4 Wi 2d4 Ma 1d4 Pe 1d4+7 Ch 3d4")
	:Combat("1d2", "1d3")
	:Main("1d2", 0, "2d4+9", "1d3")
	:Equip(ItemKind.BODY, "clothes", 100)
	:Register()

local function Trade(id, glyph, colour)
	return Monster.new(id, "person"):View(id, glyph, colour, PersonType.SHE, CreatureTemplate.UNIQUE, "human")
end

Trade("villager", 'p', xColor.xLIGHTMAGENTA):Register()
Trade("farmer", 'p', xColor.xLIGHTGREEN):Register()
Trade("reeve", 'p', xColor.xYELLOW):Register()

-- She arrives ill, and the healer in the temple tends anyone beside her who is badly hurt.
Trade("pilgrim", 'p', xColor.xBROWN):AI(AI.PEACEFUL):Stats("To 0d0+20"):Main(1, 0, 90, 0):Register()

Trade("sexton", 'p', xColor.xLIGHTGRAY)
	:AI(AI.RANDOM_MOVE + AI.FIND_WAY)
	:Main("2d3", 3, "2d4+40", 0)
	:Equip(ItemKind.WEAPON, "mace", 100)
	:Register()

-- EXPLORER_MOVE is a flag that the game never reads, so she never leaves her table.
Trade("surveyor", 'p', xColor.xCYAN):AI(AI.EXPLORER_MOVE + AI.PEACEFUL):Register()

Trade("healer", 'H', xColor.xWHITE)
	:Stats("Wi 1d4+16 Ma 1d4+18")
	:Main("2d3", 1, "2d4+20", "2d6+30")
	:LearnSkill(XSkill.CONCENTRATION, 12)
	:LearnSpell("cure_serious_wounds")
	:Register()

-- This :AI() replaces the person's flags, so a guard is neither PEACEFUL nor a COWARD.
Monster.new("guard", "person")
	:View("guard", 'G', xColor.xLIGHTBLUE, PersonType.HE, CreatureTemplate.UNIQUE, "human")
	:AI(AI.RANDOM_MOVE + AI.ALLOW_WEAR_ITEM)
	:Stats("St 1d4+15 Dx 1d4+12 To 1d4+14 Pe 1d6+10")
	:Combat("1d4+5", "1d4")
	:Main("1d4+2", 2, "2d6+28", 0)
	:LearnSkill(XSkill.HEALING, 6)
	:Equip(ItemKind.WEAPON, "long_sword", 100)
	:Equip(ItemKind.BODY, "chain_mail", 100)
	:Equip(ItemKind.HAT, "helmet", 60)
	:Equip(ItemKind.SHIELD, "small_shield", 60)
	:Register()

local function Rank(id, name, colour)
	return Monster.new(id, "guard"):View(name, 'G', colour, PersonType.SHE, CreatureTemplate.UNIQUE, "human")
end

Rank("gate_guard", "gate guard", xColor.xLIGHTBLUE):Register()
Rank("bank_guard", "bank guard", xColor.xLIGHTBLUE):Register()
Rank("patrol", "patrol", xColor.xLIGHTCYAN):Register()
Rank("lookout", "lookout", xColor.xLIGHTBLUE):AI(AI.ALLOW_WEAR_ITEM):Register()

Rank("toll_keeper", "toll keeper", xColor.xLIGHTBLUE)
	:AI(AI.RANDOM_MOVE + AI.ALLOW_WEAR_ITEM + AI.ALLOW_PICK_UP)
	:Register()
