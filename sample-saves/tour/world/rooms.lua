local AI = XStandardAI

FLAG_ORDER = {
	"ALLOW_PICK_UP", "ALLOW_MOVE_WAY_UP", "ALLOW_MOVE_WAY_DOWN", "ALLOW_MOVE_OUT", "FIND_WAY",
	"PEACEFUL", "COWARD", "ALLOW_PACK", "ALLOW_WEAR_ITEM", "GUARD_AREA", "PROTECT_AREA",
	"RANDOM_MOVE", "EXPLORER_MOVE", "EXECUTE_SCRIPT", "NO_SWAP",
}
ROOMS = {}

-- Two like cells side by side, with the subject on S.
local function Twins(flag, title, half)
	local rows = {}
	for y, row in ipairs(half) do
		rows[y] = row:gsub("S", "A") .. row:sub(2):gsub("S", "B")
	end
	return Room(flag, flag .. ": " .. title, rows)
end

local PLAIN_CELL = {
	"###########",
	"#.........#",
	"#.........#",
	"#.S....x..#",
	"#.........#",
	"#.........#",
	"###########",
}

-- Joins each x to a landing in a location of its own, and gives that location's id.
local function Stairs(flag, at, slope, back)
	local landing = flag .. "_LANDING"
	Each(at.x, function(x, y) Way(slope, landing, x, y) end)
	local there = Room(landing, flag .. ": where the stairs lead", { "#############", "#x....#x....#", "#.....#.....#", "#############" })
	Each(there.x, function(x, y) Way(back, flag, x, y) end)
	return landing
end

function ROOMS.ALLOW_PICK_UP(flag)
	local at = Twins(flag, "walks to what it sees, and takes it", PLAIN_CELL)
	Each(at.x, function(x, y) Treasure(x, y, 50) end)
	Pair(at, flag, 0)
end

function ROOMS.ALLOW_MOVE_WAY_UP(flag)
	local at = Twins(flag, "climbs the stairs it sees", PLAIN_CELL)
	Pair(at, flag, 0)
	Stairs(flag, at, XStairWay.UP, XStairWay.DOWN)
end

function ROOMS.ALLOW_MOVE_WAY_DOWN(flag)
	local at = Twins(flag, "goes down the stairs it sees", PLAIN_CELL)
	Pair(at, flag, 0)
	Stairs(flag, at, XStairWay.DOWN, XStairWay.UP)
end

function ROOMS.ALLOW_MOVE_OUT(flag)
	local at = Twins(flag, "enters a place closed to wanderers", PLAIN_CELL)
	Pair(at, flag, AI.ALLOW_MOVE_WAY_UP)
	SetWanderingAllowed(Stairs(flag, at, XStairWay.UP, XStairWay.DOWN), false)
end

function ROOMS.FIND_WAY(flag)
	local at = Twins(flag, "reaches a post on another level", PLAIN_CELL)
	Pair(at, flag, 0, function(creature) AsCreature(creature).xai:SetGuardArea(3, 1, 3, 2, flag .. "_LANDING") end)
	Stairs(flag, at, XStairWay.DOWN, XStairWay.UP)
end

function ROOMS.PEACEFUL(flag)
	local at = Twins(flag, "starts no fight", PLAIN_CELL)
	Each(at.x, function(x, y) Creature("dummy", x, y) end)
	Pair(at, flag, 0)
end

function ROOMS.COWARD(flag)
	local at = Twins(flag, "runs when outmatched", {
		"#############",
		"#...........#",
		"#...........#",
		"#......S..x.#",
		"#...........#",
		"#...........#",
		"#############",
	})
	Each(at.x, function(x, y) SetEnemy(Creature("ogre", x, y), {}) end)
	Pair(at, flag, 0)
end

function ROOMS.ALLOW_PACK(flag)
	Pair(Twins(flag, "keeps together", {
		"#############",
		"#...........#",
		"#...S...S...#",
		"#...........#",
		"#.....S.....#",
		"#...........#",
		"#...S...S...#",
		"#...........#",
		"#############",
	}), flag, AI.RANDOM_MOVE)
end

function ROOMS.ALLOW_WEAR_ITEM(flag)
	Pair(Twins(flag, "puts on what it carries", PLAIN_CELL), flag, 0, function(creature)
		GiveObjectToCreature(CreateObject("chain_mail"), creature)
		GiveObjectToCreature(CreateObject("long_sword"), creature)
	end)
end

local MARKED_CELL = {
	"###########",
	"#.........#",
	"#.:::::...#",
	"#.:S::x...#",
	"#.:::::...#",
	"#.........#",
	"###########",
}

local function Station(creature, x, y, flag)
	AsCreature(creature).xai:SetGuardArea(x - 1, y - 1, 5, 3, flag)
end

function ROOMS.GUARD_AREA(flag)
	local at = Twins(flag, "stays on the marked floor", MARKED_CELL)
	Pair(at, flag, AI.RANDOM_MOVE, function(creature, x, y)
		if x == at.A[1].x then Station(creature, x, y, flag) end
	end)
end

function ROOMS.PROTECT_AREA(flag)
	local at = Twins(flag, "attacks strangers on the marked floor", MARKED_CELL)
	Each(at.x, function(x, y) Guardian("dummy", "strangers", x, y) end)
	Pair(at, flag, 0, function(creature, x, y)
		SetEnemy(creature, {})
		Station(creature, x, y, flag)
	end)
end

function ROOMS.RANDOM_MOVE(flag)
	Pair(Twins(flag, "wanders", PLAIN_CELL), flag, 0)
end

function ROOMS.EXPLORER_MOVE(flag)
	Pair(Twins(flag, "does nothing, as the game never reads it", PLAIN_CELL), flag, 0)
end

function ROOMS.EXECUTE_SCRIPT(flag)
	local at = Twins(flag, "walks its errand for ever", PLAIN_CELL)
	Pair(at, flag, 0, function(creature, x, y)
		local route = {}
		for i, step in ipairs{ { 0, -2 }, { 6, -2 }, { 6, 2 }, { 0, 2 } } do
			route[i] = { cmd = ScriptCommand.MOVE_POINT, pt_x = x + step[1], pt_y = y + step[2], ln = flag }
		end
		ExecuteCreatureScript(creature, route)
		if x == at.B[1].x then AsCreature(creature).xai:ResAIFlag(AI.EXECUTE_SCRIPT) end
	end)
end

function ROOMS.NO_SWAP(flag)
	Pair(Twins(flag, "only the hero's move reads it: it cannot be pushed past", {
		"###########",
		"#....#....#",
		"#....S....#",
		"#....#....#",
		"###########",
	}), flag, AI.PEACEFUL)
end
