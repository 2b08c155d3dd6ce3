-- Textures, drawn here as letters so that the mod needs no other game's files.

local village = affect_village

local COLOURS = {
	["."] = "#00000000",
	s = "#e8b88f",
	k = "#26201c",
	m = "#9c4a3c",
	b = "#7a5230",
	B = "#5c3c22",
	l = "#c98f4a",
	y = "#f0cb3c",
	Y = "#b8901c",
	r = "#cf3030",
	g = "#8f8f8a",
	G = "#73736f",
	w = "#e6dcc3",
	W = "#d6caac",
}

local PICTURES = {
	front = [[
		..hhhh.. .hhhhhh. .hssssh. .skssks. .ssssss. .ssmmss. ..ssss.. cccccccc
		cccccccc cccccccc sccccccs .BBBBBB. .cccccc. .bb..bb. .bb..bb. .kk..kk.]],
	back = [[
		..hhhh.. .hhhhhh. .hhhhhh. .hhhhhh. .hhhhhh. .shhhhs. ..ssss.. cccccccc
		cccccccc cccccccc sccccccs .BBBBBB. .cccccc. .bb..bb. .bb..bb. .kk..kk.]],
	grave = [[
		........ ........ ........ ........ ........ ........ ........ ..gggg..
		.gggggg. .ggGGgg. .gGGGGg. .ggGGgg. .ggGGgg. .gggggg. .gggggg. GGGGGGGG]],
	coin = "........ ..YYYY.. .YyyyyY. .YyYYyY. .YyYYyY. .YyyyyY. ..YYYY.. ........",
	loaf = "........ ........ ..llll.. .lwllwl. llwllwll llllllll .bbbbbb. ........",
	apple = "....B... ...B.... .rrBrrr. rrwrrrrr rrrrrrrr rrrrrrrr .rrrrrr. ..rr.r..",
	paving = "gggGgggg gggGgggg gggGgggg GGGGGGGG gggggggG gggggggG gggggggG GGGGGGGG",
	wall = "BBBBBBBB BwwwwwwB BwwWwwwB BwwwwwwB BwwwwWwB BwWwwwwB BwwwwwwB BBBBBBBB",
	awning = "rrwwrrww rrwwrrww rrwwrrww rrwwrrww rrwwrrww rrwwrrww rrwwrrww rrwwrrww",
	chest = "BBBBBBBB BllllllB BllllllB BBByyBBB BllYYllB BllllllB BllllllB BBBBBBBB",
}

---@param name string
---@param colours table<string, string>? For the letters h and c.
---@return string
function village.texture(name, colours)
	local pixels = {}
	for letter in PICTURES[name]:gmatch("%S") do
		pixels[#pixels + 1] = COLOURS[letter] or (colours or {})[letter]
	end
	return "[png:" .. minetest.encode_base64(minetest.encode_png(8, #pixels / 8, pixels))
end
