-- Carries every mod's streams on one long poll.

local WAIT_SECONDS, RETRY_SECONDS = 20, 1

---@param daemon affect.Daemon
return function(daemon)
	local streams = {} ---@type table<string, table>
	local refused = {} ---@type table<string, table> Those that are left out of the poll.
	local handlers = {} ---@type table<string, fun(message: table)>
	local cursor = ""
	local turn, is_due = 0, false -- Only the newest request's answer counts.
	local is_connected, may_define = false, true

	---Opens a stream, or replaces the one of that name. The handler gets each Update, Fired or
	---Overheard. When one has `startsOver`, drop what you hold.
	---@param name string
	---@param kind "subscribe"|"watch"|"overhear"
	---@param request table
	---@param handler fun(message: table)
	function affect.stream(name, kind, request, handler)
		request = table.copy(request)
		-- An empty table would be written as null.
		local padding = kind == "overhear" and "about" or "toward"
		request[padding] = request[padding] or ""
		streams[name], handlers[name], is_due = { [kind] = request }, handler, true
		refused[name] = nil
	end

	---@param name string
	function affect.cancel(name)
		streams[name], refused[name], handlers[name], is_due = nil, nil, nil, true
	end

	---Whether the last poll was answered.
	---@return boolean
	function affect.is_connected()
		return is_connected
	end

	---Asks for a refused stream on a poll of its own, until the daemon takes it.
	---@param name string
	---@param stream table
	local function try_alone(name, stream)
		local body = daemon.json({ streams = { [name] = stream }, wait_ms = 0, keep_ms = 1 })
		daemon.post("poll", { body = body }, function(reply)
			if refused[name] ~= stream then
				return
			elseif reply.body or reply.lacks_world then
				streams[name], refused[name], is_due = stream, nil, true
			else
				minetest.after(RETRY_SECONDS, try_alone, name, stream)
			end
		end)
	end

	---One mod's mistake must not stop the streams of the others.
	---@param problem string
	local function leave_out(problem)
		for name, stream in pairs(streams) do
			if problem:find(('the stream "%s": '):format(name), 1, true) == 1 then
				streams[name], refused[name] = nil, stream
				minetest.after(RETRY_SECONDS, try_alone, name, stream)
			end
		end
	end

	---@param reply affect.Reply
	local function take(reply)
		local was_connected = is_connected
		is_connected = reply.body ~= nil
		daemon.complain("cannot poll", reply.problem)
		if not reply.body then
			-- A rewind can take the world back to before a file was applied.
			if reply.lacks_world or reply.status == 404 and may_define then
				may_define = false
				daemon.define_again()
			elseif reply.status == 400 or reply.status == 404 or reply.status == 422 then
				leave_out(reply.problem)
			end
			return minetest.after(RETRY_SECONDS, function()
				is_due = true
			end)
		end
		cursor, is_due = reply.body.cursor, true
		-- Only a poll that goes on shows that no stream is refused.
		may_define = may_define or was_connected
		for _, message in ipairs(reply.body.messages or {}) do
			local stream = streams[message.stream] or {}
			local content = stream.subscribe and message.update
				or stream.watch and message.fired
				or stream.overhear and message.overheard
			if content then
				handlers[message.stream](content)
			end
		end
	end

	minetest.register_globalstep(function()
		if not is_due or not next(streams) or not daemon.is_defined() then
			return
		end
		is_due, turn = false, turn + 1
		local own_turn = turn
		-- The first answer after an outage should not wait for news.
		local wait_ms = is_connected and WAIT_SECONDS * 1000 or 0
		local body = daemon.json({ streams = streams, cursor = cursor, wait_ms = wait_ms })
		daemon.post("poll", { body = body, timeout = WAIT_SECONDS + 5 }, function(reply)
			if own_turn == turn then
				take(reply)
			end
		end)
	end)
end
