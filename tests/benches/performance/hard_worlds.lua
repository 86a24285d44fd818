-- Worlds that once cost more than their size. SHAPE and COUNT are set before this.

DefineTile("FLOOR", "floor", '.', xColor.xLIGHTGRAY, Movability.NORMAL, Visibility.NORMAL)
DefineTile("WALL", "wall", '#', xColor.xLIGHTGRAY, Movability.WALL, Visibility.WALL)
SetDefaultTranslations{ ['.'] = XTileType.FLOOR, ['#'] = XTileType.WALL }
Monster.new("guard"):View("guard", 'p', xColor.xWHITE, PersonType.IT, CreatureTemplate.LOW, CreatureClass.HUMAN)
	:Basic("0d0+100", "0d0+1000", "0d0+1000", CreatureSize.NORMAL, "0d0+1200"):Body("body hand", 0)
	:AI(XStandardAI.RANDOM_MOVE + XStandardAI.PEACEFUL)
	:Stats("St 0d0+14 Dx 0d0+10 To 0d0+10 Le 0d0+5 Wi 0d0+5 Ma 0d0+5 Pe 0d0+10 Ch 0d0+5")
	:Combat("0d0+4", "1d3"):Main("0d0+2", "0d0", "0d0+40", "0d0"):Register()

local function Plain(id, side)
	CreateLocation(id, id, id, XLocation.PLAIN, { ground = XTileType.FLOOR, cover = XTileType.FLOOR, width = side, height = side })
end

-- Calls place(x, y) COUNT times, ten cells apart.
local function Grid(place, side)
	local columns = 1
	while columns * columns < COUNT do columns = columns + 1 end
	Plain("A", side or columns * 10 + 10)
	for i = 0, COUNT - 1 do
		place(2 + i % columns * 10, 2 + (i - i % columns) / columns * 10)
	end
end

local shapes = {}

function shapes.guards()
	Grid(function(x, y) Guardian("guard", "watch", x, y, 4, 4) end)
end

function shapes.walled_posts()
	Grid(function(x, y)
		SetPattern(5, 5, "######...##...##...######")
		DrawPattern(x, y)
		local guard = Guardian("guard", "watch", x + 7, y + 2)
		AsCreature(guard).xai:SetGuardArea(x + 1, y + 1, 3, 3, "A")
	end, 200)
end

Calls = 0
function Count() Calls = Calls + 1 return 0 end

function shapes.counting()
	Grid(function(x, y)
		local guard = Guardian("guard", "watch", x, y, 4, 4)
		SetEventHandler(guard, "Count")
		EnableMoveHandler(guard)
	end)
end

-- Each guard has a handler of its own, which asks a question.
function shapes.talkers()
	Grid(function(x, y)
		local name = "Talk_" .. x .. "_" .. y
		_G[name] = function(event, _, visitor)
			if event ~= LuaEvent.CHAT then return 0 end
			if AskQuestion("Pay?", "y n", "yes", "no") == "y" then MoneyOperation(visitor, -10) end
			return 1
		end
		SetEventHandler(Guardian("guard", "watch", x, y, 4, 4), name)
	end)
end

-- Each guard's post is five floors down.
function shapes.stairs()
	for i = 1, COUNT do
		Plain("L" .. i, 20)
		if i > 1 then Way(XStairWay.UP, "L" .. i - 1) end
		if i < COUNT then Way(XStairWay.DOWN, "L" .. i + 1) end
		local guard = Guardian("guard", "watch", 5, 5, 4, 4, XStandardAI.FIND_WAY)
		AsCreature(guard).xai:SetGuardArea(3, 3, 5, 5, "L" .. (i + 5 <= COUNT and i + 5 or i))
	end
end

function InitWorld() shapes[SHAPE]() end
