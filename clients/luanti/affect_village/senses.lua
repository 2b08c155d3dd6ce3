-- Who can see what.

local village = affect_village
local SIGHT_RANGE, EYE_HEIGHT = 14, 1.2

---The villagers who are in the map now, by name.
---@type table<string, village.Villager>
village.present = {}

---@param pos table
---@return boolean
local function blocks_sight(pos)
	local node = minetest.registered_nodes[minetest.get_node(pos).name]
	return not node or node.walkable and not node.drawtype:find("^glasslike")
end

---@param villager village.Villager
---@param feet table The position of whoever is looked at.
---@return boolean
function village.sees(villager, feet)
	local own = not villager.is_dead and villager:feet()
	if not own or vector.distance(own, feet) > SIGHT_RANGE then
		return false
	end
	local from, to = vector.offset(own, 0, EYE_HEIGHT, 0), vector.offset(feet, 0, EYE_HEIGHT, 0)
	for hit in minetest.raycast(from, to, false, false) do
		if blocks_sight(hit.under) then
			return false
		end
	end
	return true
end

---@param feet table
---@param except string?
---@return string[]
function village.witnesses(feet, except)
	local names = {}
	for _, role in ipairs(village.cast) do
		local villager = village.present[role.name]
		if villager and role.name ~= except and village.sees(villager, feet) then
			names[#names + 1] = role.name
		end
	end
	return names
end

---Reports what a player has done to a villager's face.
---@param player table
---@param act string
---@param to string
---@param with string?
function village.report(player, act, to, with)
	local by, seen_by = affect.player(player:get_player_name()), village.witnesses(player:get_pos(), to)
	affect.send({ act = act, by = by, to = to, with = with, seen_by = seen_by, id = affect.new_id() })
end
