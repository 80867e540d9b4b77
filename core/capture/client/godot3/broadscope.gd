# Sends a Godot 3 game's 2D physics to Broadscope. Add this script as an autoload; it needs no other code.
#
# It writes to BROADSCOPE_TARGET, else to the project setting broadscope/target, else to a viewer on this computer.
# It never waits for the viewer, and it does nothing in an exported game.
#
# warnings-disable
extends Node

const USUAL_PORT := 7447
const FRAMES_BETWEEN_TRIES := 30
const MOST_WAITING := 1 << 20
const CLOSING_MSEC := 250

# The limits of the trace format.
const MOST_TYPES := 250
const MOST_PIECES := 256
const MOST_POINTS := 10000
const FURTHEST := 1e7

const CONTACTS_ASKED_FOR := 32
const RESULTS_ASKED_FOR := 256
const ALL_LAYERS := 0xFFFFFFFF
const TELEPORT_PIXELS := 16.0
# By the kind of thing that a script may find in an area, with no signal connected.
const SIGNS_OF_POLLING := {
	"body": ["overlapping_bodies", "overlaps_body", "intersect_", "disconnect(", "ONESHOT"],
	"area": ["overlapping_areas", "overlaps_area", "intersect_", "disconnect(", "ONESHOT"],
}

const AREA := ""
const STATIC := "static"
const KINEMATIC := "kinematic"
const DYNAMIC := "dynamic"


# A file or a viewer. What a viewer has not yet taken waits here.
class Link:
	var file: File
	var peer: StreamPeerTCP
	var host := ""
	var port := 0
	var waiting := PoolByteArray()

	# Returns what is wrong with the target, or "".
	func open(target: String) -> String:
		if not target.begins_with("tcp:"):
			var opened := File.new()
			if opened.open(target, File.WRITE) != OK:
				return "the file cannot be written"
			file = opened
			return ""
		var parts := target.split(":")
		var address: String = parts[1] if parts.size() == 3 else ""
		var number: String = parts[parts.size() - 1] if parts[parts.size() - 1] else str(USUAL_PORT)
		if address in ["", "localhost"]:
			address = "127.0.0.1"
		# Host names are not accepted, because looking one up can take seconds.
		if parts.size() > 3 or not address.is_valid_ip_address():
			return "the host must be an IPv4 address"
		if not number.is_valid_integer() or number.length() > 5 or int(number) < 1 or int(number) > 65535:
			return "the port must be from 1 to 65535"
		host = address
		port = int(number)
		return ""

	# Returns true if there is someone to write to.
	func poll(may_dial: bool) -> bool:
		if file:
			return true
		if not peer and not may_dial:
			return false
		# Godot logs each refused connection as an error. From 3.4 on, that can be turned off.
		var logs = Engine.get("print_error_messages")
		if logs:
			Engine.set("print_error_messages", false)
		if not peer and (logs != null or _may_have_viewer()):
			peer = StreamPeerTCP.new()
			peer.connect_to_host(host, port)
		var status := peer.get_status() if peer else StreamPeerTCP.STATUS_NONE
		if logs:
			Engine.set("print_error_messages", true)
		if status == StreamPeerTCP.STATUS_CONNECTED:
			_flush()
			return peer != null
		if status != StreamPeerTCP.STATUS_CONNECTING:
			_hang_up()
		return false

	func write(line: String) -> void:
		if file:
			file.store_line(line)
			if file.has_method("flush"):
				file.call("flush")
		elif peer:
			waiting.append_array((line + "\n").to_utf8())
			_flush()

	func close() -> void:
		var until := OS.get_ticks_msec() + CLOSING_MSEC
		while waiting.size() > 0 and OS.get_ticks_msec() < until:
			OS.delay_msec(1)
			_flush()
		if file:
			file.close()
		file = null
		_hang_up()

	# A port on this computer that can be bound has no viewer, and finding that out logs no error.
	func _may_have_viewer() -> bool:
		if host != "127.0.0.1":
			return true
		var probe := TCP_Server.new()
		var is_free := probe.listen(port, host) == OK
		probe.stop()
		return not is_free

	func _flush() -> void:
		if waiting.size() == 0:
			return
		var result := peer.put_partial_data(waiting)
		if result[0] != OK:
			_hang_up()
		elif result[1] == waiting.size():
			waiting = PoolByteArray()
		elif result[1] > 0:
			waiting = waiting.subarray(result[1], -1)

	func _hang_up() -> void:
		peer = null
		waiting = PoolByteArray()


