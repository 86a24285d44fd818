-- Wardenford: a walled town, its neighbours, and three guards who have a problem.

function LoadScripts()
	dofile("./world/tiles.lua")
	dofile("./world/townsfolk.lua")
	dofile("./world/wildlife.lua")
	dofile("./world/map.lua")
	dofile("./world/quest.lua")
	dofile("./world/town.lua")
	dofile("./world/wilds.lua")
end

function InitWorld()
	SetStartLocation("TOWN", 19, 18, 9, 1)
	-- Hooks spawn into the location that was made last, so the town comes second.
	DigTheCrypt()
	DrawWardenford()
	PostTheStuckGuards()
	PostTheWatch()
	SettleTheTown()
	SettleTheWilds()
end
