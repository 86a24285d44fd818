local function Ground(id, glyph, colour)
	DefineTile(id, id:lower(), glyph, colour, Movability.NORMAL, Visibility.NORMAL)
end

local function Barrier(id, glyph, colour, movability)
	DefineTile(id, id:lower(), glyph, colour, movability, Visibility.NORMAL)
end

local function Wall(id, colour)
	DefineTile(id, id:lower(), '#', colour, Movability.WALL, Visibility.WALL)
end

Ground("GREEN_GRASS", '.', xColor.xGREEN)
Ground("TREE", 'T', xColor.xGREEN)
Ground("HILL", '^', xColor.xGREEN)
Ground("LOW_MOUNTAIN", '^', xColor.xBROWN)
Ground("SAND", '.', xColor.xYELLOW)
Ground("PATH", '.', xColor.xBROWN)
Ground("ROAD", '.', xColor.xYELLOW)
Ground("BRIDGE", '=', xColor.xBROWN)
Ground("STONE_FLOOR", '.', xColor.xLIGHTGRAY)
Barrier("MOUNTAIN", '^', xColor.xLIGHTGRAY, Movability.MOUNTAIN)
Barrier("WATER", '=', xColor.xLIGHTBLUE, Movability.WATER)
Barrier("DEEP_WATER", '=', xColor.xBLUE, Movability.DEEPWATER)
Barrier("WINDOW", '#', xColor.xCYAN, Movability.WALL)
Barrier("FENCE", 'X', xColor.xBROWN, Movability.WALL)
Wall("STONE_WALL", xColor.xLIGHTGRAY)
Wall("WOOD_WALL", xColor.xBROWN)
Wall("MARBLE_WALL", xColor.xWHITE)

SetFloorPriority{ XTileType.GREEN_GRASS, XTileType.PATH, XTileType.STONE_FLOOR }
