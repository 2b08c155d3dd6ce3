-- What villagers say aloud. The daemon makes the sentences.

local village = affect_village
local EARSHOT = 16

---Control characters could start a colour or a new line.
---@param text string
---@return string
local function printable(text)
	return (text:gsub("%c", " "))
end

---@param who string
---@return string
function village.label(who)
	return printable((village.view:get(who) or {}).label or who)
end

---Chat that begins with a star cannot be taken for a player's, which begins with <name>.
---@param who string
---@param text string
local function narrate(who, text)
	local feet = village.present[who] and village.present[who]:feet()
	for _, player in ipairs(feet and minetest.get_connected_players() or {}) do
		if vector.distance(player:get_pos(), feet) <= EARSHOT then
			minetest.chat_send_player(player:get_player_name(), minetest.colorize("#ffe9a8", "* " .. printable(text)))
		end
	end
end

---@param who string
---@param text string
function village.say(who, text)
	narrate(who, village.label(who) .. ": " .. text)
end

---@param who string
---@param about string?
function village.speak_of(who, about)
	affect.describe(who, about, function(text)
		village.say(who, text)
	end)
end

affect.stream("village gossip", "overhear", { who = { "town" } }, function(overheard)
	for _, told in ipairs(overheard.told or {}) do
		narrate(told.by, told.text)
	end
end)
