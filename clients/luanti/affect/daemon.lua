-- Sends one HTTP request to the daemon, and knows which node of a cluster to ask.

---@class affect.Request
---@field body string
---@field type string? The default is JSON.
---@field headers string[]?
---@field timeout number? In seconds.

---@class affect.Reply
---@field status integer 0 if there was no answer.
---@field body table? Only on success.
---@field problem string? Only on failure.
---@field lacks_world boolean?

local TIMEOUT = 15

---@param name string
---@return string?
local function setting(name)
	local value = (minetest.settings:get("affect." .. name) or ""):trim()
	return value ~= "" and value or nil
end

---@param text string
---@return string
local function escape(text)
	return (text:gsub("[^%w_-]", function(byte)
		return ("%%%02X"):format(byte:byte())
	end))
end

---@param result table
---@return table
local function parse(result)
	local is_json = result.succeeded and result.data:sub(1, 1) == "{"
	return is_json and minetest.parse_json(result.data) or {}
end

---@param http table
---@return affect.Daemon
return function(http)
	local urls = (setting("url") or "http://127.0.0.1:7371"):gsub("%s", ""):split(",")
	local url, turn, token = urls[1], 1, setting("token")
	local folder = minetest.get_worldpath():match("([^/\\]+)[/\\]*$")

	---@class affect.Daemon
	---@field define_again fun() This and the next come from commands.lua.
	---@field is_defined fun(): boolean
	local daemon = { world = setting("world") or ("luanti-" .. folder:gsub("[^%w_-]", "_")) }

	---@param value table
	---@return string
	function daemon.json(value)
		return (assert(minetest.write_json(value)))
	end

	---@param asked string
	---@param status integer
	---@param refusal table
	local function choose_node(asked, status, refusal)
		if status == 421 and refusal.place and refusal.place.http then
			url = refusal.place.http
		elseif asked == url and (status == 0 or status == 421 or status >= 500) then
			turn = turn % #urls + 1
			url = urls[turn]
		end
	end

	---@param path string After /v1/worlds/NAME/.
	---@param request affect.Request
	---@param callback fun(reply: affect.Reply)
	function daemon.post(path, request, callback)
		local asked = url
		local headers = table.copy(request.headers or {})
		headers[#headers + 1] = "Content-Type: " .. (request.type or "application/json")
		headers[#headers + 1] = token and "Authorization: Bearer " .. token
		http.fetch({
			url = ("%s/v1/worlds/%s/%s"):format(asked:gsub("/$", ""), escape(daemon.world), path),
			method = "POST",
			data = request.body,
			extra_headers = headers,
			timeout = request.timeout or TIMEOUT,
		}, function(result)
			local status, body = result.succeeded and result.code or 0, parse(result)
			if status == 200 and result.data:sub(1, 1) == "{" then
				return callback({ status = status, body = body })
			end
			-- Only the daemon's own refusal says anything of the request: a proxy's does not.
			status = body.error and status or 0
			choose_node(asked, status, body.error or {})
			local problem = body.error and body.error.message or "no answer from affectd at " .. asked
			local lacks_world = status == 404 and problem:find("unknown world") ~= nil
			callback({ status = status, problem = problem, lacks_world = lacks_world })
		end)
	end

	local complaints = {}

	---Logs a problem once, for as long as it lasts. Call it with nil when that is over.
	---@param topic string
	---@param problem string?
	function daemon.complain(topic, problem)
		if problem and complaints[topic] ~= problem then
			minetest.log("warning", ("[affect] %s: %s"):format(topic, problem))
		end
		complaints[topic] = problem
	end

	return daemon
end
