local AI = XStandardAI

Monster.new("beast")
	:View("beast", 'q', xColor.xBROWN, PersonType.IT, CreatureTemplate.UNIQUE, "other")
	:Basic("1d20+95", 1000, CreatureSize.SMALL, 500)
	:Body("", 0)
	:Stats("St 1d4+4 Dx 1d4+6 To 1d4+4 Le 1d2 Wi 1d2 Ma 1d2 Pe 1d6+8 Ch 1d2")
	:Combat("1d3", "1d3")
	:Main("1d3", 0, "2d3+5", 0)
	:Register()

local function Beast(id, glyph, colour, class, flags)
	return Monster.new(id, "beast"):View(id, glyph, colour, PersonType.IT, CreatureTemplate.LOW, class):AI(flags)
end

Beast("sheep", 'q', xColor.xWHITE, "other", AI.RANDOM_MOVE + AI.ALLOW_PACK + AI.PEACEFUL + AI.COWARD):Register()
Beast("hound", 'd', xColor.xBROWN, "canine", AI.RANDOM_MOVE):Main("2d3", 2, "2d4+24", 0):Register()
Beast("wolf", 'w', xColor.xLIGHTGRAY, "canine", AI.RANDOM_MOVE + AI.ALLOW_PACK + AI.COWARD):Combat("1d4+2", "2d3"):Register()
Beast("adder", 's', xColor.xLIGHTGREEN, "reptile", 0):Melee("poison", 40):Register()

-- Both use stairs, but the town is closed to wanderers and only the bat has ALLOW_MOVE_OUT.
Beast("rat", 'r', xColor.xBROWN, "rat", AI.INSECT):Register()
Beast("bat", 'b', xColor.xMAGENTA, "other", AI.FREE_MOVE + AI.RANDOM_MOVE):Register()

Beast("wight", 'W', xColor.xLIGHTCYAN, "undead", AI.RANDOM_MOVE):Main("2d3", 2, "2d6+20", 0):Register()

Monster.new("raider")
	:View("raider", 'o', xColor.xLIGHTRED, PersonType.HE, CreatureTemplate.AVG, "orc")
	:Basic("1d10+92", 1000, CreatureSize.NORMAL, 1500)
	:Body("head body hand hand boots", 10)
	:AI(AI.RANDOM_MOVE + AI.ALLOW_PICK_UP + AI.ALLOW_WEAR_ITEM + AI.COWARD)
	:Stats("St 1d6+16 Dx 1d4+8 To 1d4+9 Le 1d4 Wi 1d4 Ma 1d2 Pe 1d4+8 Ch 1d2")
	:Combat("1d3", "1d3")
	:Main("1d3", 1, "2d5+16", 0)
	:Equip(ItemKind.WEAPON, "club", 100)
	:EquipCount(ItemKind.POTION, 1, 30)
	:Register()

Monster.new("raider_chief", "raider")
	:View("raider chief", 'O', xColor.xLIGHTRED, PersonType.HE, CreatureTemplate.HI, "orc")
	:Stats("St 1d6+20 To 1d4+16")
	:Main("1d3", 2, "2d6+24", 0)
	:Register()
