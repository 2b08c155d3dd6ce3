-- The steps that the daemon has yet to acknowledge, in a file that outlasts a kill of the server.
-- Mod storage would not do: it is saved only every few seconds, so a ticket could be forgotten
-- after it was used.
--
-- Each line of the file is one of these:
--   step JSON
--   ticket CLIENT NUMBER COUNT TIME   the first COUNT steps are about to be sent
--   done COUNT                        that ticket is answered, and COUNT steps are off the list

---@class affect.Ticket
---@field client string
---@field number integer
---@field count integer
---@field time integer When it was first sent, as from os.time.

local SPARE_LINES = 1000

---@param ticket affect.Ticket
---@return string
local function ticket_line(ticket)
	return ("ticket %s %d %d %d"):format(ticket.client, ticket.number, ticket.count, ticket.time)
end

---@param path string
---@return affect.Backlog
return function(path)
	---@class affect.Backlog
	---@field ticket affect.Ticket? The one that is under way.
	local backlog = {}
	local steps, first, last = {}, 1, 0
	local file, lines = nil, 0

	---@param line string
	local function replay(line)
		local kind, rest = line:match("^(%a+) (.*)")
		local client, number, count, time = line:match("^ticket (%S+) (%d+) (%d+) (%d+)$")
		if kind == "step" then
			last = last + 1
			steps[last] = rest
		elseif client then
			backlog.ticket = {
				client = client,
				number = math.floor(number),
				count = math.min(math.floor(count), backlog.size()),
				time = math.floor(time),
			}
		elseif kind == "done" and rest:match("^%d+$") then
			for _ = 1, math.min(math.floor(rest), backlog.size()) do
				steps[first], first = nil, first + 1
			end
			backlog.ticket = nil
		else
			minetest.log("warning", "[affect] skipped a damaged line of " .. path)
		end
	end

	local function rewrite()
		local text = {}
		for i = first, last do
			text[#text + 1] = "step " .. steps[i] .. "\n"
		end
		text[#text + 1] = backlog.ticket and ticket_line(backlog.ticket) .. "\n"
		if file then
			file:close()
		end
		assert(minetest.safe_file_write(path, table.concat(text)), "affect cannot write " .. path)
		file, lines = assert(io.open(path, "ab")), #text
	end

	---@param line string
	local function record(line)
		assert(file and file:write(line, "\n") and file:flush(), "affect cannot write " .. path)
		lines = lines + 1
		replay(line)
	end

	---@return integer
	function backlog.size()
		return last - first + 1
	end

	---@param place integer From 1.
	---@return string
	function backlog.step(place)
		return steps[first + place - 1]
	end

	---@param json string
	function backlog.add(json)
		record("step " .. json)
	end

	---@param ticket affect.Ticket
	function backlog.begin(ticket)
		record(ticket_line(ticket))
	end

	---@param count integer
	function backlog.finish(count)
		record("done " .. count)
		if lines > 2 * backlog.size() + SPARE_LINES then
			rewrite()
		end
	end

	local old = io.open(path, "rb")
	if old then
		-- A line without an end was cut off, so nothing has been done about it.
		for line, ending in old:read("*a"):gsub("^\239\187\191", ""):gmatch("([^\r\n]+)([\r\n]?)") do
			if ending ~= "" then
				replay(line:trim())
			end
		end
		old:close()
	end
	rewrite()
	return backlog
end
