-- A trader's chest. To take from it is theft.

local village = affect_village
local RESTOCK_SECONDS = 300

---@param stack table
---@return string
local function words_for(stack)
	-- An item's own description can be a player's text, so this takes its name.
	local name = stack:get_name():gsub(".*:", ""):gsub("_", " ")
	local count = stack:get_count()
	return count == 1 and name or ("%d %ss"):format(count, (name:gsub("f$", "ve")))
end

---The owner misses the goods at once, but only those who saw the thief know who it was.
---@param pos table
---@param stack table
---@param player table
local function on_take(pos, _, _, stack, player)
	local owner, id = minetest.get_meta(pos):get_string("villager"), affect.new_id()
	local by, witnesses = affect.player(player:get_player_name()), village.witnesses(player:get_pos())
	local theft = { act = "steal", by = by, to = owner, with = words_for(stack), id = id }
	if table.indexof(witnesses, owner) > 0 then
		theft.seen_by = village.witnesses(player:get_pos(), owner)
		affect.send(theft)
		return
	end
	theft.hidden = true
	affect.send(#witnesses > 0 and { steps = { theft, { reveal = id, to = witnesses } } } or theft)
end

---@param pos table
local function restock(pos)
	local meta = minetest.get_meta(pos)
	for _, goods in ipairs({ meta:get_string("wares") .. " 5", village.COIN .. " 15" }) do
		if not meta:get_inventory():contains_item("main", goods) then
			meta:get_inventory():add_item("main", goods)
		end
	end
	return true
end

minetest.register_node("affect_village:chest", {
	description = "Trader's chest",
	tiles = { village.texture("chest") },
	groups = { not_in_creative_inventory = 1 },
	is_ground_content = false,
	on_timer = restock,
	on_metadata_inventory_take = on_take,
	allow_metadata_inventory_put = function()
		return 0
	end,
})

---@param pos table
---@param role village.Role
function village.place_chest(pos, role)
	minetest.set_node(pos, { name = "affect_village:chest" })
	local meta = minetest.get_meta(pos)
	meta:set_string("villager", role.name)
	meta:set_string("wares", "affect_village:" .. role.sells)
	meta:set_string("infotext", ("The %s's chest"):format(role.name))
	meta:set_string(
		"formspec",
		"size[8,6]list[context;main;2,0.3;4,1;]list[current_player;main;0,2;8,4;]listring[]"
	)
	meta:get_inventory():set_size("main", 4)
	restock(pos)
	minetest.get_node_timer(pos):start(RESTOCK_SECONDS)
end
