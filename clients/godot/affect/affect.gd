# A client of affectd's JSON API. docs/engines/godot.md shows its use.
extends Node

# What `state` or `value` gives for that character has changed.
signal changed(who)
# The daemon has refused a step, a question or the subscription.
signal refused(what, message)
# The daemon has answered all that was sent.
signal flushed

const Caller := preload("caller.gd")
const Mirror := preload("mirror.gd")
const WAITING_MAX := 10000
const BATCH_MAX := 500

export var url := "http://127.0.0.1:7371"
export var world := ""
var token := ""
# False while `state` and `value` give only the last that was known.
var live := false

var _sender := Caller.new()
var _waiting := []  # Steps and Questions, in order.
var _under_way := []
var _suspects := 0  # So many of the first steps go one by one, since one of them is malformed.
var _id: String = Crypto.new().generate_random_bytes(16).hex_encode()
var _ticket := 0

var _poller := Caller.new()
var _mirror := Mirror.new()
var _subscription := {}
var _cursor := ""


class Question:
	signal answered(answer)
	var fields: Dictionary


func _init() -> void:
	pause_mode = PAUSE_MODE_PROCESS
	_sender.connect("answered", self, "_on_answered")
	_poller.connect("answered", self, "_on_polled")
	_poller.connect("retrying", self, "set", ["live", false])
	add_child(_sender)
	add_child(_poller)


# Queues a step, which is applied exactly once. False if the queue is full.
func send(step: Dictionary) -> bool:
	if _waiting.size() >= WAITING_MAX:
		return false
	_waiting.append(step.duplicate(true))
	return true


# Yield on the result's "answered". The answer sees the steps that were sent before.
func ask(question: Dictionary) -> Question:
	var asked := Question.new()
	asked.fields = question.duplicate(true)
	_waiting.append(asked)
	return asked


# Takes the fields of a Subscribe, in place of those of the call before.
func follow(subscription: Dictionary) -> void:
	_subscription = subscription.duplicate(true)
	live = false
	_poll()


# Empty for a character that is not followed, or has gone.
func state(who: String) -> Dictionary:
	return _mirror.state(who)


# A number, a truth or a word; null if it is not known.
func value(who: String, output: String, toward := ""):
	return _mirror.value(who, output, toward)


func is_flushed() -> bool:
	return _waiting.empty() and _under_way.empty()


func _process(_delta: float) -> void:
	if _waiting.empty() or not _under_way.empty():
		return
	_under_way = [_waiting.pop_front()]
	if _under_way[0] is Question:
		_post(_sender, "query", {"questions": [_under_way[0].fields]})
		return
	if _suspects:
		_suspects -= 1
	else:
		while _under_way.size() < BATCH_MAX and _waiting and _waiting[0] is Dictionary:
			_under_way.append(_waiting.pop_front())
	_ticket += 1
	var ticket := [
		"Affect-Client: %s" % _id, "Affect-Ticket: %d" % _ticket, "Affect-Answered-Below: %d" % _ticket
	]
	_post(_sender, "steps", _under_way, ticket)


func _post(caller: Caller, kind: String, body, headers := []) -> void:
	if token:
		headers = headers + ["Authorization: Bearer %s" % token]
	caller.post("%s/v1/worlds/%s/%s" % [url, world.percent_encode(), kind], headers, body)


func _on_answered(reply: Dictionary) -> void:
	var sent := _under_way
	_under_way = []
	if sent[0] is Question:
		var answer: Dictionary = reply.get("answers", [reply])[0]
		if answer.has("error"):
			_report(sent[0].fields, answer.error)
		sent[0].emit_signal("answered", answer)
	elif not reply.has("error"):
		for refusal in reply.get("refusals", []):
			_report(sent[int(refusal.event)], refusal.error)
		for notice in reply.get("notices", []):
			push_warning("affectd: %s" % notice.message)
	elif sent.size() > 1 and reply.error.get("code") == "CODE_INVALID":
		_suspects = sent.size()
		_waiting = sent + _waiting
	else:
		for step in sent:
			_report(step, reply.error)
	if is_flushed():
		emit_signal("flushed")


func _poll() -> void:
	_post(_poller, "poll", {"streams": {"all": {"subscribe": _subscription}}, "cursor": _cursor})


func _on_polled(reply: Dictionary) -> void:
	if reply.has("error"):
		live = false
		_report(_subscription, reply.error)
		return
	_cursor = reply.cursor
	var names := []
	for message in reply.get("messages", []):
		names += _mirror.take(message.update)
	live = _mirror.is_whole
	_poll()
	for who in names:
		emit_signal("changed", who)


func _report(what: Dictionary, error: Dictionary) -> void:
	if get_signal_connection_list("refused").empty():
		push_error("affectd: %s" % error.message)
	emit_signal("refused", what, error.message)
