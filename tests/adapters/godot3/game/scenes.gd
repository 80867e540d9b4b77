# The scenes that scenes.json lists.
extends "stage.gd"

var player
var map: TileMap
var others := []
var fall := 0.0


func walk(speed: float) -> void:
	fall = player.move_and_slide(Vector2(speed, fall + 15), Vector2.UP).y
	outcome.player = str(player.position)


func add_player(at: Vector2) -> void:
	player = add(KinematicBody2D.new(), "player", capsule(8, 14), at)


func add_coin(at: Vector2) -> Area2D:
	var coin: Area2D = add(Area2D.new(), "coin", circle(6), at)
	coin.connect("body_entered", self, "collect", [coin])
	return coin


func collect(body: Node, coin: Node) -> void:
	if body == player:
		count(body, "coins")
		coin.queue_free()


# ---- Healthy games ----
# Godot solves contacts in the order of their addresses in memory, so a heap's outcome is only counted.


func pile() -> void:
	frames = 300
	ground()
	for side in [-1, 1]:
		add(StaticBody2D.new(), "wall", box(20, 300), Vector2(side * 90, -150))
	for i in range(18):
		var shape: Shape2D = [box(24, 20), circle(11), capsule(7, 12)][i % 3]
		others.append(add(RigidBody2D.new(), "crate", shape, Vector2(i % 5 * 30 - 60 + i, -20 - i / 5 * 32)))
		others.back().gravity_scale = 6
		others.back().contacts_reported = i % 2
	for i in range(3):
		player = add(RigidBody2D.new(), "crate", box(30, 20), Vector2(300, -10 - i * 20))


func pile_step() -> void:
	if frame == 200:
		outcome.slept = player.sleeping
		add(RigidBody2D.new(), "ball", circle(8), Vector2(240, -50)).linear_velocity = Vector2(200, 0)
	outcome.in_bin = 0
	for crate in others:
		outcome.in_bin += int(abs(crate.position.x) < 80 and crate.position.y < 0)


func joints() -> void:
	var last: Node2D = add(StaticBody2D.new(), "post", box(20, 20), Vector2(-15, 0))
	for i in range(7):
		var is_end := i == 6
		var next: Node2D = StaticBody2D.new() if is_end else RigidBody2D.new()
		add(next, "post" if is_end else "plank", box(36, 10), Vector2(15 + i * 30, 0))
		var pin := PinJoint2D.new()
		pin.position = Vector2(i * 30, 0)
		pin.node_a = last.get_path()
		pin.node_b = next.get_path()
		add_child(pin)
		last = next
	player = add(RigidBody2D.new(), "cart", box(40, 10), Vector2(90, -40))
	for side in [-1, 1]:
		add_shape(player, circle(6), Vector2(side * 14, 8))


func joints_step() -> void:
	outcome.held_up = player.position.y < 40


func terrain() -> void:
	frames = 240
	map = tile_map(24)
	map.set_cell(4, -1, 1)
	map.set_cell(5, -1, 0)
	map.set_cell(6, -1, 1, true)
	for column in range(9, 13):
		map.set_cell(column, -2, 2)
	map.set_cell(17, -1, 0)
	add_player(Vector2(0, -20))
	add(Area2D.new(), "feet", box(10, 6), Vector2(0, 15), player)
	var ray: RayCast2D = add(RayCast2D.new(), "down", null, Vector2(), player)
	ray.enabled = true
	var hill := CollisionPolygon2D.new()
	hill.build_mode = CollisionPolygon2D.BUILD_SEGMENTS
	hill.polygon = PoolVector2Array([Vector2(-100, -40), Vector2(0, 0), Vector2(100, -40), Vector2(0, 60)])
	add(StaticBody2D.new(), "hill", null, Vector2(-300, 0)).add_child(hill)
	add(RigidBody2D.new(), "ball", circle(9), Vector2(-350, -50))
	add(RigidBody2D.new(), "ball", circle(9), Vector2(700, -30))


func terrain_step() -> void:
	if player.is_on_floor() and abs(player.position.x - 290) < 4:
		fall = -420
	if frame == 200:
		map.set_cell(17, -1, -1)
	walk(180)


func pickups() -> void:
	ground()
	add_player(Vector2(-100, -16))
	for i in range(6):
		add_coin(Vector2(i * 40, -14))
	var sword: Area2D = add(Area2D.new(), "sword", box(30, 4), Vector2(24, 0), player)
	sword.monitorable = false
	sword.get_child(0).disabled = true
	others = [sword.get_child(0)]


func pickups_step() -> void:
	others[0].disabled = frame % 20 < 10
	if frame == 120:
		player.scale.x = -1
	walk(200 if frame < 120 else -200)


# A hit box that cannot be seen is fine, as long as it does the listening.
func hit_box() -> void:
	hidden_collector()
	player.connect("area_entered", self, "count", ["hits"])


func hit_box_step() -> void:
	player.position.x += 2