# Turns the physics server's shapes into the pieces of a trace's shape.
class Outliner:
	const HALF_PLANE_REACH := 10000.0
	const HALF_CIRCLE_SIDES := 12

	var pieces := []
	var reach := 0.0  # No point is further than this from the origin.
	var rough := false  # The engine may report a touch that the pieces do not have.
	var failed := false

	func add(shape: RID, place: Transform2D) -> void:
		var data = Physics2DServer.shape_get_data(shape)
		match Physics2DServer.shape_get_type(shape):
			Physics2DServer.SHAPE_CIRCLE:
				_add_round(0.0, data, place)
			Physics2DServer.SHAPE_CAPSULE:
				_add_round(data.x / 2, data.y, place)
			Physics2DServer.SHAPE_RECTANGLE:
				rough = rough or abs(place.x.normalized().dot(place.y.normalized())) > 0.001
				_add_points("polygon", [-data, Vector2(data.x, -data.y), data, Vector2(-data.x, data.y)], place)
			Physics2DServer.SHAPE_CONVEX_POLYGON:
				_add_convex(Array(data), place)
			Physics2DServer.SHAPE_SEGMENT:
				_add_points("chain", [data.position, data.size], place)
			Physics2DServer.SHAPE_CONCAVE_POLYGON:
				_add_segments(data, place)
			Physics2DServer.SHAPE_RAY:
				rough = true
				_add_points("chain", [Vector2(), Vector2(0, data.length)], place)
			Physics2DServer.SHAPE_LINE:
				var middle: Vector2 = data[0] * data[1]
				var along: Vector2 = data[0].tangent() * HALF_PLANE_REACH
				var back: Vector2 = middle - data[0] * HALF_PLANE_REACH
				rough = true
				_add_points("polygon", [middle - along, middle + along, back + along, back - along], place)
			_:
				failed = true

	func _add_round(half_length: float, radius: float, place: Transform2D) -> void:
		var scale := place.x.length()
		var end := Vector2(0, half_length)
		if abs(place.y.length() - scale) + abs(place.x.normalized().dot(place.y)) > scale * 0.001:
			var corners := []
			for side in [1, -1]:
				for i in range(HALF_CIRCLE_SIDES + 1):
					corners.append((end + Vector2(radius, 0).rotated(PI * i / HALF_CIRCLE_SIDES)) * side)
				if half_length == 0:
					corners.pop_back()
			rough = true
			_add_points("polygon", corners, place)
			return
		var ends := _placed([-end, end], place, radius * scale)
		if ends and half_length == 0:
			pieces.append({"circle": radius * scale, "centre": ends[0]})
		elif ends:
			pieces.append({"capsule": ends, "radius": radius * scale})

	func _add_convex(corners: Array, place: Transform2D) -> void:
		if corners.size() > 1 and corners.front() == corners.back():
			corners.pop_back()
		if corners.size() < 3 or corners.size() > MOST_POINTS:
			failed = true
			return
		# Godot takes the polygon to be convex, whether or not it is.
		rough = rough or Geometry.convex_hull_2d(corners).size() <= corners.size()
		_add_points("polygon", corners, place)

	func _add_segments(ends: PoolVector2Array, place: Transform2D) -> void:
		var chain := []
		for i in range(0, ends.size() - 1, 2):
			if chain and (chain.back() != ends[i] or chain.size() == MOST_POINTS):
				_add_points("chain", chain, place)
				chain = []
			if not chain:
				chain.append(ends[i])
			chain.append(ends[i + 1])
		if chain:
			_add_points("chain", chain, place)

	func _add_points(kind: String, points: Array, place: Transform2D) -> void:
		var placed := _placed(points, place, 0.0)
		if placed:
			pieces.append({kind: placed})

	# Returns nothing if a trace cannot hold one of the numbers. The test is written so that NaN fails it.
	func _placed(points: Array, place: Transform2D, radius: float) -> Array:
		var placed := []
		for point in points:
			var at: Vector2 = place.xform(point)
			if not (radius >= 0 and at.length() + radius < FURTHEST):
				failed = true
				return []
			reach = max(reach, at.length() + radius)
			placed.append([at.x, at.y])
		return placed


# One object of the trace: a node's shapes, its one-way shapes, or a cell of a TileMap.
class Part:
	var id: String  # As JSON, like every id here.
	var shape: String
	var one_way := false
	var offset := Vector2()


# A body, an area or a TileMap.
class Thing:
	var node: Node2D
	var rid: RID
	var serial: int
	var label: String
	var id: String
	var naming: String  # Its keys "type" and "name".
	var kind := AREA
	var is_map := false
	var is_rigid := false

	var parts := {}
	var shape_state := []
	var reach := 0.0
	var rough := false
	var disabled := false
	var stretch := Transform2D()  # What is left of its transform without the place and the turn.

	var pose := Transform2D()
	var step := Vector2()
	var velocity := Vector2()
	var is_new := true
	var moved := false
	var jumped := false
	var turned := false  # It turned on its last move, which a kinematic body's bounds follow a step late.
	var changed_on := 0
	var filter := []
	var traits := []
	var asleep := false
	var was_asleep := false
	var partial := false
	var deaf := ""

	var swept := false
	var listens := false
	var asked := false  # The server reports its contacts only because this script asked.
	var touching = null  # Its partners when it was last awake: the id of a part, and that part's Thing.
	var exceptions := []
	var exceptions_lost := false
	var slides := []
	var inside := {}
	var untested := {}  # What lay still beside this area when one of them changed.

	var tile_hash := 0
	var tiles := {}
	var unsettled := {}


var _link := Link.new()
var _header := ""
var _number := -1
var _recording := false
var _whole := true

var _world: World2D
var _world_sizes := {}
var _worlds_of_nodes := {}
var _arrivals := {}
var _things := {}  # By the instance ids of their nodes.
var _rays := {}
var _layerless := []  # The things that no query can find.
var _unsure := []  # The things that a ray may go through.
var _outgrown := []  # The kinematic bodies whose bounds are from before they were turned or scaled.
var _serial := 0
var _type_counts := {}
var _scripts := {}
var _polled := {}  # The kinds in SIGNS_OF_POLLING that some script may look for.
var _query := Physics2DShapeQueryParameters.new()
var _query_box := RectangleShape2D.new()

var _objects := []
var _gone := []
var _pairs := {}
var _contacts := []
var _ignored := []
var _queries := []
var _notes := []
var _noted := {}


func _ready() -> void:
	set_physics_process(false)
	if not OS.has_feature("editor"):
		return
	var target := OS.get_environment("BROADSCOPE_TARGET")
	if not target:
		target = _setting("broadscope/target")
	var problem := _link.open(target if target else "tcp:")
	if problem:
		push_warning('Broadscope is off. It cannot use "%s": %s.' % [target, problem])
		return
	_header = _make_header()
	pause_mode = PAUSE_MODE_PROCESS
	# The last step's results are read before any of the game's scripts moves a node again.
	process_priority = -(1 << 30)
	set_physics_process(true)


func _exit_tree() -> void:
	_stop()
	_link.close()


func _physics_process(delta: float) -> void:
	_number += 1
	if not _link.poll(_number % FRAMES_BETWEEN_TRIES == 0):
		_stop()
		return
	if not _recording:
		_start()
	if get_tree().paused or _link.waiting.size() > MOST_WAITING:
		_whole = true
		for thing in _things.values():
			_stop_asking(thing)
		return
	_admit_arrivals()
	_read_step(delta)
	_link.write(_take_frame(delta))
	_whole = false


# Puts a text on the timeline, at the next frame.
func note(text) -> void:
	if _recording and _notes.size() < 1000:
		_notes.append(_quoted(str(text)))


# ---- The header and the frame ----


