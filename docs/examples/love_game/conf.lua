function love.conf(settings)
    settings.window.title = "Fireflies"
    settings.window.vsync = 0
    settings.modules.audio = false
    settings.modules.joystick = false
end
