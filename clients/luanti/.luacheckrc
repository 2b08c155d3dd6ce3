std = "luajit"
max_line_length = 120
globals = { "affect", "affect_village" }
read_globals = {
	"minetest",
	"vector",
	"SecureRandom",
	math = { fields = { "round" } },
	table = { fields = { "copy", "indexof" } },
}
