-- The pilgrim's locket: a quest that a hero can finish without a fight.

QUEST_LOCKET = 1
local PRICE, REWARD = 20, 60

function BeginTheQuest(pilgrim, surveyor)
	Quest(QUEST_LOCKET, XQuest.UNKNOWN,
		"Find the pilgrim's locket.", "Take the locket to the pilgrim.", "The pilgrim has her locket again.")
	SetEventHandler(pilgrim, "PilgrimHandler")
	SetEventHandler(surveyor, "SurveyorHandler")
end

local function IsLocket(item)
	local _, _, _, _, _, name = GetItemParam(item)
	return name == "locket"
end

function PilgrimHandler(event, pilgrim, visitor, item)
	if event == LuaEvent.CHAT then
		if QuestStatus(QUEST_LOCKET) == XQuest.UNKNOWN then
			QuestModify(QUEST_LOCKET, XQuest.KNOWN)
		end
		if QuestStatus(QUEST_LOCKET) == XQuest.CLOSED then
			AddMessage("'Bless you, stranger.'")
		else
			AddMessage("'I lost my locket on the road. The surveyor was there that day.'")
		end
		return 1
	elseif event == LuaEvent.GIVE_ITEM and IsLocket(item) then
		AddMessage("'My locket! Take this for your trouble.'")
		DestroyObject(item)
		MoneyOperation(visitor, REWARD)
		QuestModify(QUEST_LOCKET, XQuest.CLOSED)
		return 1
	end
	return 0
end

function SurveyorHandler(event, surveyor, visitor)
	if event ~= LuaEvent.CHAT then
		return 0
	end
	if QuestStatus(QUEST_LOCKET) ~= XQuest.KNOWN then
		AddMessage("'Not now. I am measuring.'")
	elseif AskQuestion("'Finders keepers. It is yours for " .. PRICE .. " gold.'", "n y", "no", "yes") == "y" then
		if MoneyOperation(visitor, -PRICE) >= 0 then
			local locket = CreateObject(ItemKind.NECK, 1, 100000)
			SetItemName(locket, "locket")
			GiveObjectToCreature(locket, visitor)
			QuestState:SetFlag("locket_bought", 1)
			QuestModify(QUEST_LOCKET, XQuest.COMPLETE)
		else
			AddMessage("'Come back when you have it.'")
		end
	end
	return 1
end
