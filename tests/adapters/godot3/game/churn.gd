# Makes, changes and frees things at random. The engine does what its rules say, so no pair may be missed or invented.
extends "stage.gd"

var dice := RandomNumberGenerator.new()
var things := []
var map: TileMap


func churn() -> void:
	dice.seed = int(OS.get_environment("SEED"))
	frames = 240
	map = tile_map(12)
	for _i in range(20):
		spawn()


func pick(choices: Array):
	return choices[dice.randi() % choices.size()]


func somewhere() -> Vector2:
	return Vector2(dice.randf_range(0, 300), dice.randf_range(-140, -10))


func any_shape() -> Shape2D:
	var size := dice.randf_range(8, 24)
	var corners := [Vector2(-size, size), Vector2(0, -size), Vector2(size, size)]
	return pick([circle(size), box(size * 3, size), capsule(size / 2, size), polygon(corners)])


func spawn() -> void:
	var kind: String = pick(["Area2D", "Area2D", "StaticBody2D", "KinematicBody2D", "RigidBody2D", "RigidBody2D"])
	var thing: Node2D = add(ClassDB.instance(kind), kind, any_shape(), somewhere())
	thing.rotation = pick([0, dice.randf() * TAU])
	thing.set_meta("drift", pick([Vector2(), Vector2(dice.randf_range(-2, 2), dice.randf_range(-1, 2))]))
	things.append(thing)
	if dice.randf() < 0.2:
		add_shape(thing, any_shape(), Vector2(15, 5)).one_way_collision = dice.randf() < 0.3
	if dice.randf() < 0.2:
		var ray: RayCast2D = add(RayCast2D.new(), "ray", null, Vector2(), thing)
		ray.enabled = true
		ray.collide_with_areas = dice.randf() < 0.5
		ray.add_exception(pick(things))


func churn_step() -> void:
	for thing in things:
		if thing is KinematicBody2D and thing.get_meta("drift"):
			thing.move_and_slide(thing.get_meta("drift") * 60)
		elif not thing is RigidBody2D and thing.get_meta("drift"):
			thing.position += thing.get_meta("drift")
	if frame % 2 == 0:
		change(pick(things))


func change(thing) -> void:
	match dice.randi() % 12:
		0:
			things.erase(thing)
			thing.queue_free()
			spawn()
		1:
			thing.position = somewhere()
		2:
			thing.get_child(0).disabled = not thing.get_child(0).disabled
		3:
			thing.collision_layer = dice.randi() % 4
			thing.collision_mask = dice.randi() % 4
		4:
			thing.get_child(0).shape = any_shape()
		5:
			map.set_cell(dice.randi() % 10, -1 - dice.randi() % 3, pick([-1, 0, 1, 2]), dice.randf() < 0.5)
		6:
			thing.set("monitoring", dice.randf() < 0.7)
		7:
			thing.set("monitorable", dice.randf() < 0.5)
		8:
			if not thing is RigidBody2D:
				thing.scale = pick([Vector2(1, 1), Vector2(-1, 1), Vector2(2, 2), Vector2(1.5, 0.7)])
		9:
			thing.set("contact_monitor", dice.randf() < 0.5)
			thing.set("contacts_reported", dice.randi() % 3)
			thing.set("mode", pick([RigidBody2D.MODE_RIGID, RigidBody2D.MODE_RIGID, RigidBody2D.MODE_STATIC]))
		10:
			remove_child(thing)
			add_child(thing)
		11:
			thing.set("sleeping", dice.randf() < 0.5)
