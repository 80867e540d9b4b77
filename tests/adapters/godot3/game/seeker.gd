# An area that polls for bodies. It hears of no areas, since this is the only mention of get_overlapping_areas.
extends Area2D


func count_bodies() -> int:
	return get_overlapping_bodies().size()
