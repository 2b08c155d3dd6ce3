-- Gives players names of their own in the world, and keeps its group of those who are online.

local PREFIX = "player:"
local storage = minetest.get_mod_storage()

affect.ONLINE = "online"
affect.define("players", "groups: {online: {shared_blame: 0}}")

---A player's name in the world. With the prefix, no player can pass for a character or a group.
---@param name string
---@return string
function affect.player(name)
	return PREFIX .. name
end

---The reverse. It is nil for any other name.
---@param name string
---@return string?
function affect.player_name(name)
	return name:match("^" .. PREFIX .. "(.+)")
end

---@param name string
local function enter(name)
	storage:set_string(affect.player(name), "online")
	affect.send({ label = name, who = affect.player(name) })
	affect.send({ join = affect.ONLINE, who = affect.player(name) })
end

---@param name string
local function leave(name)
	storage:set_string(affect.player(name), "")
	affect.send({ leave = affect.ONLINE, who = affect.player(name) })
end

---Says again who is online, for a world that was rewound or made anew.
function affect.announce_players()
	for _, player in ipairs(minetest.get_connected_players()) do
		enter(player:get_player_name())
	end
end

minetest.register_on_joinplayer(function(player)
	enter(player:get_player_name())
end)

minetest.register_on_leaveplayer(function(player)
	leave(player:get_player_name())
end)

-- These were online when the server last stopped.
for key in pairs(storage:to_table().fields) do
	local name = affect.player_name(key)
	if name then
		leave(name)
	end
end
