-- One wooded plain, SCALE strips of 200×100 cells, each with 200 guards and 200 wanderers.
-- The trees are too sparse to shut anyone in, so that every strip is the same amount of work.

function LoadScripts()
	DefineTile("GRASS", "grass", '.', xColor.xGREEN, Movability.NORMAL, Visibility.NORMAL)
	DefineTile("TREE", "tree", '&', xColor.xGREEN, Movability.WALL, Visibility.WALL)
	Monster.new("walker")
		:View("walker", 'w', xColor.xWHITE, PersonType.IT, CreatureTemplate.UNIQUE, "human")
		:Basic("1d20+90", 1000, CreatureSize.NORMAL, 1000)
		:AI(XStandardAI.RANDOM_MOVE + XStandardAI.ALLOW_PICK_UP + XStandardAI.PEACEFUL)
		:Stats("St 2d6 Dx 2d6 To 2d6 Le 2d6 Wi 2d6 Ma 2d6 Pe 2d6 Ch 2d6")
		:Main("1d3", 0, "2d6+10", 0)
		:Register()
end

function InitWorld()
	CreateLocation("PLAIN", "Plain", "A plain", XLocation.PLAIN,
		{ ground = XTileType.GRASS, cover = XTileType.TREE, cover_odds = 8, width = 200, height = 100 * SCALE })
	for strip = 0, SCALE - 1 do
		for _ = 1, 200 do
			Guardian("walker", "guards", 10 + Rand(170), 100 * strip + 10 + Rand(70), 8, 8)
			Creature("walker", 10, 100 * strip + 10, 180, 80)
		end
	end
end
