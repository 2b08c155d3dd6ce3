-- A mod for the tests. It runs the Lua in the world's file `ask`, and writes the result to `answer`.

local folder = minetest.get_worldpath()

minetest.register_globalstep(function()
	local file = io.open(folder .. "/ask")
	if not file then
		return
	end
	local code = file:read("*a")
	file:close()
	os.remove(folder .. "/ask")
	local ok, value = pcall(assert(loadstring(code)))
	minetest.safe_file_write(folder .. "/answer", minetest.write_json({ ok = ok, value = value }))
end)