func _make_header() -> String:
	var expect := []
	for pair in (_setting("broadscope/expect") + "," + OS.get_environment("BROADSCOPE_EXPECT")).split(",", false):
		var names: PoolStringArray = _cleaned(pair).split(":")
		if names.size() == 2 and names[0].strip_edges() and names[1].strip_edges():
			expect.append([names[0].strip_edges(), names[1].strip_edges()])
		else:
			push_warning('Broadscope skips the expected pair "%s". Write it like player:coin.' % pair)
	var layers := []
	for layer in range(1, 33):
		layers.append(_cleaned(_setting("layer_names/2d_physics/layer_%d" % layer)))
	while layers and not layers.back():
		layers.pop_back()
	var version := Engine.get_version_info()
	var header := {
		"game": _cleaned(_setting("application/config/name")),
		"engine": "Godot %d.%d.%d" % [version.major, version.minor, version.patch],
		"margin": 0.1,
		"lag": 1,
		"masks": "either",
		"never": [[STATIC, STATIC], [STATIC, KINEMATIC], [KINEMATIC, KINEMATIC]],
		"expect": expect,
		"layers": layers,
	}
	return '{"format":"broadscope-trace","version":2,' + to_json(header).trim_prefix("{")


func _take_frame(delta: float) -> String:
	var line := str('{"frame":', _number, ',"dt":', delta if delta >= 0 and delta < FURTHEST else 0.0)
	if not _whole:
		line += ',"keep":true' + _list("gone", _gone)
	line += _list("objects", _objects) + _list("pairs", _pairs.keys()) + _list("contacts", _contacts)
	line += _list("ignored", _ignored) + _list("queries", _queries) + _list("notes", _notes)
	for list in [_objects, _gone, _pairs, _contacts, _ignored, _queries, _notes]:
		list.clear()
	return line + "}"


static func _list(key: String, items: Array) -> String:
	return str(',"', key, '":[', PoolStringArray(items).join(","), "]") if items else ""


static func _setting(key: String) -> String:
	return str(ProjectSettings.get_setting(key)) if ProjectSettings.has_setting(key) else ""


# Godot writes control characters and surrogates in ways that are not valid JSON or UTF-8.
static func _cleaned(text: String) -> String:
	for i in range(text.length()):
		var code := text.ord_at(i)
		if code < 32 or (code >= 0xD800 and code < 0xE000) or code > 0x10FFFF:
			text[i] = " " if code < 32 else "?"
	return text


static func _quoted(text: String) -> String:
	return to_json(_cleaned(text))


func _note_once(text: String) -> void:
	if not _noted.has(text):
		_noted[text] = true
		note(text)


# ---- Following the tree ----


func _start() -> void:
	_recording = true
	_whole = true
	_link.write(_header)
	get_tree().connect("node_added", self, "_on_node_added")
	get_tree().connect("node_removed", self, "_on_node_removed")
	_add_branch(get_tree().root)


func _stop() -> void:
	if not _recording:
		return
	_recording = false
	get_tree().disconnect("node_added", self, "_on_node_added")
	get_tree().disconnect("node_removed", self, "_on_node_removed")
	for key in _things.keys():
		_forget(key)
	for list in [_world_sizes, _worlds_of_nodes, _arrivals, _rays, _layerless, _unsure, _outgrown, _gone, _notes, _noted]:
		list.clear()
	_world = null


func _add_branch(node: Node) -> void:
	_on_node_added(node)
	for child in node.get_children():
		_add_branch(child)


func _on_node_added(node: Node) -> void:
	_read_script(node.get_script())
	if not (node is CollisionObject2D or node is TileMap or node is RayCast2D):
		return
	var world: World2D = node.get_world_2d()
	_arrivals[node.get_instance_id()] = node
	_worlds_of_nodes[node.get_instance_id()] = world
	_world_sizes[world] = _world_sizes.get(world, 0) + 1


func _on_node_removed(node: Node) -> void:
	var key := node.get_instance_id()
	if not _worlds_of_nodes.has(key):
		return
	var world: World2D = _worlds_of_nodes[key]
	_world_sizes[world] -= 1
	if _world_sizes[world] == 0:
		_world_sizes.erase(world)
	for list in [_worlds_of_nodes, _arrivals, _rays]:
		list.erase(key)
	if _things.has(key):
		_forget(key)


func _forget(key: int) -> void:
	var thing: Thing = _things[key]
	_stop_asking(thing)
	for part in thing.parts.values():
		_gone.append(part.id)
	# Things that refer to each other would never be freed.
	thing.touching = null
	for list in [thing.parts, thing.inside, thing.untested]:
		list.clear()
	_things.erase(key)


# An area with no signal connected may still be heard, by a script that asks it or that listens only for a while.
func _read_script(script: Script) -> void:
	while script and script != get_script() and not _scripts.has(script.get_instance_id()):
		_scripts[script.get_instance_id()] = true
		var may_do_anything: bool = not (script is GDScript and script.has_source_code())
		var code := ""
		for line in script.source_code.split("\n"):
			if not line.strip_edges().begins_with("#"):
				code += line
				may_do_anything = may_do_anything or line.match("*yield(*_entered*") or line.match("*yield(*_exited*")
		for kind in SIGNS_OF_POLLING:
			for clue in SIGNS_OF_POLLING[kind]:
				if may_do_anything or clue in code:
					_polled[kind] = true
		script = script.get_base_script()


# Objects in different worlds never meet, so only one world is shown: the one with clearly the most in it.
func _choose_world() -> void:
	var before := _world
	for world in _world_sizes:
		if _world_sizes[world] > _world_sizes.get(_world, 0) * (2 if before else 1):
			_world = world
	if _world_sizes.size() > 1:
		_note_once("The game has more than one World2D. Only the fullest is shown.")
	if _world == before:
		return
	for key in _things.keys():
		_forget(key)
	_rays.clear()
	for key in _worlds_of_nodes:
		_arrivals[key] = instance_from_id(key)


func _admit_arrivals() -> void:
	_choose_world()
	for key in _arrivals:
		var node: Node2D = _arrivals[key]
		if _worlds_of_nodes[key] != _world:
			continue
		if node is RayCast2D:
			_rays[key] = node
		else:
			_things[key] = _make_thing(node)
	_arrivals.clear()


