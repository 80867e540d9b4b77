# Lets 1,000 bodies fall into a heap, and prints the milliseconds that a frame takes.
extends "stage.gd"

const WARM_UP_FRAMES := 100

var started := 0


func crowd() -> void:
	frames = 2 * WARM_UP_FRAMES
	ground()
	for i in range(1000):
		add(RigidBody2D.new(), "crate", circle(8), Vector2(i % 50 * 20 - 500 + i / 50 % 2 * 5, -10 - i / 50 * 20))


func crowd_step() -> void:
	if frame == WARM_UP_FRAMES:
		started = OS.get_ticks_usec()
	if frame == frames:
		print("milliseconds ", (OS.get_ticks_usec() - started) / 1000.0 / WARM_UP_FRAMES)
