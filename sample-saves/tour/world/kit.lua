-- What the rooms are made of.

DefineTile("STONE_FLOOR", "floor", '.', xColor.xLIGHTGRAY, Movability.NORMAL, Visibility.NORMAL)
DefineTile("STONE_WALL", "wall", '#', xColor.xLIGHTGRAY, Movability.WALL, Visibility.WALL)
DefineTile("GOLDEN_FLOOR", "marked floor", '.', xColor.xYELLOW, Movability.NORMAL, Visibility.NORMAL)
SetDefaultTranslations{ ['.'] = XTileType.STONE_FLOOR, ['#'] = XTileType.STONE_WALL, [':'] = XTileType.GOLDEN_FLOOR }
SetFloorPriority{ XTileType.STONE_FLOOR, XTileType.GOLDEN_FLOOR }

Monster.new("subject")
	:View("subject", 'p', xColor.xWHITE, PersonType.IT, CreatureTemplate.LOW, "human")
	:Basic(100, 1000, CreatureSize.NORMAL, 1200)
	:Body("body hand", 0)
	:Stats("St 0d0+14 Dx 0d0+10 To 0d0+10 Le 0d0+5 Wi 0d0+5 Ma 0d0+5 Pe 0d0+20 Ch 0d0+5")
	:Combat(4, "1d3")
	:Main(2, 0, 40, 0)
	:Register()

-- It never moves, and takes a long time to beat.
Monster.new("dummy", "subject")
	:View("dummy", 'D', xColor.xBROWN, PersonType.IT, CreatureTemplate.LOW, "reptile")
	:AI(XStandardAI.PEACEFUL)
	:Combat(0, 0)
	:Main(0, 0, 400, 0)
	:Register()

Monster.new("ogre", "subject")
	:View("ogre", 'O', xColor.xLIGHTRED, PersonType.IT, CreatureTemplate.HI, "goblin")
	:Basic(40, 1000, CreatureSize.LARGE, 4000)
	:Combat(10, "2d4")
	:Main(10, 6, 900, 0)
	:Register()

-- Draws a location. Each letter or sign in `rows` is a mark, and `at[mark]` lists its cells.
function Room(id, title, rows)
	local at = {}
	CreateLocation(id, id, title, XLocation.CAVE,
		{ wall = XTileType.STONE_WALL, floor = XTileType.STONE_FLOOR, width = #rows[1], height = #rows })
	SetPattern(#rows[1], #rows, table.concat(rows))
	for mark in table.concat(rows):gmatch("[^.#:]") do
		at[mark] = {}
		AddTranslation(mark, function(x, y) table.insert(at[mark], { x = x, y = y }) end)
	end
	DrawPattern(0, 0)
	return at
end

function Each(cells, act)
	for _, cell in ipairs(cells or {}) do
		act(cell.x, cell.y)
	end
end

-- Puts a creature with `flag` on each A, and one without it on each B. Both also have `shared`.
function Pair(at, flag, shared, prepare)
	local function Place(cells, name, colour, flags)
		Monster.new(name, "subject")
			:View(name, 'p', colour, PersonType.IT, CreatureTemplate.LOW, "human")
			:AI(flags)
			:Register()
		Each(cells, function(x, y)
			local creature = Creature(name, x, y)
			if prepare then prepare(creature, x, y) end
		end)
	end
	Place(at.A, "with " .. flag, xColor.xLIGHTGREEN, shared + XStandardAI[flag])
	Place(at.B, "without " .. flag, xColor.xLIGHTGRAY, shared)
end
