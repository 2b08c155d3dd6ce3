-- The form that a right click on a villager opens: what it thinks of you, and its price for you.

local village = affect_village
local FORM, REACH, FIRST_COINS, AMENDS = "affect_village:talk", 8, 40, 10

---What each player has been shown. A client's fields say only which button was pressed.
---@type table<string, {villager: village.Villager, price: integer?, line: string}>
local visits = {}

---@param villager village.Villager
---@param name string
---@return integer? price It is nil if the villager will not sell.
function village.price(villager, name)
	local outputs = (village.view:toward(villager.role.name, name) or {}).outputs
	if not villager.role.sells or outputs and not outputs.will_trade then
		return nil
	end
	return math.max(1, math.round(village.WARES[villager.role.sells] * (outputs and outputs.price or 1)))
end

---@param name string
local function show(name)
	local visit, escape = visits[name], minetest.formspec_escape
	local role = visit.villager.role
	visit.price = village.price(visit.villager, name)
	local form = {
		"formspec_version[4]size[9,5.6]",
		("label[0.5,0.6;%s]"):format(escape(village.label(role.name))),
		("textarea[0.5,1;8,1.8;;;%s]"):format(escape((visit.line:gsub("%c", " ")))),
		"button[0.5,4.3;3.8,0.8;apologise;Apologise]",
		("button[4.7,4.3;3.8,0.8;pay;Give %d coins]"):format(AMENDS),
	}
	if visit.price then
		form[#form + 1] = ("item_image[0.5,3.1;0.8,0.8;affect_village:%s]"):format(role.sells)
		form[#form + 1] = ("button[1.5,3.1;7,0.8;buy;Buy one %s for %d coins]"):format(role.sells, visit.price)
	elseif role.sells then
		form[#form + 1] = "label[0.5,3.5;I will not sell to you.]"
	end
	minetest.show_formspec(name, FORM, table.concat(form))
end

---@param name string
local function ask_again(name)
	local visit = visits[name]
	if not visit then
		return
	end
	affect.describe(visit.villager.role.name, affect.player(name), function(text)
		if visits[name] == visit then
			visit.line = text
			show(name)
		end
	end)
end

---@param villager village.Villager
---@param player table
function village.visit(villager, player)
	local name, meta = player:get_player_name(), player:get_meta()
	if meta:get_int("affect_village:has_purse") == 0 then
		meta:set_int("affect_village:has_purse", 1)
		player:get_inventory():add_item("main", village.COIN .. " " .. FIRST_COINS)
	end
	visits[name] = { villager = villager, line = "..." }
	show(name)
	ask_again(name)
end

---@param player table
---@param coins integer
---@return boolean
local function charge(player, coins)
	local inventory, stack = player:get_inventory(), village.COIN .. " " .. coins
	return inventory:contains_item("main", stack) and not inventory:remove_item("main", stack):is_empty()
end

---@param player table
---@param villager village.Villager
---@param shown integer?
---@return string
local function sell(player, villager, shown)
	local role, price = villager.role, village.price(villager, player:get_player_name())
	local item = "affect_village:" .. (role.sells or "")
	if not price or price ~= shown then
		return "I have changed my mind."
	elseif not player:get_inventory():room_for_item("main", item) then
		return "You cannot carry any more."
	elseif not charge(player, price) then
		return "You have too few coins."
	end
	player:get_inventory():add_item("main", item)
	village.report(player, "buy", role.name, role.sells)
	return "Here you are."
end

---@param player table
---@param who string
---@return string
local function take_coins(player, who)
	if not charge(player, AMENDS) then
		return "You have too few coins."
	end
	local state = village.view:toward(who, player:get_player_name())
	village.report(player, state and state.opinion < 0 and "repay" or "give", who, AMENDS .. " coins")
	return "..."
end

minetest.register_on_player_receive_fields(function(player, form, fields)
	local name = player:get_player_name()
	local visit = visits[name]
	if form ~= FORM or not visit then
		return
	end
	local villager, feet = visit.villager, visit.villager:feet()
	if fields.quit or villager.is_dead or not feet or vector.distance(feet, player:get_pos()) > REACH then
		visits[name] = nil
		return minetest.close_formspec(name, FORM)
	elseif fields.buy then
		visit.line = sell(player, villager, visit.price)
	elseif fields.pay then
		visit.line = take_coins(player, villager.role.name)
	elseif fields.apologise and village.may(villager, "apology:" .. name, 2) then
		village.report(player, "apologise", villager.role.name)
		visit.line = "..."
	end
	show(name)
	if visit.line == "..." then
		minetest.after(0.5, ask_again, name)
	end
end)

minetest.register_on_leaveplayer(function(player)
	visits[player:get_player_name()] = nil
end)
