---@meta
-- What the mods use of Luanti, for the type checker.

---@type table<string, any>
minetest = {}
---@type table<string, any>
vector = {}
---@type fun(): table?
SecureRandom = nil
---@type fun(x: number): integer
math.round = nil
---@type fun(t: table): table
table.copy = nil
---@type fun(list: table, value: any): integer
table.indexof = nil
---@type fun(text: string, separator: string): string[]
string.split = nil
---@type fun(text: string): string
string.trim = nil
