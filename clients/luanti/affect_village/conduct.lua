-- What a villager does next. It only reads the view, so it never waits for the daemon.

local village = affect_village
local WALK, RUN = 1.5, 3.6 -- A player walks at 4.
local LEASH, ARM, TALK_RANGE = 20, 1.8, 4
local STRIKE_SECONDS, REMARK_SECONDS, TALK_SECONDS, LAMENT_SECONDS = 1.2, 4, 5, 60

local CRIES = {
	fight = "You will pay for that!",
	arrest = "Stop, in the name of the law!",
	flee = "Help!",
	call_guard = "Guard!",
}

---True at most once in that time.
---@param villager village.Villager
---@param key string
---@param seconds number
---@return boolean
function village.may(villager, key, seconds)
	if villager.age < (villager.not_before[key] or 0) then
		return false
	end
	villager.not_before[key] = villager.age + seconds
	return true
end

---It speaks its mind when that has changed.
---@param villager village.Villager
---@param name string
---@param state affect.State
local function remark(villager, name, state)
	local said = villager.said[name] or { opinion = 0 }
	local reaction = state.outputs.reaction
	local cry = reaction ~= said.reaction and CRIES[reaction]
	if (cry or math.abs(state.opinion - said.opinion) > 0.1) and village.may(villager, "remark", REMARK_SECONDS) then
		villager.said[name] = { opinion = state.opinion, reaction = reaction }
		if cry then
			village.say(villager.role.name, cry)
		end
		village.speak_of(villager.role.name, affect.player(name))
	end
end

---The nearest player in sight whom it must do something about, and what.
---@param villager village.Villager
---@param feet table
---@return table? player
---@return string|number|boolean? reaction
local function look_around(villager, feet)
	local found, found_reaction, least = nil, nil, math.huge
	for _, player in ipairs(minetest.get_connected_players()) do
		local name, pos = player:get_player_name(), player:get_pos()
		local state = village.view:toward(villager.role.name, name)
		local is_known = state and state ~= village.view:get(villager.role.name)
		if state and is_known and player:get_hp() > 0 and village.sees(villager, pos) then
			remark(villager, name, state)
			if CRIES[state.outputs.reaction] and vector.distance(feet, pos) < least then
				found, found_reaction, least = player, state.outputs.reaction, vector.distance(feet, pos)
			end
		end
	end
	return found, found_reaction
end

---@param villager village.Villager
---@param player table
local function attack(villager, player)
	local pos = player:get_pos()
	if villager:approach(pos, RUN, ARM) and village.may(villager, "strike", STRIKE_SECONDS) then
		player:punch(villager.object, 1, {
			full_punch_interval = 1,
			damage_groups = { fleshy = villager.role.damage or 1 },
		})
		-- Or the player would be hunted for ever.
		if player:get_hp() <= 0 then
			affect.send({ pardon = affect.player(player:get_player_name()), among = villager.role.name })
		end
	end
end

---Tells whoever is near. That is not worth keeping for a daemon that is away.
---@param villager village.Villager
---@param feet table
local function chat(villager, feet)
	if not affect.is_connected() or not village.may(villager, "talk", TALK_SECONDS) then
		return
	end
	local listeners = {}
	for _, name in ipairs(village.witnesses(feet, villager.role.name)) do
		if vector.distance(village.present[name]:feet(), feet) <= TALK_RANGE then
			listeners[#listeners + 1] = name
		end
	end
	for _, name in ipairs(listeners) do
		affect.send({ talk = villager.role.name, to = name })
	end
end

---To see a grave is to learn of the death. Returns the grave that it mourns at, if any.
---@param villager village.Villager
---@return village.Villager?
local function find_graves(villager)
	local own, mourned = villager.role.name, nil
	for name, other in pairs(village.present) do
		local grave = other.is_dead and other:feet()
		if grave and not other.found_by[own] and village.sees(villager, grave) then
			other.found_by[own] = true
			affect.send({ meet = name, to = own })
		end
		mourned = grave and other.found_by[own] and other or mourned
	end
	return (village.view:get(own) or {}).condition == "grieving" and mourned or nil
end

---Those who stroll call on the others in turn, which is how news gets around.
---@param villager village.Villager
local function go_about(villager)
	if villager.role.strolls and village.may(villager, "stroll", math.random(10, 16)) then
		villager.host = village.cast[math.random(#village.cast)]
	end
	local host = villager.host or villager.role
	villager:approach(village.home_of(host), WALK, host == villager.role and 0.5 or 2.5)
end

---@param villager village.Villager
---@param feet table
---@return string doing
local function act(villager, feet)
	local player, reaction = look_around(villager, feet)
	local grave, guard = find_graves(villager), village.present.guard
	local post = guard and not guard.is_dead and guard:feet()
	local is_near_home = player and vector.distance(player:get_pos(), village.home_of(villager.role)) < LEASH
	if player and is_near_home and (reaction == "fight" or reaction == "arrest") then
		attack(villager, player)
		return "attacking"
	elseif player and is_near_home and reaction == "flee" then
		local away = vector.direction(player:get_pos(), feet)
		villager:approach(village.within_square(vector.add(feet, vector.multiply(away, 4))), RUN, 0.5)
		return "fleeing"
	elseif reaction == "call_guard" and post and village.may(villager, "alarm", 60) then
		villager.alarm_until = villager.age + 15
	end
	if post and villager.age < (villager.alarm_until or 0) then
		villager:approach(post, RUN, 2.5)
		return "calling the guard"
	elseif grave then
		if villager:approach(grave:feet(), WALK, 2) and village.may(villager, "lament", LAMENT_SECONDS) then
			village.speak_of(villager.role.name, grave.role.name)
		end
		return "mourning"
	end
	go_about(villager)
	return (village.view:get(villager.role.name) or {}).demeanour or "calm"
end

---@param villager village.Villager
---@return string doing For its name tag.
function village.think(villager)
	local feet = villager:feet()
	chat(villager, feet)
	return act(villager, feet)
end
