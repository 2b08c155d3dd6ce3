-- Builds the village's square, and keeps its people in it while that part of the map is active.

local village = affect_village
local RADIUS, HEIGHT = 11, 5
local middle = minetest.string_to_pos(village.storage:get_string("middle"))

---@param role village.Role
---@return table feet
function village.home_of(role)
	return vector.offset(middle, role.home.x, -0.5, role.home.z)
end

---@param pos table
---@return table
function village.within_square(pos)
	local function near(axis)
		return math.max(middle[axis] - RADIUS + 1, math.min(middle[axis] + RADIUS - 1, pos[axis]))
	end
	return vector.new(near("x"), middle.y - 0.5, near("z"))
end

---@param name string
---@param low integer[]
---@param high integer[]
local function fill(name, low, high)
	local places = {}
	for x = low[1], high[1] do
		for y = low[2], high[2] do
			for z = low[3], high[3] do
				places[#places + 1] = vector.offset(middle, x, y, z)
			end
		end
	end
	minetest.bulk_set_node(places, { name = name })
end

---One chest stands beside the trader, and one behind the wall.
---@param role village.Role
local function build_stall(role)
	local x, z = role.home.x, role.home.z
	fill("affect_village:wall", { x - 2, 0, z + 1 }, { x + 2, 2, z + 1 })
	fill("affect_village:awning", { x - 2, 3, z - 1 }, { x + 2, 3, z + 1 })
	village.place_chest(vector.offset(middle, x - 2, 0, z), role)
	village.place_chest(vector.offset(middle, x, 0, z + 2), role)
end

---@param pos table
local function build(pos)
	middle = pos
	village.storage:set_string("middle", minetest.pos_to_string(middle))
	fill("air", { -RADIUS, 0, -RADIUS }, { RADIUS, HEIGHT, RADIUS })
	fill("affect_village:paving", { -RADIUS, -1, -RADIUS }, { RADIUS, -1, RADIUS })
	for _, role in ipairs(village.cast) do
		if role.sells then
			build_stall(role)
		end
		if village.present[role.name] then
			village.present[role.name].object:remove()
		end
	end
end

local function bring_people()
	for _, role in ipairs(middle and village.cast or {}) do
		local villager, home = village.present[role.name], village.home_of(role)
		if not (villager and villager:feet()) then
			village.present[role.name] = nil
			if minetest.compare_block_status(home, "active") then
				minetest.add_entity(vector.offset(home, 0, 1, 0), "affect_village:villager", role.name)
			end
		end
	end
	minetest.after(0.5, bring_people)
end
minetest.after(0, bring_people)

local function revive()
	for name, villager in pairs(village.present) do
		if villager.is_dead and villager:feet() then
			villager:set_dead(false)
			affect.send({ revive = name, seen_by = "town" })
		end
	end
end

minetest.register_privilege("village", "Can build the village, and revive its people")

minetest.register_chatcommand("village", {
	params = "build | revive",
	description = "Build the village here, in place of all within 11 nodes; or revive its dead",
	privs = { village = true },
	func = function(name, word)
		local player = minetest.get_player_by_name(name)
		if word == "revive" then
			revive()
			return true, "The dead of the village live again."
		elseif word ~= "build" or not player then
			return false
		end
		local pos = vector.round(vector.offset(player:get_pos(), 0, 0.1, 0))
		local low, high = vector.offset(pos, -RADIUS, -1, -RADIUS), vector.offset(pos, RADIUS, HEIGHT, RADIUS)
		if minetest.is_area_protected(low, high, name) then
			return false, "Part of this place is protected."
		end
		minetest.emerge_area(low, high, function(_, _, left)
			if left == 0 then
				minetest.after(0, build, pos)
			end
		end)
		return true, "Building the village."
	end,
})