func _make_thing(node: Node2D) -> Thing:
	var thing := Thing.new()
	var type := _type_of(node)
	if not _type_counts.has(type) and _type_counts.size() >= MOST_TYPES:
		type = "other"
	_type_counts[type] = _type_counts.get(type, 0) + 1
	_serial += 1
	thing.node = node
	thing.serial = _serial
	thing.label = "%s#%d" % [type, _type_counts[type]]
	thing.id = _quoted(thing.label)
	thing.naming = ',"type":' + _quoted(type)
	if not node.name.begins_with("@"):
		thing.naming += ',"name":' + _quoted(node.name)
	thing.is_map = node is TileMap
	thing.is_rigid = node is RigidBody2D
	if not thing.is_map:
		thing.rid = node.get_rid()
	if not node is Area2D:
		thing.kind = STATIC
	return thing


static func _type_of(node: Node) -> String:
	# Godot 3 keeps groups in no order, and has some of its own among them.
	var groups := node.get_groups()
	groups.sort()
	for group in groups:
		var is_internal: bool = group.trim_suffix("_internal") in ["", "idle_process", "physics_process"]
		if not (is_internal or group.begins_with("_") or group.begins_with("root_canvas")):
			return _cleaned(group)
	# The second "coin" under one parent is called "@coin@2".
	var type: String = node.name.split("@")[1] if node.name.begins_with("@") else node.name
	type = type.rstrip("0123456789")
	return _cleaned(type) if type else node.get_class()


# ---- Objects ----


func _read_step(delta: float) -> void:
	var things := _things.values()
	var areas := []
	var maps := []
	_layerless.clear()
	_unsure.clear()
	_outgrown.clear()
	for thing in things:
		if thing.is_map:
			_read_map(thing, delta)
			maps.append(thing)
		elif thing.kind == AREA:
			_read_area(thing, delta)
			areas.append(thing)
		else:
			_read_body(thing, delta)
		if thing.node.collision_layer == 0 and thing.parts:
			_layerless.append(thing)
		if _rays and thing.parts and (thing.rough or thing.swept or thing.turned or thing.is_new):
			_unsure.append(thing)
	if areas:
		_find_untested(things, areas)
	for area in areas:
		_mark_areas_that_miss(area)
	for thing in things:
		if not thing.parts or thing.is_map:
			pass
		elif thing.kind == AREA:
			_read_overlaps(thing, maps)
		else:
			_read_exceptions(thing)
			if thing.kind == DYNAMIC:
				_read_contacts(thing)
			elif thing.node is KinematicBody2D:
				_read_slides(thing)
		_write_thing(thing)
	for ray in _rays.values():
		if ray.enabled and ray.can_process():
			_read_ray(ray)


func _read_area(thing: Thing, delta: float) -> void:
	_move(thing, Physics2DServer.area_get_transform(thing.rid), Vector2(), delta)
	_read_shapes(thing)


# The server is asked, and not the node, because a node may be ahead of what the engine has tested.
func _read_body(thing: Thing, delta: float) -> void:
	var mode := Physics2DServer.body_get_mode(thing.rid)
	var state := Physics2DServer.body_get_direct_state(thing.rid)
	if mode == Physics2DServer.BODY_MODE_STATIC:
		thing.kind = STATIC
	else:
		thing.kind = KINEMATIC if mode == Physics2DServer.BODY_MODE_KINEMATIC else DYNAMIC
	_move(thing, state.transform, Vector2() if thing.kind == STATIC else state.linear_velocity, delta)
	_read_shapes(thing)
	thing.was_asleep = thing.asleep or thing.is_new or _whole
	thing.asleep = thing.kind == DYNAMIC and state.sleeping
	thing.swept = thing.is_rigid and thing.node.continuous_cd != RigidBody2D.CCD_MODE_DISABLED
	if thing.kind != DYNAMIC:
		_stop_asking(thing)
		thing.partial = thing.turned and not thing.moved
		if thing.partial and thing.parts:
			_outgrown.append(thing)


func _move(thing: Thing, pose: Transform2D, velocity: Vector2, delta: float) -> void:
	var step := Vector2() if thing.is_new else pose.origin - thing.pose.origin
	thing.moved = pose != thing.pose or velocity != thing.velocity
	thing.jumped = false
	if step.length() > TELEPORT_PIXELS:
		# Godot does not tell of a teleport, so it is a step that the motion so far does not explain.
		var error := min(step.length(), step.distance_to(thing.step)) - thing.step.length() / 2
		if thing.kind == DYNAMIC:
			error = min(step.distance_to(velocity * delta), step.distance_to(thing.velocity * delta))
			error -= max(velocity.length(), thing.velocity.length()) * delta
		thing.jumped = error > TELEPORT_PIXELS
	var turns := pose.x != thing.pose.x or pose.y != thing.pose.y
	if thing.kind != DYNAMIC and turns:
		var stretch := Transform2D(-pose.x.angle(), Vector2()) * Transform2D(pose.x, pose.y, Vector2())
		if not stretch.x.distance_to(thing.stretch.x) + stretch.y.distance_to(thing.stretch.y) < 0.0001:
			thing.stretch = stretch
			thing.shape_state = []
		# A node that faces the other way has not swung round.
		thing.jumped = thing.jumped or (not thing.is_new and pose.x.dot(thing.pose.x) < 0)
	elif thing.kind == DYNAMIC and thing.stretch != Transform2D.IDENTITY:
		thing.stretch = Transform2D.IDENTITY
		thing.shape_state = []
	if pose != thing.pose:
		thing.turned = thing.kind == KINEMATIC and turns and not thing.is_new
	thing.pose = pose
	thing.step = step
	thing.velocity = velocity


# No signal tells that a shape has changed, so enough to show a change is compared on every frame.
func _read_shapes(thing: Thing) -> void:
	var node = thing.node
	var owners: Array = node.get_shape_owners()
	var state := [owners]
	for holder in owners:
		var count: int = node.shape_owner_get_shape_count(holder)
		if count > 0:
			var shape: RID = node.shape_owner_get_shape(holder, 0).get_rid()
			state += [
				count,
				shape,
				Physics2DServer.shape_get_data(shape) if count == 1 else null,
				node.shape_owner_get_transform(holder),
				node.is_shape_owner_disabled(holder),
				node.is_shape_owner_one_way_collision_enabled(holder),
			]
	state = [state.hash()]
	if state != thing.shape_state:
		thing.shape_state = state
		_outline(thing, owners)


