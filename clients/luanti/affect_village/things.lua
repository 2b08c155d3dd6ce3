-- The village's own items and building blocks, so that it works in any game.

local village = affect_village

village.COIN = "affect_village:coin"
minetest.register_craftitem(village.COIN, {
	description = "Coin",
	inventory_image = village.texture("coin"),
	stack_max = 999,
})

---Each with its price for a stranger.
village.WARES = { loaf = 10, apple = 6 }
for name, price in pairs(village.WARES) do
	minetest.register_craftitem("affect_village:" .. name, {
		description = name:gsub("^.", string.upper),
		inventory_image = village.texture(name),
		on_use = minetest.item_eat(price / 2),
	})
end

for _, name in ipairs({ "paving", "wall", "awning" }) do
	minetest.register_node("affect_village:" .. name, {
		description = "Village " .. name,
		tiles = { village.texture(name) },
		paramtype = name == "awning" and "light" or "none",
		sunlight_propagates = name == "awning",
		groups = { cracky = 2 },
		is_ground_content = false,
	})
end
