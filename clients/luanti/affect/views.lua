-- Keeps what characters think of the players who are online, so that a mod can read it at once.

---@class affect.State A CharacterState or a Pair, whose `outputs` are plain values by name.
---@field outputs table<string, number|string|boolean>
---@field opinion number
---@field dead boolean?
---@field label string?
---@field demeanour string?
---@field condition string?

---@class affect.View
---@field characters table<string, affect.State>
---@field pairs table<string, table<string, affect.State>>
local View = {}
View.__index = View

---The character's own state. It is nil until the daemon has told of it.
---@param who string
---@return affect.State?
function View:get(who)
	return self.characters[who]
end

---What the character thinks of a player. For a stranger, that is its own state.
---@param who string
---@param player_name string
---@return affect.State?
function View:toward(who, player_name)
	return (self.pairs[who] or {})[affect.player(player_name)] or self.characters[who]
end

---@param state table
---@return affect.State
local function plain(state)
	local outputs = {}
	for _, output in ipairs(state.outputs or {}) do
		outputs[output.name] = select(2, next(output.value or {}))
	end
	state.outputs, state.opinion = outputs, state.opinion or 0
	for _, key in ipairs({ "demeanour", "condition", "mood" }) do
		state[key] = state[key] and state[key]:match("_(.*)"):lower()
	end
	return state
end

---@param into {characters: table, pairs: table}
---@param update table
local function merge(into, update)
	for _, name in ipairs(update.gone or {}) do
		into.characters[name], into.pairs[name] = nil, nil
	end
	for _, state in ipairs(update.characters or {}) do
		into.characters[state.name] = plain(state)
	end
	for _, pair in ipairs(update.pairs or {}) do
		into.pairs[pair.who] = into.pairs[pair.who] or {}
		into.pairs[pair.who][pair.toward] = not pair.gone and plain(pair) or nil
	end
end

---Subscribes toward everyone who is online. While the daemon is away, the view keeps its last values.
---@param name string
---@param request table A Subscribe, such as {who = {"town"}, outputs = {"price"}}.
---@return affect.View
function affect.view(name, request)
	local view = setmetatable({ characters = {}, pairs = {} }, View)
	local coming -- A snapshot takes the place of the old values only once it is whole.
	request = table.copy(request)
	request.toward_each = { affect.ONLINE }
	affect.stream(name, "subscribe", request, function(update)
		if update.startsOver then
			coming = { characters = {}, pairs = {} }
			affect.announce_players()
		end
		merge(coming or view, update)
		if coming and update.snapshotEnd then
			view.characters, view.pairs, coming = coming.characters, coming.pairs, nil
		end
	end)
	return view
end