func _outline(thing: Thing, owners: Array) -> void:
	var node = thing.node
	var enabled := []
	for holder in owners:
		if node.shape_owner_get_shape_count(holder) > 0 and not node.is_shape_owner_disabled(holder):
			enabled.append(holder)
	thing.disabled = enabled.empty()
	var solid := Outliner.new()
	var one_way := Outliner.new()
	var prefix := "area" if thing.kind == AREA else "body"
	for holder in owners if thing.disabled else enabled:
		for i in range(node.shape_owner_get_shape_count(holder)):
			var index: int = node.shape_owner_get_shape_index(holder, i)
			var shape: Shape2D = node.shape_owner_get_shape(holder, i)
			var place: Transform2D = Physics2DServer.call(prefix + "_get_shape_transform", thing.rid, index)
			var yields: bool = thing.kind != AREA and node.is_shape_owner_one_way_collision_enabled(holder)
			var outliner := one_way if yields or shape is RayShape2D else solid
			outliner.add(shape.get_rid(), thing.stretch * place)

	var before := thing.parts
	thing.parts = {}
	thing.reach = 0.0
	thing.rough = false
	for outliner in [solid, one_way]:
		for first in range(0, outliner.pieces.size(), MOST_PIECES):
			var label := "%s/%d" % [thing.label, thing.parts.size()] if thing.parts else thing.label
			var last := int(min(first + MOST_PIECES, outliner.pieces.size())) - 1
			var part := _make_part(label, outliner.pieces.slice(first, last), outliner == one_way)
			thing.parts[part.id] = part
		_take_measures(thing, outliner)
	thing.filter = []
	for id in before:
		if not thing.parts.has(id):
			_gone.append(id)
	thing.traits = []


func _make_part(label: String, pieces: Array, one_way: bool) -> Part:
	var part := Part.new()
	part.id = _quoted(label)
	part.shape = to_json(pieces[0] if pieces.size() == 1 else pieces)
	part.one_way = one_way
	return part


func _take_measures(thing: Thing, outliner: Outliner) -> void:
	thing.reach = max(thing.reach, outliner.reach)
	thing.rough = thing.rough or outliner.rough or outliner.failed
	if outliner.failed:
		_note_once("A shape of %s is left out. It is empty, too large or of an unknown kind." % thing.label)


func _write_thing(thing: Thing) -> void:
	var node = thing.node
	var off := "its collision shape is disabled" if thing.disabled else ""
	var blind := ""
	if thing.kind == AREA and not node.monitoring:
		blind = "monitoring is off"
		if not off and not node.monitorable:
			off = "monitoring and monitorable are off"
	var partial := thing.partial or thing.exceptions_lost
	var traits := [thing.kind, node.collision_layer, node.collision_mask, off, blind, thing.deaf, thing.asleep, partial]
	var reshaped := _whole or thing.traits.empty()
	var keys := ""
	if reshaped or traits != thing.traits:
		thing.traits = traits
		keys = _keys_of_traits(traits)
	elif not thing.moved:
		return
	thing.is_new = false
	keys += str(',"radians":', thing.pose.x.angle())
	if thing.kind == DYNAMIC or thing.kind == KINEMATIC or thing.is_rigid:
		keys += str(',"velocity":[', thing.velocity.x, ",", thing.velocity.y, "]")
	if thing.jumped:
		keys += ',"jumped":true'
	for part in thing.parts.values():
		_write_part(thing, part, keys, reshaped)


static func _keys_of_traits(traits: Array) -> String:
	var keys := {
		"body": traits[0],
		"sensor": traits[0] == AREA,
		"off": traits[3],
		"blind": traits[4],
		"deaf": traits[5],
		"asleep": traits[6],
		"partial": traits[7],
	}
	var text := str(',"category":', traits[1] & ALL_LAYERS, ',"mask":', traits[2] & ALL_LAYERS)
	for key in keys:
		text += str(',"', key, '":', to_json(keys[key]) if keys[key] else "null")
	return text


func _write_part(thing: Thing, part: Part, keys: String, with_shape: bool) -> void:
	var at: Vector2 = thing.pose.xform(part.offset) if thing.is_map else thing.pose.origin
	if with_shape:
		keys += str(thing.naming, ',"shape":', part.shape, ',"oneWay":', "true" if part.one_way else "null")
		keys += ',"partOf":' + (thing.id if thing.is_map or thing.parts.size() > 1 else "null")
	_objects.append(str('{"id":', part.id, ',"at":[', at.x, ",", at.y, "]", keys, "}"))


# ---- TileMaps ----


func _read_map(thing: Thing, delta: float) -> void:
	var map: TileMap = thing.node
	thing.kind = KINEMATIC if map.collision_use_kinematic else STATIC
	_move(thing, map.global_transform, Vector2(), delta)
	var settings := [map.tile_set, map.cell_size, map.mode, map.collision_use_parent, map.collision_layer == 0]
	var stale := {}
	if settings != thing.shape_state:
		thing.shape_state = settings
		thing.tile_hash = 0
		stale = thing.tiles
		thing.tiles = {}
	var data: PoolIntArray = map.get("tile_data")
	if hash(data) != thing.tile_hash:
		thing.tile_hash = hash(data)
		_find_changed_tiles(thing, data, stale)
	# A changed cell reaches the server at the end of the frame, so it is read twice.
	var cells := thing.unsettled
	thing.unsettled = stale
	for cell in stale:
		cells[cell] = true
	if cells:
		_read_cells(thing, cells)
		thing.changed_on = _number
		thing.filter = []


static func _find_changed_tiles(thing: Thing, data: PoolIntArray, changed: Dictionary) -> void:
	var before := thing.tiles
	thing.tiles = {}
	# Each cell is three numbers: its column and row in 16 bits each, its tile, and its place in an atlas.
	for i in range(0, data.size() - 2, 3):
		var cell := Vector2(((data[i] & 0xFFFF) ^ 0x8000) - 0x8000, data[i] >> 16)
		var tile := data[i + 1] ^ (data[i + 2] << 32)
		thing.tiles[cell] = tile
		if before.get(cell) != tile:
			changed[cell] = true
		before.erase(cell)
	for cell in before:
		changed[cell] = true


