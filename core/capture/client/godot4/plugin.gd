# Adds Broadscope's autoload when the add-on is enabled, and removes it when the add-on is disabled.
@tool
extends EditorPlugin

const AUTOLOAD := "Broadscope"


func _enter_tree() -> void:
	for key in ["broadscope/target", "broadscope/expect"]:
		if not ProjectSettings.has_setting(key):
			ProjectSettings.set_setting(key, "")
		ProjectSettings.set_initial_value(key, "")
		ProjectSettings.set_as_basic(key, true)


func _enable_plugin() -> void:
	var folder: String = get_script().resource_path.get_base_dir()
	add_autoload_singleton(AUTOLOAD, folder.path_join("broadscope.gd"))


func _disable_plugin() -> void:
	remove_autoload_singleton(AUTOLOAD)
