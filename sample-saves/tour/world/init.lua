-- A room for each AI flag. In most, two creatures differ in that flag alone: the green one has it.

function LoadScripts()
	dofile("./world/kit.lua")
	dofile("./world/rooms.lua")
end

function InitWorld()
	for _, flag in ipairs(FLAG_ORDER) do
		ROOMS[flag](flag)
	end
	SetStartLocation(FLAG_ORDER[1])
end
