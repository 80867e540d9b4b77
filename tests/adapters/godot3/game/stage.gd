# What the scenes are made of. A scene NAME is a function `NAME`, with an optional `NAME_step` for each frame.
extends Node2D

var frame := 0
var frames := 150
var outcome := {}

var _scene := OS.get_environment("SCENE").replace("-", "_")


func _ready() -> void:
	call(_scene)


func _physics_process(_delta: float) -> void:
	frame += 1
	if has_method(_scene + "_step"):
		call(_scene + "_step")
	if frame == frames:
		print("outcome ", JSON.print(outcome, "", true))
		get_tree().quit()


func count(_other, key: String) -> void:
	outcome[key] = outcome.get(key, 0) + 1


func circle(radius: float) -> Shape2D:
	var shape := CircleShape2D.new()
	shape.radius = radius
	return shape


func box(width: float, height: float) -> Shape2D:
	var shape := RectangleShape2D.new()
	shape.extents = Vector2(width, height) / 2
	return shape


func capsule(radius: float, height: float) -> Shape2D:
	var shape := CapsuleShape2D.new()
	shape.radius = radius
	shape.height = height
	return shape


func polygon(points: Array) -> Shape2D:
	var shape := ConvexPolygonShape2D.new()
	shape.points = PoolVector2Array(points)
	return shape


func add_shape(node: Node, shape: Shape2D, at := Vector2()) -> CollisionShape2D:
	var holder := CollisionShape2D.new()
	holder.shape = shape
	holder.position = at
	node.add_child(holder)
	return holder


func add(node: Node2D, title: String, shape: Shape2D, at: Vector2, parent: Node = self):
	node.name = title
	node.position = at
	if shape:
		add_shape(node, shape)
	parent.add_child(node)
	return node


func ground() -> StaticBody2D:
	return add(StaticBody2D.new(), "ground", box(1200, 40), Vector2(0, 20))


# Tile 0 is a block, tile 1 a slope, and tile 2 a one-way ledge. Row 0 is a floor.
func tile_map(length: int) -> TileMap:
	var tiles := TileSet.new()
	var texture := ImageTexture.new()
	texture.create(32, 32, Image.FORMAT_RGB8)
	var outlines := [
		[Vector2(0, 0), Vector2(32, 0), Vector2(32, 32), Vector2(0, 32)],
		[Vector2(0, 32), Vector2(32, 0), Vector2(32, 32)],
		[Vector2(0, 0), Vector2(32, 0), Vector2(32, 8), Vector2(0, 8)],
	]
	for id in range(outlines.size()):
		tiles.create_tile(id)
		tiles.tile_set_texture(id, texture)
		tiles.tile_set_region(id, Rect2(0, 0, 32, 32))
		tiles.tile_add_shape(id, polygon(outlines[id]), Transform2D(), id == 2)
	var map := TileMap.new()
	map.tile_set = tiles
	map.cell_size = Vector2(32, 32)
	for column in range(-2, length):
		map.set_cell(column, 0, 0)
	return add(map, "tiles", null, Vector2())
