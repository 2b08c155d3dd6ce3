# The last-known values of one subscription.
extends Reference

var is_whole := false

# By name: the character's "state", and its "pairs" by the name that each is toward.
var _known := {}
# Where updates go. During a snapshot it is a new one, so that the old values hold meanwhile.
var _filling := _known


# Gives the names of the characters that have changed or gone.
func take(update: Dictionary) -> Array:
	if update.get("startsOver", false):
		_filling = {}
		is_whole = false
	var changed := {}
	for who in update.get("gone", []):
		_filling.erase(who)
		changed[who] = true
	for state in update.get("characters", []):
		_entry(state.name).state = _with_values(state)
		changed[state.name] = true
	for pair in update.get("pairs", []):
		if not pair.get("gone", false):
			_entry(pair.who).pairs[pair.toward] = _with_values(pair)
		elif _filling.has(pair.who):
			_filling[pair.who].pairs.erase(pair.toward)
		changed[pair.who] = true
	if update.get("snapshotEnd", false):
		for who in _known.keys() + _filling.keys():
			changed[who] = true
		_known = _filling
		is_whole = true
	return changed.keys() if is_whole else []


func state(who: String) -> Dictionary:
	return _known[who].state if _known.has(who) else {}


func value(who: String, output: String, toward: String):
	if not _known.has(who):
		return null
	return _known[who].pairs.get(toward, _known[who].state).get("values", {}).get(output)


func _entry(who: String) -> Dictionary:
	if not _filling.has(who):
		_filling[who] = {"state": {}, "pairs": {}}
	return _filling[who]


static func _with_values(message: Dictionary) -> Dictionary:
	var values := {}
	for output in message.get("outputs", []):
		if output.has("value"):
			values[output.name] = output.value.values().front()
	message["values"] = values
	return message
