-- A client of affectd's JSON API for other mods. No function here waits for the daemon.

local http = minetest.request_http_api and minetest.request_http_api()
if not http then
	error("affect needs HTTP: add `secure.http_mods = affect` to minetest.conf", 0)
end

local folder = minetest.get_modpath("affect")

-- The parts are handed to each other, so that no other mod can reach `http`.
---@type affect.Daemon
local daemon = dofile(folder .. "/daemon.lua")(http)
---@type affect.Backlog
local backlog = dofile(folder .. "/backlog.lua")(minetest.get_worldpath() .. "/affect_backlog.txt")

affect = { world = daemon.world }

dofile(folder .. "/commands.lua")(daemon, backlog)
dofile(folder .. "/streams.lua")(daemon)
dofile(folder .. "/players.lua")
dofile(folder .. "/views.lua")

---Asks a Query. The callback gets its answers, or nil and the reason.
---@param query table
---@param callback fun(answers: table[]?, problem: string?)
function affect.query(query, callback)
	daemon.post("query", { body = daemon.json(query) }, function(reply)
		callback(reply.body and (reply.body.answers or {}), reply.problem)
	end)
end

---Asks for a line that a character could speak. There is no call back if the daemon is away.
---@param who string
---@param about string?
---@param callback fun(text: string)
function affect.describe(who, about, callback)
	affect.query({ questions = { { describe = { who = who }, toward = about } } }, function(answers)
		if answers and answers[1].description then
			callback(answers[1].description.text)
		end
	end)
end
