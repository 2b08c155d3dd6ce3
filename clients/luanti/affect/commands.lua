-- Changes the world: first by the mods' world files, then by their steps, in order and once each.

local STEPS_MAX = 100000
local BATCH_STEPS, BATCH_BYTES = 200, 256 * 1024
local RETRY_SECONDS = 1

---@param daemon affect.Daemon
---@param backlog affect.Backlog
return function(daemon, backlog)
	local storage = minetest.get_mod_storage()
	-- Each run has an id of its own, so no number is used twice, even after a backup is restored.
	local run = minetest.sha1(assert(SecureRandom()):next_bytes(16)):sub(1, 16)
	local tickets, ids = 0, 0
	local files = {} ---@type {key: string, text: string, is_due: boolean}[]
	local is_busy = false
	local suspects = 0 -- So many steps go one by one, to find which of them is malformed.

	---Adds a world file to the world. It is applied when it has changed, or the world is missing.
	---@param name string
	---@param text string YAML or JSON.
	function affect.define(name, text)
		local key = "file:" .. daemon.world .. ":" .. name
		local is_due = storage:get_string(key) ~= minetest.sha1(text)
		files[#files + 1] = { key = key, text = text, is_due = is_due }
	end

	---Writes a step to disk, and sends it soon. False if too many are waiting.
	---@param step table
	---@return boolean
	function affect.send(step)
		local json = daemon.json(step):gsub("[\r\n]", "")
		local has_room = backlog.size() < STEPS_MAX
		daemon.complain("dropping new steps", not has_room and "too many are waiting" or nil)
		if has_room then
			backlog.add(json)
		end
		return has_room
	end

	---How many steps the daemon has yet to acknowledge.
	---@return integer
	function affect.unsent()
		return backlog.size()
	end

	---An id for a deed that no other deed has.
	---@return string
	function affect.new_id()
		ids = ids + 1
		return run .. "-" .. ids
	end

	---For when the daemon lacks the world.
	function daemon.define_again()
		for _, file in ipairs(files) do
			file.is_due = true
		end
	end

	---@param topic string
	---@param problem string? It tries again after a pause, if there is one.
	local function rest(topic, problem)
		daemon.complain(topic, problem)
		is_busy = problem ~= nil
		if problem then
			minetest.after(RETRY_SECONDS, function()
				is_busy = false
			end)
		end
	end

	---@param file {key: string, text: string, is_due: boolean}
	---@param path string
	local function apply(file, path)
		daemon.post(path, { body = file.text, type = "application/yaml" }, function(reply)
			if reply.lacks_world and path ~= "file" then
				daemon.define_again()
				return apply(files[1], "file")
			elseif reply.body then
				storage:set_string(file.key, minetest.sha1(file.text))
			end
			-- With a game's token, or after a refused change, the world is played as it is.
			file.is_due = not reply.body and reply.status ~= 403 and reply.status ~= 409
			daemon.complain("cannot apply " .. file.key, reply.problem)
			rest("waiting", file.is_due and "the world is not defined yet" or nil)
		end)
	end

	---@return affect.Ticket
	local function new_ticket()
		local count, bytes = 1, #backlog.step(1)
		while suspects == 0 and count < math.min(backlog.size(), BATCH_STEPS) and bytes < BATCH_BYTES do
			count = count + 1
			bytes = bytes + #backlog.step(count)
		end
		tickets = tickets + 1
		return { client = "luanti-" .. run, number = tickets, count = count, time = os.time() }
	end

	---@param place integer
	---@param problem string
	local function log_refusal(place, problem)
		minetest.log("warning", ("[affect] refused %s: %s"):format(backlog.step(place), problem))
	end

	---@param count integer
	---@param reply affect.Reply
	local function settle(count, reply)
		local is_malformed = reply.status == 400 or reply.status == 413 or reply.status == 422
		if reply.body then
			for _, refusal in ipairs(reply.body.refusals or {}) do
				log_refusal(refusal.event + 1, refusal.error.message)
			end
		elseif is_malformed and count > 1 then
			suspects, count = count, 0
		elseif is_malformed or reply.status == 409 then
			for place = 1, count do
				log_refusal(place, reply.problem)
			end
		else
			if reply.lacks_world then
				daemon.define_again()
			end
			return rest("keeping steps for later", reply.problem)
		end
		suspects = math.max(0, suspects - count)
		backlog.finish(count)
		rest("keeping steps for later", nil)
	end

	local function publish()
		local is_resend = backlog.ticket ~= nil
		local ticket = backlog.ticket or new_ticket()
		if not is_resend then
			backlog.begin(ticket)
		end
		local steps = {}
		for place = 1, ticket.count do
			steps[place] = backlog.step(place)
		end
		local age_ms = is_resend and 1000 * (math.max(0, os.time() - ticket.time) + 1) or 0
		daemon.post("steps", {
			body = "[" .. table.concat(steps, ",") .. "]",
			headers = {
				"Affect-Client: " .. ticket.client,
				("Affect-Ticket: %d"):format(ticket.number),
				("Affect-Answered-Below: %d"):format(ticket.number),
				("Affect-Age-Ms: %d"):format(age_ms),
			},
		}, function(reply)
			settle(ticket.count, reply)
		end)
	end

	---@return boolean
	function daemon.is_defined()
		for _, file in ipairs(files) do
			if file.is_due then
				return false
			end
		end
		return true
	end

	minetest.register_globalstep(function()
		if is_busy then
			return
		end
		for _, file in ipairs(files) do
			if file.is_due then
				is_busy = true
				return apply(file, "file?merge=true")
			end
		end
		if backlog.size() > 0 then
			is_busy = true
			publish()
		end
	end)
end
