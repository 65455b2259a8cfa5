-- Time, cutscenes, the camera, sound and endings.

local api = require "tallow.api"
local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local objects = require "tallow.objects"
local places = require "tallow.places"
local player = require "tallow.player"
local schema = require "tallow.schema"

function api.wait(seconds)
  engine.acting("wait")
  engine.pause(mistakes.ticks("wait", seconds))
end

---@param ... any
---@return ...
local function leave_cutscene(...)
  engine.cutscene(-1)
  return ...
end

function api.cutscene(scene)
  engine.acting("cutscene")
  mistakes.expect(type(scene) == "function", "cutscene", "a function", scene)
  engine.cutscene(1)
  return leave_cutscene(scene())
end

function api.together(...)
  engine.acting("together")
  for i = 1, math.max(1, select("#", ...)) do
    local part = (select(i, ...))
    mistakes.expect(type(part) == "function", "together", "functions", part)
  end
  engine.together(...)
end

objects.method(objects.bodies, "animate", function(record, name)
  engine.acting("animate")
  mistakes.expect(type(name) == "string", "animate", "the name of an animation", name)
  engine.animate(record.key, name)
end)

api.camera = {}

function api.camera.fade_out(seconds)
  engine.acting("camera.fade_out")
  engine.fade(1, mistakes.ticks("camera.fade_out", seconds or 0.5))
end

function api.camera.fade_in(seconds)
  engine.acting("camera.fade_in")
  engine.fade(0, mistakes.ticks("camera.fade_in", seconds or 0.5))
end

function api.camera.pan(place, seconds)
  engine.acting("camera.pan")
  local ticks = mistakes.ticks("camera.pan", seconds or 1)
  if place == api.hero then
    return engine.pan(ticks)
  end
  local room, x, y = places.find("camera.pan", place, engine.here())
  if room ~= engine.here() then
    engine.fail("camera.pan: that place is not in the hero's room")
  end
  engine.pan(ticks, x, y)
end

function api.camera.shake(seconds, pixels)
  engine.acting("camera.shake")
  pixels = pixels or 2
  mistakes.expect(type(pixels) == "number" and pixels >= 0 and pixels <= 64, "camera.shake", "0 to 64 pixels", pixels)
  engine.shake(mistakes.ticks("camera.shake", seconds or 0.5), pixels)
end

function api.play_sound(id, settings)
  if player.sound(id) then
    return
  end
  engine.acting("play_sound")
  mistakes.expect(type(id) == "string", "play_sound", "the id of a sound", id)
  settings = settings or {}
  schema.check_settings("play_sound", "playing", settings)
  local volume = settings.volume or 1
  mistakes.expect(volume >= 0 and volume <= 1, "play_sound", "a volume from 0 to 1", volume)
  engine.play_sound(id, volume, settings.loop)
end

function api.stop_sound(id)
  engine.acting("stop_sound")
  mistakes.expect(type(id) == "string", "stop_sound", "the id of a sound", id)
  engine.stop_sound(id)
end

function api.play_music(id)
  engine.acting("play_music")
  mistakes.expect(type(id) == "string" or id == false, "play_music", "the id of a sound, or false", id)
  engine.play_music(id)
end

objects.method({ "timer" }, "start", function(timer, seconds)
  engine.acting("start")
  engine.start_timer(timer.id, mistakes.ticks("start", seconds == nil and timer.spec.every or seconds))
end)

objects.method({ "timer" }, "stop", function(timer)
  engine.acting("stop")
  engine.stop_timer(timer.id)
end)

objects.method({ "timer" }, "is_running", function(timer)
  return engine.get("timer", timer.id) == true
end)

for call, won in pairs { win = true, lose = false } do
  api[call] = function(id)
    engine.acting(call)
    mistakes.expect(id == nil or type(id) == "string" and id ~= "", call, "the id of an ending", id)
    engine.set("story", "talk", nil)
    engine.finish(id or call, won)
  end
end

function api.today()
  engine.acting("today")
  return engine.today()
end