# The shapes are read from the server, which has already applied each cell's flips, offsets and origin.
func _read_cells(thing: Thing, cells: Dictionary) -> void:
	var map: TileMap = thing.node
	var outliners := {}
	var unturn := Transform2D(-thing.pose.x.angle(), Vector2())
	for body in _bodies_of_cells(map, cells):
		var pose: Transform2D = Physics2DServer.body_get_state(body, Physics2DServer.BODY_STATE_TRANSFORM)
		for index in range(Physics2DServer.body_get_shape_count(body)):
			var cell = Physics2DServer.body_get_shape_metadata(body, index)
			if not cells.has(cell):
				continue
			if not outliners.has(cell):
				outliners[cell] = Outliner.new()
			var place := pose * Physics2DServer.body_get_shape_transform(body, index)
			place.origin -= thing.pose.xform(map.map_to_world(cell))
			outliners[cell].add(Physics2DServer.body_get_shape(body, index), unturn * place)

	var filter := [thing.kind, map.collision_layer, map.collision_mask]
	var keys := _keys_of_traits(thing.traits) + str(',"radians":', thing.pose.x.angle()) if thing.traits else ""
	for cell in cells:
		var before: Part = thing.parts.get(cell)
		var outliner: Outliner = outliners.get(cell)
		if outliner:
			_take_measures(thing, outliner)
		if not outliner or not outliner.pieces or outliner.pieces.size() > MOST_PIECES:
			if thing.parts.erase(cell):
				_gone.append(before.id)
			continue
		var part := _make_part("%s/%d,%d" % [thing.label, cell.x, cell.y], outliner.pieces, _is_one_way(map, cell))
		part.offset = map.map_to_world(cell)
		thing.parts[cell] = part
		if before and [before.shape, before.one_way, before.offset] == [part.shape, part.one_way, part.offset]:
			continue
		# A frame may name an object once, so a map that is written anyway is written whole.
		if _whole or thing.moved or not keys or thing.traits.slice(0, 2) != filter:
			thing.traits = []
			keys = ""
		else:
			_write_part(thing, part, keys, true)


# A TileMap does not name its bodies, so they are found by asking what lies round its cells.
func _bodies_of_cells(map: TileMap, cells: Dictionary) -> Array:
	if map.collision_layer == 0 and map.collision_mask != 0 and not map.collision_use_parent:
		_note_once("The TileMap %s is left out, because it is on no collision layer." % map.name)
	var blocks := {}
	for cell in cells:
		blocks[(cell / 8).floor() * 8] = true
	var bodies := {}
	for block in blocks:
		var box := Rect2(map.to_global(map.map_to_world(block)), Vector2())
		# A tile's shape may lie some way outside its cell.
		for corner in [Vector2(-4, -4), Vector2(12, -4), Vector2(12, 12), Vector2(-4, 12)]:
			box = box.expand(map.to_global(map.map_to_world(block + corner)))
		for hit in _hits_in(box, true, false):
			if hit.collider_id == map.get_instance_id():
				bodies[hit.rid.get_id()] = hit.rid
	return bodies.values()


static func _is_one_way(map: TileMap, cell: Vector2) -> bool:
	var tile := map.get_cellv(cell)
	if not map.tile_set or not tile in map.tile_set.get_tiles_ids():
		return false
	var is_single := map.tile_set.tile_get_tile_mode(tile) == TileSet.SINGLE_TILE
	for shape in map.tile_set.tile_get_shapes(tile):
		if shape.one_way and (is_single or shape.autotile_coord == map.get_cell_autotile_coord(cell.x, cell.y)):
			return true
	return false


# Returns at least one hit for each of the server's bodies or areas in the box.
func _hits_in(box: Rect2, bodies: bool, areas: bool) -> Array:
	if not box.position.length() + box.size.length() < FURTHEST:
		return []
	_query_box.extents = box.size / 2
	_query.set_shape(_query_box)
	_query.transform = Transform2D(0, box.position + box.size / 2)
	_query.collision_layer = ALL_LAYERS
	_query.collide_with_bodies = bodies
	_query.collide_with_areas = areas
	var hits := []
	var seen := []
	while true:
		_query.exclude = seen
		var more := _world.direct_space_state.intersect_shape(_query, RESULTS_ASKED_FOR)
		hits += more
		if more.size() < RESULTS_ASKED_FOR:
			break
		for hit in more:
			seen.append(hit.rid)
	return hits


func _things_near(thing: Thing, bodies: bool, areas: bool) -> Array:
	var box := Rect2(thing.pose.origin, Vector2()).grow(thing.reach + 1)
	if not thing.jumped:
		box = box.grow(thing.step.length() * 2)
	var near := {}
	for other in _layerless:
		var is_wanted: bool = other != thing and (areas if other.kind == AREA else bodies)
		if is_wanted and box.grow(other.reach).has_point(other.pose.origin):
			near[other] = true
	for hit in _hits_in(box, bodies, areas):
		var other: Thing = _things.get(hit.collider_id)
		if other and other != thing and other.parts:
			near[other] = true
	return near.keys()


# ---- Pairs ----


# Returns false if the other of the two has already reported the pair.
func _add_pair(thing: Thing, other: Thing, other_id: String) -> bool:
	var is_first := thing.serial < other.serial
	var pair := str("[", thing.id, ",", other_id, "]") if is_first else str("[", other_id, ",", thing.id, "]")
	if _pairs.get(pair, thing) != thing:
		return false
	_pairs[pair] = thing
	return true


func _add_contact(thing: Thing, other_id: String, normal: Vector2, point: Vector2, held: bool) -> void:
	var place := str('],"normal":[', normal.x, ",", normal.y, '],"points":[[', point.x, ",", point.y)
	_contacts.append(str('{"pair":[', other_id, ",", thing.id, place, ']],"held":true}' if held else "]]}"))


func _hold(thing: Thing, other_id: String) -> void:
	_contacts.append(str('{"pair":[', other_id, ",", thing.id, '],"held":true}'))