func pool() -> void:
	add(StaticBody2D.new(), "wall", box(30, 200), Vector2(300, 0))
	player = add(KinematicBody2D.new(), "enemy", circle(14), Vector2(150, 0))
	for i in range(6):
		others.append(add(Area2D.new(), "bullet", circle(3), Vector2(-500, i * 20)))
		others.back().connect("body_entered", self, "park", [others.back()])
		others.back().hide()


func park(body: Node, bullet: Area2D) -> void:
	count(body, body.name)
	bullet.hide()
	bullet.position = Vector2(-500, others.find(bullet) * 20)


func pool_step() -> void:
	player.position.y = sin(frame / 15.0) * 50
	for bullet in others:
		bullet.position.x += 8 if bullet.visible else 0
	if frame % 8 == 0:
		others[frame / 8 % 6].position = Vector2()
		others[frame / 8 % 6].show()


# A lift that moves in _process, a sleeper on a kinematic shelf, and scenery that arrives in a resting area.
func platforms() -> void:
	ground()
	others = [add(KinematicBody2D.new(), "lift", box(80, 10), Vector2(0, -30))]
	add(RigidBody2D.new(), "crate", box(20, 20), Vector2(20, -46))
	add(KinematicBody2D.new(), "shelf", box(80, 10), Vector2(200, -30))
	add(RigidBody2D.new(), "crate", box(20, 20), Vector2(200, -46))
	add(Area2D.new(), "zone", box(200, 100), Vector2(-300, -80))
	add_player(Vector2(-20, -52))


func _process(_delta: float) -> void:
	if _scene == "platforms":
		others[0].position.y -= 0.4


func platforms_step() -> void:
	if frame == 40:
		add(StaticBody2D.new(), "rock", circle(10), Vector2(-300, -80))
	walk(0)


# ---- Games with one mistake ----


func coin_mask() -> void:
	frames = 60
	ground()
	add_player(Vector2(-60, -16))
	player.collision_layer = 2
	others = [add_coin(Vector2(0, -14))]
	others[0].collision_layer = 4


func coin_mask_step() -> void:
	walk(120)


func coin_disabled() -> void:
	coin_mask()
	others[0].collision_mask = 2
	others[0].get_child(0).disabled = true


func coin_disabled_step() -> void:
	walk(120)


func wrong_signal() -> void:
	frames = 60
	player = add(Area2D.new(), "player", circle(10), Vector2(-60, 0))
	add_coin(Vector2())


func wrong_signal_step() -> void:
	player.position.x += 2


# The coin listens for the player's area, which sees the coin but cannot be seen.
func hidden_collector() -> void:
	frames = 60
	player = add(load("res://seeker.gd").new(), "player", circle(10), Vector2(-60, 0))
	player.monitorable = false
	others = [add(Area2D.new(), "coin", circle(6), Vector2())]
	others[0].connect("area_entered", self, "collect", [others[0]])


func hidden_collector_step() -> void:
	player.position.x += 2
	outcome.bodies = player.count_bodies()


func idle_listener() -> void:
	hidden_collector()
	player.monitorable = true
	others[0].monitoring = false


func idle_listener_step() -> void:
	player.position.x += 2


func not_monitorable() -> void:
	frames = 60
	tile_map(8).set_cell(4, -1, 0)
	player = add(Area2D.new(), "bullet", circle(3), Vector2(0, -16))
	player.monitorable = false
	player.connect("body_entered", self, "count", ["hits"])


func not_monitorable_step() -> void:
	player.position.x += 4


func no_monitor() -> void:
	frames = 60
	ground()
	player = add(RigidBody2D.new(), "bomb", circle(10), Vector2(0, -30))
	player.connect("body_entered", self, "count", ["hits"])


func no_contacts() -> void:
	no_monitor()
	player.contact_monitor = true


func fast_bullet() -> void:
	frames = 30
	add(StaticBody2D.new(), "plank", box(6, 200), Vector2(275, 0))
	player = add(RigidBody2D.new(), "bullet", circle(3), Vector2())
	player.linear_damp = 0
	player.linear_velocity = Vector2(3000, 0)


func fast_bullet_step() -> void:
	outcome.bullet = str(player.position)


func fast_area() -> void:
	frames = 30
	add(StaticBody2D.new(), "target", box(6, 200), Vector2(275, 0))
	player = add(Area2D.new(), "bullet", circle(3), Vector2())
	player.connect("body_entered", self, "count", ["hits"])


func fast_area_step() -> void:
	player.position.x += 50


func tile_seams() -> void:
	frames = 300
	tile_map(40)
	player = add(RigidBody2D.new(), "crate", box(24, 24), Vector2(0, -12))
	player.mode = RigidBody2D.MODE_CHARACTER
	player.gravity_scale = 10
	player.friction = 0


func tile_seams_step() -> void:
	player.applied_force = Vector2(600 if player.linear_velocity.x < 150 else 0, 0)


func moved_by_position() -> void:
	frames = 60
	add(StaticBody2D.new(), "wall", box(20, 200), Vector2())
	add_player(Vector2(-60, 0))


func moved_by_position_step() -> void:
	player.position.x += 2
