-- What the player points at, what would be done to it, and doing it.

local cast = require "tallow.cast"
local defaults = require "tallow.ui.defaults"
local engine = require "tallow.engine"
local places = require "tallow.places"
local player = require "tallow.player"
local registry = require "tallow.registry"
local settings = require "tallow.ui.settings"
local text = require "tallow.text"
local travel = require "tallow.travel"

local aim = {}

local mark = text.mark

local SENTENCES = {
  walk = mark "Walk to {object}",
  look = mark "Look at {object}",
  take = mark "Take {object}",
  use = mark "Use {object}",
  talk = mark "Talk to {object}",
}
local ANY_VERB = mark "{verb} {object}"
local GO_TO = mark "Go to {room}"
local USE_ON, GIVE_TO = mark "Use {item} on {object}", mark "Give {item} to {object}"

---@param key string
---@return string
function aim.name(key)
  return text.name(registry.objects[key])
end

---@param key? string
---@return boolean
local function at_hand(key)
  return key ~= nil and registry.objects[key] ~= nil and (engine.held(key) or player.usable(key))
end

---Forgets a verb, an item or a target that the game no longer offers.
---@param view tallow.View
function aim.tidy(view)
  if view.verb and not registry.verbs[view.verb] then
    view.verb = nil
  end
  if view.item and not (registry.objects[view.item] and engine.held(view.item)) then
    view.item = nil
  end
  if view.target and not at_hand(view.target) then
    view.target = nil
  end
  if view.subject and not at_hand(view.subject) then
    view.subject = nil
  end
end

---@param view tallow.View
---@return string? the key of the object under the pointer, or chosen with the keys
function aim.object(view)
  local x, y, pointing = input.pointer()
  if not pointing then
    return view.target
  end
  local focus = player.focus()
  if not focus then
    return player.object_at(x, y)
  end
  local key = focus:find("^also:") and view.subject or focus:match("^item:(.*)") or focus:match("\nitem:(.*)")
  return at_hand(key) and key or nil
end

---The tile under the pointer, and the side by which a click there leaves the room, if any.
---@return integer? x, integer? y, string? side
function aim.tile()
  local px, py, pointing = input.pointer()
  if not pointing or player.focus() then
    return
  end
  local x, y = player.tile_at(px, py)
  if not x then
    return
  end
  local room = engine.here()
  local width, height = engine.size(room)
  x, y = math.min(math.max(x, 1), width), math.min(math.max(y, 1), height)
  local across, down = x == 1 and "west" or x == width and "east", y == 1 and "north" or y == height and "south"
  local side = across and travel.beyond(across) and across or down and travel.beyond(down) and down
  return x, y, side and engine.free(room, x, y) and side or nil
end

---What a click on an object would do.
---@param view tallow.View
---@param key string
---@return string a verb; or "hold" to take a carried item in hand, or "with" to use the one in hand on it
function aim.deed(view, key)
  local offered, object = (player.focus() or ""):match("^also:(.*)"), registry.objects[key]
  if offered then
    return offered
  elseif view.item then
    return view.item == key and "use" or "with"
  end
  local verb = view.verb or not settings.default_verbs and "walk"
  if engine.held(key) and (verb == "walk" or verb == "use") then
    return "hold"
  elseif object.kind == "exit" and not engine.in_sight(key) then
    return "walk"
  end
  return verb or defaults.verb(object)
end

---@param key? string
---@return tallow.Record? the room beyond that exit, or with none beyond the edge under the pointer
function aim.destination(key)
  if key then
    local object = registry.objects[key]
    return object.kind == "exit" and registry.rooms[object.spec.to] or nil
  end
  local _, _, side = aim.tile()
  return side and travel.beyond(side)
end