func _ignore(thing: Thing, other: Thing, reason: String) -> void:
	_ignored.append(str("[", thing.id, ",", other.id, ',"', reason, '"]'))


static func _masks_accept(a, b) -> bool:
	return (a.collision_mask & b.collision_layer) != 0 or (b.collision_mask & a.collision_layer) != 0


# Godot logs an error for an exception whose body has been freed, so a list that has one is not read again.
func _read_exceptions(thing: Thing) -> void:
	for key in thing.exceptions:
		thing.exceptions_lost = thing.exceptions_lost or not instance_from_id(key)
	if not thing.exceptions_lost:
		thing.exceptions.clear()
		for body in thing.node.get_collision_exceptions():
			if body:
				thing.exceptions.append(body.get_instance_id())
			else:
				thing.exceptions_lost = true
	for key in thing.exceptions:
		var other: Thing = _things.get(key)
		if other and other.parts:
			_ignore(thing, other, "a collision exception, or a joint with disable_collision")


# Gives a body back the number of contacts that the game asked for.
static func _stop_asking(thing: Thing) -> void:
	if thing.asked:
		Physics2DServer.body_set_max_contacts_reported(thing.rid, thing.node.contacts_reported)
	thing.asked = false


func _read_contacts(thing: Thing) -> void:
	var node = thing.node
	var limit := Physics2DServer.body_get_max_contacts_reported(thing.rid)
	var monitors: bool = thing.is_rigid and node.contact_monitor
	# A game that can see contacts must see only those that it asked for.
	var limit_before := limit
	thing.asked = thing.asked and limit == CONTACTS_ASKED_FOR
	if thing.asked and monitors:
		_stop_asking(thing)
		limit = Physics2DServer.body_get_max_contacts_reported(thing.rid)
	if limit == 0 and thing.is_rigid and not monitors and not node.has_method("_integrate_forces"):
		Physics2DServer.body_set_max_contacts_reported(thing.rid, CONTACTS_ASKED_FOR)
		thing.asked = true
		limit = CONTACTS_ASKED_FOR
	if thing.is_new or (_number + thing.serial) % FRAMES_BETWEEN_TRIES == 0:
		thing.listens = thing.is_rigid and _is_heard(node, "body")
	thing.deaf = ""
	if thing.listens and not monitors:
		thing.deaf = "contact_monitor is off"
	elif thing.listens and limit == 0:
		thing.deaf = "contacts_reported is 0"

	var state := Physics2DServer.body_get_direct_state(thing.rid)
	# Setting the limit empties the server's list.
	if limit == 0 or limit != limit_before:
		_probe_contacts(thing)
	elif thing.was_asleep and (thing.asleep or thing.touching != null):
		# The server does not renew a sleeper's list, and only adds to it on the step that wakes it.
		thing.partial = true
		for id in thing.touching if thing.touching else []:
			var other: Thing = thing.touching[id]
			var current: String = other.id if other.changed_on > thing.changed_on else id
			if other.parts and _add_pair(thing, other, current):
				_hold(thing, current)
	else:
		_list_contacts(thing, state)
		thing.partial = thing.asleep or state.get_contact_count() >= limit


func _list_contacts(thing: Thing, state: Physics2DDirectBodyState) -> void:
	var touching := {}
	for i in range(state.get_contact_count()):
		var other: Thing = _things.get(state.get_contact_collider_id(i))
		if not other or not other.parts:
			continue
		var id := other.id
		var held := thing.rough or other.rough or thing.swept or other.swept
		if other.is_map and other.changed_on < _number:
			var part: Part = other.parts.get(state.get_contact_collider_shape_metadata(i))
			id = part.id if part else id
		touching[id] = other
		if _add_pair(thing, other, id):
			held = held or (other.is_map and id == other.id)
			_add_contact(thing, id, state.get_contact_local_normal(i), state.get_contact_local_position(i), held)
	thing.touching = touching
	thing.changed_on = _number


# Finds what a body overlaps, when its contacts cannot be asked for without the game seeing them.
func _probe_contacts(thing: Thing) -> void:
	thing.partial = thing.rough
	for other in _layerless:
		if other != thing and other.kind != AREA and _masks_accept(thing.node, other.node):
			thing.partial = true
	if thing.disabled:
		return
	var node = thing.node
	_query.collision_layer = ALL_LAYERS
	_query.collide_with_bodies = true
	_query.collide_with_areas = false
	_query.exclude = [thing.rid]
	for holder in node.get_shape_owners():
		for i in range(0 if node.is_shape_owner_disabled(holder) else node.shape_owner_get_shape_count(holder)):
			_query.set_shape(node.shape_owner_get_shape(holder, i))
			_query.transform = thing.pose * node.shape_owner_get_transform(holder)
			var hits := _world.direct_space_state.intersect_shape(_query, CONTACTS_ASKED_FOR)
			thing.partial = thing.partial or hits.size() == CONTACTS_ASKED_FOR
			for hit in hits:
				var other: Thing = _things.get(hit.collider_id)
				if not other or not other.parts or not _masks_accept(node, other.node):
					continue
				if hit.collider_id in thing.exceptions or node.get_instance_id() in other.exceptions:
					continue
				if _add_pair(thing, other, other.id) and (thing.rough or other.rough):
					_hold(thing, other.id)
	_query.set_shape(_query_box)


func _read_slides(thing: Thing) -> void:
	var node: KinematicBody2D = thing.node
	var slides := []
	for i in range(node.get_slide_count()):
		var slide := node.get_slide_collision(i)
		slides.append([slide.collider_id, slide.normal, slide.position])
	# The node keeps its last slides for ever, even when something else moves it.
	if slides == thing.slides and thing.step != Vector2():
		return
	thing.slides = slides
	for slide in slides:
		var other: Thing = _things.get(slide[0])
		# A slide stops short by the safe margin and then moves on, so its pair is not held to the shapes.
		if other and other.parts:
			_add_pair(thing, other, other.id)
			_add_contact(thing, other.id, slide[1], slide[2], true)


