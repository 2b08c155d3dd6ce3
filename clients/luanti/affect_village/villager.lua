-- A villager's body. It is not saved with the map: square.lua brings it back, and its mind is in
-- the daemon.

local village = affect_village
local HEALTH, THINK_SECONDS, BLOW_SECONDS, LOST_SECONDS = 20, 0.3, 0.4, 30
-- A death that the game has just decided goes before what the view still says.
local TRUST_VIEW_AFTER_SECONDS = 5

---@class village.Villager
---@field object table
---@field role village.Role
---@field is_dead boolean
---@field health number
---@field age number In seconds.
---@field doing string
---@field not_before table<string, number>
---@field said table<string, {opinion: number, reaction: any}> Its last remark on each player.
---@field found_by table<string, boolean> Those who have seen its grave.
---@field host village.Role?
---@field alarm_until number?
---@field arrived_age number When it last got where it was going.
local Villager = {
	initial_properties = {
		visual = "upright_sprite",
		physical = true,
		collide_with_objects = false,
		stepheight = 1.1,
		static_save = false,
	},
}

---@return table feet It is nil once the body has left the map.
function Villager:feet()
	local pos = self.object:get_pos()
	return pos and vector.offset(pos, 0, -0.9 * (self.role.size or 1), 0)
end

---@param is_dead boolean
function Villager:set_dead(is_dead)
	local role, size = self.role, self.role.size or 1
	local colours = { h = role.hair, c = role.coat }
	self.is_dead, self.health, self.found_by = is_dead, HEALTH, {}
	self.not_before.trust_view = self.age + TRUST_VIEW_AFTER_SECONDS
	village.storage:set_string("dead:" .. role.name, is_dead and "yes" or "")
	self.object:set_velocity(vector.zero())
	self.object:set_properties({
		textures = {
			village.texture(is_dead and "grave" or "front", colours),
			village.texture(is_dead and "grave" or "back", colours),
		},
		visual_size = { x = 0.9 * size, y = 1.8 * size },
		collisionbox = { -0.3, -0.9 * size, -0.3, 0.3, 0.9 * size, 0.3 },
	})
end

---@param name string
function Villager:on_activate(name)
	for _, role in ipairs(village.cast) do
		self.role = role.name == name and role or self.role
	end
	if not self.role then
		return self.object:remove()
	end
	self.age, self.arrived_age, self.not_before, self.said = 0, 0, {}, {}
	self.object:set_armor_groups({ immortal = 1, fleshy = 100 })
	self.object:set_acceleration(vector.new(0, -10, 0))
	self:set_dead(village.storage:contains("dead:" .. name))
	village.present[name] = self
end

---Walks toward a place. True once it is near enough.
---@param goal table
---@param speed number
---@param near number
---@return boolean
function Villager:approach(goal, speed, near)
	local feet = self:feet()
	local has_arrived = vector.distance(feet, goal) <= near
	local from, to = vector.offset(feet, 0, 0.5, 0), vector.offset(goal, 0, 0.5, 0)
	if has_arrived then
		self.arrived_age, speed = self.age, 0
	elseif not minetest.line_of_sight(from, to) then
		local path = minetest.find_path(vector.round(from), vector.round(to), 4, 1, 2)
		to = path and path[2] or to
	end
	local way = vector.normalize(vector.new(to.x - feet.x, 0, to.z - feet.z))
	self.object:set_velocity(vector.new(way.x * speed, self.object:get_velocity().y, way.z * speed))
	if not has_arrived or near > 1 then
		self.object:set_yaw(minetest.dir_to_yaw(way))
	else
		self.object:set_yaw(math.pi)
	end
	return has_arrived
end

---The daemon knows best who lives, as after a rewind or a crash of the game.
function Villager:follow_view()
	local state = village.view:get(self.role.name)
	local is_current = affect.is_connected() and affect.unsent() == 0
	if not state or not is_current or (state.dead or false) == self.is_dead then
		self.not_before.trust_view = math.max(self.not_before.trust_view, self.age + 1)
	elseif self.age >= self.not_before.trust_view then
		self:set_dead(not self.is_dead)
	end
end

---@param seconds number
function Villager:on_step(seconds)
	self.age = self.age + seconds
	if not village.may(self, "think", THINK_SECONDS) then
		return
	end
	self:follow_view()
	self.doing = self.is_dead and "dead" or village.think(self)
	local tag = village.label(self.role.name) .. (self.doing == "calm" and "" or " (" .. self.doing .. ")")
	if tag ~= self.object:get_nametag_attributes().text then
		self.object:set_nametag_attributes({ text = tag })
	end
	if not self.is_dead and self.age - self.arrived_age > LOST_SECONDS and self.doing ~= "attacking" then
		self.object:set_pos(vector.offset(village.home_of(self.role), 0, 1, 0))
		self.arrived_age = self.age
	end
end

---@param puncher table?
---@param damage number?
function Villager:on_punch(puncher, _, tool, _, damage)
	if self.is_dead or not minetest.is_player(puncher) or not village.may(self, "blow", BLOW_SECONDS) then
		return true
	end
	damage = math.max(1, tool and tool.damage_groups.fleshy or damage or 1)
	self.health = self.health - damage
	local act = self.health <= 0 and "murder" or damage > 2 and "attack" or "punch"
	village.report(puncher --[[@as table]], act, self.role.name)
	if self.health <= 0 then
		self:set_dead(true)
	end
	return true
end

---@param player table
function Villager:on_rightclick(player)
	if not self.is_dead and minetest.is_player(player) then
		village.visit(self, player)
	end
end

minetest.register_entity("affect_village:villager", Villager)
