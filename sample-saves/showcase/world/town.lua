local AI = XStandardAI
local FOES = { "orc", "undead", "reptile", "rat" }

-- Everyone in town is of one group. Guards of one group never fight each other.
local function Post(template, x, y, w, h, flags)
	local creature = Guardian(template, "town", x, y, w or 1, h or 1, flags or 0)
	if template:find("guard") or template == "patrol" then
		SetEnemy(creature, FOES)
	end
	return creature
end

function PostTheStuckGuards()
	-- She picks things up, and somebody left a chest inside her post.
	local keeper = Guardian("toll_keeper", "town", 43, 22)
	AsCreature(keeper).xai:SetGuardArea(42, 21, 6, 5, "TOWN")
	Chest(45, 24)

	-- His post is the tower in the lake, and nobody built a bridge.
	local lookout = Guardian("lookout", "town", 44, 10)
	SetEnemy(lookout, {})
	AsCreature(lookout).xai:SetGuardArea(48, 6, 3, 3, "TOWN")

	-- She can see the adder on the sandbank, and cannot reach it.
	local watcher = Guardian("bank_guard", "town", 42, 6)
	SetEnemy(watcher, FOES)
	AsCreature(watcher).xai:SetGuardArea(41, 5, 3, 6, "TOWN")
	Creature("adder", 45, 6)
end

local function WalkTo(x, y, location)
	return { cmd = ScriptCommand.MOVE_POINT, pt_x = x, pt_y = y, ln = location or "TOWN" }
end

function LookAround()
	return Rand(4) == 0
end

function PostTheWatch()
	for _ = 1, 3 do
		Post("gate_guard", 34, 15, 7, 4, AI.NO_SWAP + AI.PROTECT_AREA)
	end
	for _ = 1, 2 do
		Post("gate_guard", 23, 24, 3, 4, AI.NO_SWAP + AI.PROTECT_AREA)
		Post("guard", 11, 9, 5, 3)
	end
	Post("guard", 37, 6, 3, 2)
	Post("guard", 5, 25, 3, 2)
	Post("healer", 33, 15, 4, 4)

	-- An errand takes GUARD_AREA away for good.
	local patrol = Post("patrol", 12, 7)
	local pause = { cmd = ScriptCommand.CALL, fn = "LookAround" }
	ExecuteCreatureScript(patrol, { WalkTo(35, 7), pause, WalkTo(36, 19), WalkTo(34, 25), pause, WalkTo(9, 25), WalkTo(7, 9), pause })

	local hound = Post("hound", 11, 7)
	SetEnemy(hound, FOES)
	SetCompanion(patrol, hound, true)
end

function SettleTheTown()
	for _ = 1, 3 do
		Post("villager", 17, 14, 5, 5)
		Post("villager", 25, 14, 5, 5)
	end
	for _ = 1, 3 do
		Post("villager", 29, 21, 7, 2)
	end
	Post("villager", 8, 21, 5, 2)
	local surveyor = Post("surveyor", 9, 17)
	Post("healer", 27, 10, 3, 2)
	local pilgrim = Post("pilgrim", 27, 9)
	InflictDamage(pilgrim, 170, "disease", "the road")
	BeginTheQuest(pilgrim, surveyor)
	for _ = 1, 2 do
		Post("farmer", 27, 30, 9, 3)
	end
	for _ = 1, 5 do
		Post("sheep", 11, 30, 9, 3)
	end

	SetEnemy(Post("sexton", 17, 9, 3, 3), FOES)
	SetEventHandler(Post("reeve", 19, 18, 9, 1), "ReeveHandler")
end

-- Select the reeve and fire CHAT, and she sends the sexton down to the crypt and back.
function ReeveHandler(event)
	local sexton = FindCreature("TOWN", "town", 17, 9, 3, 3)
	if event == LuaEvent.CHAT and AsCreature(sexton) then
		AddMessage("'Something is scratching under the barracks. Sexton, go and look.'")
		local x, y = QuestState:GetFlag("crypt_x"), QuestState:GetFlag("crypt_y")
		ExecuteCreatureScript(sexton, { WalkTo(x, y, "CRYPT"), WalkTo(18, 10) })
	end
	return 1
end
