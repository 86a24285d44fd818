local AI = XStandardAI
local CAMP = { x = 57, y = 25, w = 8, h = 5 }
local RAID_EVERY = 45 * 1000

local function Recruit(template)
	local raider = Guardian(template, "raiders", CAMP.x, CAMP.y, CAMP.w, CAMP.h)
	if raider then
		SetEnemy(raider, { "human" })
	end
end

function SettleTheWilds()
	for _ = 1, 5 do
		SetEnemy(Guardian("wolf", "pack", 58, 2, 11, 9), { "human", "other" })
	end
	Recruit("raider_chief")
	for _ = 1, 5 do
		Recruit("raider")
	end
	CreateTimerEvent("Raid", RAID_EVERY)
end

-- Once the last party is spent, three more raiders are given a post in the market.
local raids = 0

function Raid()
	local at_home = FindCreatures("TOWN", "raiders", CAMP.x - 1, CAMP.y - 1, CAMP.w + 2, CAMP.h + 2)
	if #at_home == #FindCreatures("TOWN", "raiders") and #at_home > 3 then
		raids = raids + 1
		AddMessage("A horn sounds across the river: raid " .. raids .. ".")
		for i = 1, 3 do
			AsCreature(at_home[i]).xai:SetGuardArea(30, 16, 4, 2, "TOWN")
		end
	elseif #at_home < 6 and Rand(3) == 0 then
		Recruit("raider")
	end
	return 1
end

function DigTheCrypt()
	CreateLocation("CRYPT", "Crypt", "The crypt under the barracks", XLocation.DUNGEON,
		{ wall = XTileType.STONE_WALL, floor = XTileType.STONE_FLOOR, width = 56, height = 26, cells_per_room = 130, trap_odds = 0 })
	Way(XStairWay.UP, "TOWN")
	local x, y = GetFreeXY()
	QuestState:SetFlag("crypt_x", x) QuestState:SetFlag("crypt_y", y) -- A global would not outlast a load.
	Treasure(x, y, 200)
	Guardian("wight", "dead", x - 2, y - 2, 5, 5, AI.PROTECT_AREA)
	for _ = 1, 3 do
		Creature("rat")
		Creature("bat")
	end
	Settle("rat", CreatureTemplate.LOW)
end
