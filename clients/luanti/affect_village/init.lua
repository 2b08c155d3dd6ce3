-- A village on top of the `affect` mod. The game says what happened and who saw it. The daemon says
-- what each villager makes of that, and the game acts it out.

local folder = minetest.get_modpath("affect_village")

---@class village.Role
---@field name string Its name in world.yaml.
---@field home {x: number, z: number} From the middle of the square.
---@field coat string
---@field hair string
---@field size number?
---@field damage integer?
---@field sells string? An item. It has a stall and a chest of them.
---@field strolls boolean?

affect_village = {
	storage = minetest.get_mod_storage(),
	---@type village.Role[]
	cast = {
		{ name = "baker", home = { x = -6, z = 7 }, coat = "#e8e2d0", hair = "#5a3a1e", sells = "loaf" },
		{ name = "grocer", home = { x = 6, z = 7 }, coat = "#3f8f4a", hair = "#b5532a", sells = "apple" },
		{ name = "mia", home = { x = -3, z = 3 }, coat = "#d9668f", hair = "#e3c04f", size = 0.7, strolls = true },
		{ name = "gossip", home = { x = 3, z = 2 }, coat = "#7a4fa3", hair = "#cfcfcf", strolls = true },
		{ name = "guard", home = { x = 7, z = -8 }, coat = "#35589c", hair = "#8a8f99", damage = 3 },
	},
}

local file = assert(io.open(folder .. "/world.yaml", "rb"))
affect.define("village", file:read("*a"))
file:close()

affect_village.view = affect.view("village", {
	who = { "town" },
	outputs = { "price", "will_trade", "reaction" },
	detail = "brief",
	threshold = 0.02,
})

for _, part in ipairs({ "pictures", "things", "senses", "speech", "shop", "chest", "conduct", "villager", "square" }) do
	dofile(("%s/%s.lua"):format(folder, part))
end
