# test_godot.py runs one part at a time: godot3-server -s checks.gd --part=NAME --url=URL
extends SceneTree

var affect := preload("res://affect/affect.gd").new()
var refusals := []
var changed := []


func _initialize() -> void:
	var options := {}
	for argument in OS.get_cmdline_args():
		options[argument.split("=")[0]] = argument.substr(argument.find("=") + 1)
	affect.url = options["--url"]
	affect.token = options["--token"]
	affect.world = "village"
	affect.connect("refused", self, "_on_refused")
	affect.connect("changed", self, "_on_changed")
	root.add_child(affect)
	yield(self, "idle_frame")
	yield(follow(["p1", "p2"]), "completed")
	yield(call(options["--part"]), "completed")
	print("passed")
	quit()


func _on_refused(what: Dictionary, message: String) -> void:
	refusals.append([what, message])


func _on_changed(who: String) -> void:
	changed.append(who)


func check(truth: bool, what) -> void:
	if not truth:
		print("SCRIPT ERROR: ", what, " ", refusals)


func follow(players: Array) -> void:
	affect.follow({"who": ["traders"], "towardEach": players, "outputs": ["price"], "threshold": 0.001})
	while not affect.live:
		yield(self, "idle_frame")


func number(expression: String) -> float:
	return yield(affect.ask({"expression": expression}), "answered").value.number


func price(player: String) -> float:
	return affect.value("baker", "price", player)


func await_price(player: String) -> void:
	var exact: float = yield(number('price(baker, "%s")' % player), "completed")
	while abs(price(player) - exact) > 0.002:
		yield(self, "idle_frame")


func village() -> void:
	check(price("p1") == 1 and affect.value("hermit", "price") == null, "the start")
	affect.send({"label": "Zoë", "who": "p1"})
	affect.send({"act": "steal", "by": "p1", "to": "baker", "seen_by": ["miller", "guard"]})
	yield(await_price("p1"), "completed")
	check(price("p1") > 1.05 and price("p2") == 1, "a thief pays more")
	check(affect.state("baker").demeanour == "DEMEANOUR_IRRITABLE", affect.state("baker"))
	var answer = yield(affect.ask({"describe": {"who": "baker"}, "toward": "p1"}), "answered")
	check("Zoë stole" in answer.description.text, answer)

	affect.send({"wait": "1d"})
	affect.send({"act": "apologise", "by": "p1", "to": "baker"})
	affect.send({"act": "save_life", "by": "p1", "to": "mia", "seen_by": ["baker"]})
	affect.send({"wait": "3d"})
	affect.send({"act": "steal", "by": "p3", "to": "baker"})
	yield(await_price("p1"), "completed")
	check(price("p1") < 0.95 and price("p3") == 1, "a rescuer pays less")

	yield(follow(["p3"]), "completed")
	yield(await_price("p3"), "completed")
	check(price("p3") > 1.05 and price("p1") == 1, "other players are followed")
	check(refusals.empty() and affect.is_flushed(), "nothing was refused")


func refusals() -> void:
	for step in [{"wait": "1s"}, {"akt": "steal"}, {"remove": "nobody"}, {"wait": "2s"}]:
		affect.send(step)
	yield(affect, "flushed")
	check(yield(time_ms(), "completed") == 3000, "the good steps were applied once")
	check(refusals.size() == 2 and "akt" in refusals[0][1] and refusals[1][0].has("remove"), "steps")
	var answer = yield(affect.ask({"expression": "joy(bakr)"}), "answered")
	check("baker" in answer.error.message, answer)

	affect.follow({"who": ["milller"]})
	check("miller" in yield(affect, "refused")[1] and not affect.live, "a subscription")
	yield(follow(["p1"]), "completed")

	var taken := 0
	while affect.send({"wait": "1ms"}):
		taken += 1
	check(taken == 10000 and yield(time_ms(), "completed") == 13000, "a full queue")

	affect.url = "127.0.0.1"
	affect.send({"wait": "1s"})
	check("http://" in yield(affect, "refused")[1], "a wrong address")


# The daemon takes a batch whose answer is lost, and is killed. More is sent while it is away.
func outage() -> void:
	affect.send({"act": "steal", "by": "p2", "to": "baker"})
	yield(await_price("p2"), "completed")
	print("lose")
	while not File.new().file_exists("res://losing"):
		yield(self, "idle_frame")
	affect.send({"act": "steal", "by": "p1", "to": "baker"})
	affect.send({"wait": "1s"})
	while affect.live:
		yield(self, "idle_frame")
	affect.send({"wait": "2s"})
	check(price("p2") > 1.05 and affect.state("mia").label == "Mia", "the values hold")
	changed.clear()
	print("restart")
	check(yield(time_ms(), "completed") == 3000, "each step was applied once")
	yield(await_price("p1"), "completed")
	check(affect.live and price("p1") > 1.05 and price("p2") < 1.01, "the values catch up")
	check(affect.state("mia").empty() and "mia" in changed and refusals.empty(), "Mia has gone")


# Past the 10 s that the daemon keeps an idle connection, and the 20 s that it holds a poll.
func rest() -> void:
	yield(time_ms(), "completed")
	yield(create_timer(32), "timeout")
	check(affect.live, "it stayed live")
	yield(village(), "completed")


func time_ms() -> int:
	var asked := HTTPRequest.new()
	root.add_child(asked)
	if not affect.is_flushed():
		yield(affect, "flushed")
	asked.request(affect.url + "/v1/worlds")
	var body: PoolByteArray = yield(asked, "request_completed")[3]
	return int(parse_json(body.get_string_from_utf8()).worlds[0].get("timeMs", 0))
