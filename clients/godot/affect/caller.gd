# Posts one request at a time, and repeats it until the daemon answers.
# HTTPRequest connects anew each time, so it never meets a connection that was closed as idle.
extends HTTPRequest

# A refusal is a reply with "error".
signal answered(reply)
signal retrying

const PAUSE_SECONDS := 0.5
const TIMEOUT_SECONDS := 30  # Longer than the daemon holds a long poll.
const CHUNK_BYTES := 1 << 20  # Godot reads one chunk in a frame.

var _url: String
var _headers: Array
var _body: String
var _first_sent_ms: int
var _has_warned := false
var _pause := Timer.new()


func _init() -> void:
	timeout = TIMEOUT_SECONDS
	download_chunk_size = CHUNK_BYTES
	max_redirects = 0
	connect("request_completed", self, "_on_completed")
	_pause.one_shot = true
	_pause.connect("timeout", self, "_repeat")
	add_child(_pause)


# Gives up the request before it, if that is still under way.
func post(url: String, headers: Array, body) -> void:
	cancel_request()
	_pause.stop()
	_url = url
	_headers = headers + ["Content-Type: application/json"]
	_body = to_json(body)
	_first_sent_ms = OS.get_ticks_msec()
	_attempt(_headers)


func _repeat() -> void:
	var age_ms := OS.get_ticks_msec() - _first_sent_ms
	_attempt(_headers + ["Affect-Age-Ms: %d" % age_ms])


func _attempt(headers: Array) -> void:
	var error := request(_url, headers, true, HTTPClient.METHOD_POST, _body)
	if error == ERR_INVALID_PARAMETER:
		call_deferred("_refuse", '"%s" is no address such as http://HOST:PORT' % _url)


func _on_completed(result: int, status: int, _reply_headers, body: PoolByteArray) -> void:
	if result != RESULT_SUCCESS or status >= 500:
		if not _has_warned:
			push_warning("%s does not answer (result %d, status %d); retrying" % [_url, result, status])
		_has_warned = true
		_pause.start(PAUSE_SECONDS)
		emit_signal("retrying")
		return
	_has_warned = false
	var reply = JSON.parse(body.get_string_from_utf8()).result
	if reply is Dictionary:
		emit_signal("answered", reply)
	else:
		_refuse("%s answered %d, and is not affectd" % [_url, status])


func _refuse(message: String) -> void:
	emit_signal("answered", {"error": {"message": message}})