---@param view tallow.View
---@param key? string
---@return string what a click would do
function aim.sentence(view, key)
  local other = (player.focus() or ""):find("control:switch$") and cast.others()[1]
  if other then
    return tr("Switch to {name}", { name = text.name(other) })
  end
  local verb, object = key and aim.deed(view, key) or view.item and "with" or view.verb or "walk", key and aim.name(key)
  if verb == "with" then
    local giving = key and registry.objects[key].kind == "actor"
    return tr(giving and GIVE_TO or USE_ON, { item = aim.name(view.item), object = object or "…" })
  end
  local room = verb == "walk" and aim.destination(key)
  if room and settings.default_verbs then
    return tr(GO_TO, { room = text.name(room) })
  elseif verb == "walk" and not key then
    if not room then
      return ""
    end
    object = text.name(room)
  end
  verb = verb == "hold" and "use" or verb
  return tr(SENTENCES[verb] or ANY_VERB, { verb = text.name(registry.verbs[verb]), object = object or "…" })
end

---@param view tallow.View
---@return boolean whether there was anything to put down
function aim.reset(view)
  local chosen = view.verb or view.item
  view.verb, view.item = nil, nil
  return chosen ~= nil
end

---@param view tallow.View
---@param command tallow.Command
---@param doing? string the sentence to show on the way
---@param key? string its object
local function order(view, command, doing, key)
  aim.reset(view)
  view.doing, view.doing_to, view.heading, view.leaving = doing, key, nil, nil
  player.submit(command)
end

---Does the chosen verb to an object, or else its default. A carried one is first picked up to be used on another.
---@param view tallow.View
---@param key string
function aim.act(view, key)
  local deed, doing, object = aim.deed(view, key), aim.sentence(view, key), registry.objects[key]
  if deed == "with" then
    return order(view, { kind = "combine", item = view.item, target = key }, doing, key)
  elseif deed == "hold" then
    view.verb, view.item = nil, key
    return play_sound "click"
  end
  order(view, { kind = "verb", verb = deed, target = key }, doing, key)
  if deed == "walk" and object.kind == "exit" and (object.spec.when == nil or text.field(object, "when")) then
    view.leaving = key
  end
end

---@param view tallow.View
---@param key string
function aim.look(view, key)
  if engine.held(key) or engine.in_sight(key) then
    order(view, { kind = "verb", verb = "look", target = key })
  end
end

---Switches to the next who can be played.
---@param view tallow.View
function aim.switch(view)
  local other = cast.others()[1]
  if other then
    view.target = nil
    order(view, { kind = "switch", target = other.key })
  end
end

---Walks to the tile under the pointer.
---@param view tallow.View
function aim.walk(view)
  local x, y, side = aim.tile()
  local step = places.steps[side] or { 0, 0 }
  if x then
    order(view, { kind = "walk", x = x + step[1], y = y + step[2] })
    view.leaving, view.subject = side, nil
  end
end

---With default verbs, choosing a verb again puts it down.
---@param view tallow.View
---@param id string
function aim.choose_verb(view, id)
  local none = settings.default_verbs and view.verb or not settings.default_verbs and "walk"
  view.verb, view.item = id ~= none and id or nil, nil
  play_sound "click"
end

---@param view tallow.View
function aim.next_verb(view)
  local verbs = registry.verb_list
  if settings.default_verbs and view.verb == verbs[#verbs].id then
    return aim.choose_verb(view, view.verb)
  end
  for i, verb in ipairs(verbs) do
    if verb.id == (view.verb or "walk") then
      return aim.choose_verb(view, verbs[i % #verbs + 1].id)
    end
  end
end

---Moves the target through what is on screen, from left to right, and then through what is carried.
---With no target it starts at the object nearest to the hero.
---@param view tallow.View
---@param step integer 1 or -1
function aim.cycle(view, step)
  local current = aim.object(view)
  local keys, nearest = player.objects()
  for _, key in ipairs(engine.inventory()) do
    keys[#keys + 1] = key
  end
  local index = step == 1 and (nearest or 1) or #keys
  for i, key in ipairs(keys) do
    if key == current then
      index = (i + step - 1) % #keys + 1
    end
  end
  input.focus(false)
  view.target = keys[index]
end

---Moves the target through what is carried, the newest first, and then off it.
---@param view tallow.View
function aim.cycle_items(view)
  local held, current = engine.inventory(), aim.object(view)
  local index = #held
  for i, key in ipairs(held) do
    if key == current then
      index = i - 1
    end
  end
  input.focus(false)
  view.target = held[index]
end

return aim
