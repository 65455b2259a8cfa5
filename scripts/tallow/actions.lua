-- Every action that the engine can run, by its first word. One that names something unknown, as a
-- save from an earlier version may, does nothing.

local after = require "tallow.after"
local api = require "tallow.api"
local cast = require "tallow.cast"
local dialogue = require "tallow.dialogue"
local engine = require "tallow.engine"
local player = require "tallow.player"
local registry = require "tallow.registry"
local speech = require "tallow.speech"
local switching = require "tallow.switching"
local text = require "tallow.text"
local travel = require "tallow.travel"
local verbs = require "tallow.verbs"

local NO_WAY = text.spoken "I can't get there."
local NOT_HELD = text.spoken "I'm not carrying that."

---@type table<string, fun(...: string)>
local actions = {
  verb = verbs.apply,
  edge = travel.across,
  after = after.run,
  switch = switching.switch,
  leave_topic = dialogue.leave,
  no_way = function()
    speech.say(cast.hero(), NO_WAY)
  end,
  not_held = function()
    speech.say(cast.hero(), NOT_HELD)
  end,
}

---The item may have gone while the hero walked over.
function actions.with(item, target)
  if registry.objects[item] and not engine.held(item) then
    return actions.not_held()
  end
  verbs.combine(item, target)
end

function actions.topic(key)
  if registry.topics[key] then
    after.request()
    dialogue.discuss(key)
  end
end

function actions.start()
  local room = registry.rooms[engine.here()]
  engine.report("room", text.name(room))
  speech.fire(registry.game, "on_start")
  if engine.here() == room.id then
    speech.fire(room, "on_enter")
  end
end

function actions.exit(key)
  local exit = registry.objects[key]
  if exit and exit.kind == "exit" then
    travel.through(exit)
  end
end

---Takes pairs of "off" or "on" and a key. Exits come last, and a handler that ends in another room ends the step.
function actions.step(...)
  local words, room, exit = { ... }, engine.here(), nil
  for i = 1, #words - 1, 2 do
    local object = registry.objects[words[i + 1]]
    if object and object.kind == "exit" then
      exit = exit or object
    elseif object and engine.here() == room then
      speech.fire(object, words[i] == "on" and "on_step" or "on_step_off")
    end
  end
  if not exit or engine.here() ~= room then
    return
  end
  if #words == 2 or cast.hero().handle:is_at(exit.handle) then
    travel.through(exit)
  end
end

function actions.see(key)
  local guard = registry.objects[key]
  if guard then
    speech.fire(guard, "on_see")
  end
end

function actions.timer(id)
  if registry.timers[id] then
    speech.fire(registry.timers[id], "run")
  end
end

---An author's jump to a room.
function actions.jump(room)
  if registry.rooms[room] then
    api.go(room)
  end
end

---A line typed at the author's console.
function actions.console(line)
  local entry, outer = player.entry(line or ""), engine.rescope(engine.here())
  if entry then
    entry()
  end
  engine.rescope(outer)
end

for _, name in ipairs { "edge", "exit", "step" } do
  actions[name] = after.journey(actions[name])
end

---@param name string
---@param ... string
return function(name, ...)
  if actions[name] then
    actions[name](...)
  end
end