# Godot tests an area again only when it moves, or when a body that is awake is beside it.
func _find_untested(things: Array, areas: Array) -> void:
	var missed_steps := _whole and _number > 0
	for thing in things:
		if not thing.parts or (thing.kind == DYNAMIC and not thing.asleep):
			continue
		var node = thing.node
		var is_area: bool = thing.kind == AREA
		var filter := [node.collision_layer, node.collision_mask, node.get("monitoring"), node.get("monitorable")]
		if filter == thing.filter and not missed_steps and not (thing.moved and (thing.kind == STATIC or thing.asleep)):
			continue
		thing.filter = filter
		if _number == 0 or (is_area and (thing.moved or thing.is_new) and not missed_steps):
			continue
		for other in areas if thing.is_map else _things_near(thing, is_area, true):
			if is_area:
				thing.untested[other] = true
			if other.kind == AREA:
				other.untested[thing] = true
	for area in areas:
		if area.untested and (area.moved or area.is_new) and not missed_steps:
			area.untested.clear()


func _read_overlaps(thing: Thing, maps: Array) -> void:
	var area: Area2D = thing.node
	if not area.monitoring:
		thing.inside.clear()
		return
	var inside := {}
	var entered := []
	for node in area.get_overlapping_bodies() + area.get_overlapping_areas():
		var other: Thing = _things.get(node.get_instance_id())
		if not other or not other.parts:
			continue
		inside[other] = true
		if not thing.inside.has(other):
			entered.append(other)
		if _add_pair(thing, other, other.id) and (thing.rough or other.rough or thing.untested.has(other)):
			_hold(thing, other.id)
	thing.inside = inside
	if entered:
		thing.deaf = _deafness(thing, entered)

	if not area.monitorable and not thing.disabled:
		_ignore_unpaired(thing, maps)
	for other in _outgrown:
		if not inside.has(other) and thing.pose.origin.distance_to(other.pose.origin) <= thing.reach + other.reach:
			_ignore(thing, other, "a kinematic body that was turned or scaled keeps its old bounds until it moves")
	for other in thing.untested.keys():
		if not other.parts or (other.moved and not other.asleep and other.kind != STATIC and not _whole):
			thing.untested.erase(other)
		elif not inside.has(other) and _masks_accept(area, other.node):
			_ignore(thing, other, "Godot does not test an area that stands still against something else that does")


# Godot's broad phase counts an area that is not monitorable as static, and never pairs two static things.
func _ignore_unpaired(thing: Thing, maps: Array) -> void:
	var near := _things_near(thing, true, true)
	for map in maps:
		if map.parts and not map in near:
			near.append(map)
	for other in near:
		if thing.inside.has(other) or not _masks_accept(thing.node, other.node):
			continue
		if other.kind == STATIC:
			_ignore(thing, other, "an area that is not monitorable sees no static body")
		elif other.kind == AREA and not other.node.monitorable:
			_ignore(thing, other, "neither area is monitorable")


# One area can see another without being seen by it. The other then hears nothing, whatever is connected to it.
func _mark_areas_that_miss(thing: Thing) -> void:
	if not thing.parts or not thing.node.monitoring or thing.node.monitorable:
		return
	for node in thing.node.get_overlapping_areas():
		var other: Thing = _things.get(node.get_instance_id())
		if not other or thing.inside.has(other) or not node.monitoring:
			continue
		var reasons := _why_unseen(thing, other)
		if reasons:
			other.deaf = reasons[0] if _is_heard(node, "area") else _deafness(other, [thing])


# Returns why one area does not see another, as said of the listener and then of the thing; or nothing if it does.
static func _why_unseen(thing: Thing, listener: Thing) -> Array:
	if not listener.node.monitoring:
		return ["monitoring is off", "the area that listens for it is not monitoring"]
	if not thing.node.monitorable:
		return ["the area that entered is not monitorable", "monitorable is off, so the area that listens cannot see it"]
	return []


# Returns why nobody hears that these things have entered an area, or "".
func _deafness(thing: Thing, entered: Array) -> String:
	var area: Area2D = thing.node
	if area.space_override != Area2D.SPACE_OVERRIDE_DISABLED or area.audio_bus_override:
		return ""
	var reason := ""
	for other in entered:
		var kind := "area" if other.kind == AREA else "body"
		if _polled.has(kind) or _is_heard(area, kind):
			return ""
		# If the other area has the signal connected, then that is where the game meant to listen.
		var reasons := _why_unseen(thing, other) if kind == "area" and _is_heard(other.node, kind) else []
		if not reasons:
			reason = "nothing is connected to its %s_entered signal" % kind
		elif not reason:
			reason = reasons[1]
	return reason


static func _is_heard(node: Node, kind: String) -> bool:
	for event in ["_entered", "_exited", "_shape_entered", "_shape_exited"]:
		if node.get_signal_connection_list(kind + event):
			return true
	return false


# ---- Rays ----


# A RayCast2D does not tell its exceptions. So it is cast again, and whatever it went through is skipped.
func _read_ray(ray: RayCast2D) -> void:
	var from := ray.global_position
	var to := ray.to_global(ray.cast_to if ray.cast_to else Vector2(0, 0.01))
	if not from.length() + to.length() < FURTHEST:
		return
	var collider: Object = ray.get_collider() if ray.is_colliding() else null
	var passed := []
	var skip := PoolStringArray()
	var answer := ""
	while passed.size() < CONTACTS_ASKED_FOR:
		var hit := _world.direct_space_state.intersect_ray(from, to, passed, ray.collision_mask, true, true)
		var thing: Thing = _things.get(hit.collider_id) if hit else null
		if not hit or hit.collider == collider:
			if not hit and not ray.is_colliding():
				answer = ',"hit":null'
			elif thing and thing.parts:
				answer = ',"hit":' + thing.id
			break
		passed.append(hit.rid)
		if thing and thing.parts:
			skip.append(thing.id)
	for thing in _unsure:
		var nearest := Geometry.get_closest_point_to_segment_2d(thing.pose.origin, from, to)
		if thing.is_map or nearest.distance_to(thing.pose.origin) <= thing.reach:
			skip.append(thing.id)
	var line := str('"ray":[', from.x, ",", from.y, ",", to.x, ",", to.y, '],"mask":', ray.collision_mask & ALL_LAYERS)
	_queries.append(str('{"name":', _quoted(ray.name), ",", line, answer, _list("skip", skip), "}"))
