-- Draws the bar and the game's overlays over play, and gives the commands that they return.

require "tallow.ui.public"

local bar = require "tallow.ui.bar"
local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local parser = require "tallow.parser"
local player = require "tallow.player"
local registry = require "tallow.registry"
local settings = require "tallow.ui.settings"
local text = require "tallow.text"
local tray = require "tallow.ui.tray"

local overlays = {}

---@type tallow.Record[] from the lowest to the topmost
local layers = {}

---@param declared tallow.Record[]
function overlays.choose(declared)
  layers[1] = registry.overlays.bar or { id = "bar", room = false, spec = settings.one_click and tray or bar }
  for _, overlay in ipairs(declared) do
    if overlay.id ~= "bar" then
      layers[#layers + 1] = overlay
    end
  end
end

---@return string? overlay, string area the one that has the focus, and whose it is
function overlays.focus()
  local focus = player.focus()
  local owner, area = (focus or ""):match("^(.-)\n(.*)")
  return owner or focus and "bar", area or focus or ""
end

---Calls one of an overlay's functions if it is shown, with a scratch table that lasts for the sitting.
---@param view tallow.View
---@param overlay tallow.Record
---@param field string
---@param event? tallow.Event
---@return any
local function call(view, overlay, field, event)
  local hook, id = overlay.spec[field], overlay.id
  if not hook or overlay.spec.shown ~= nil and not text.field(overlay, "shown") then
    return nil
  end
  view.overlays = view.overlays or {}
  view.overlays[id] = view.overlays[id] or {}
  player.name_areas(id ~= "bar" and id .. "\n" or nil)
  local result = hook(overlay.handle, view.overlays[id], event)
  player.name_areas(nil)
  return result
end

---@param view tallow.View
---@param with_bar boolean
function overlays.draw(view, with_bar)
  for i = with_bar and 1 or 2, #layers do
    call(view, layers[i], "draw")
  end
end

---Gives a command as if it had been typed. One with a slash is no command here.
---@param view tallow.View
---@param line string
function overlays.obey(view, line)
  local reading = parser.read(line)
  local words = reading.refusal or reading.reply
  if reading.kind then
    view.verb, view.item, view.doing, view.heading, view.leaving = nil, nil, nil, nil, nil
    player.submit(reading)
  elseif words then
    player.notify(words)
  end
end

---Offers an event to each overlay, from the top. A left click on one of its own areas is a "press" to it.
---@param view tallow.View
---@param event tallow.Event
---@return boolean used
function overlays.input(view, event)
  local owner, area = overlays.focus()
  local kind, name = event.kind, event.name
  for i = #layers, 1, -1 do
    local overlay = layers[i]
    if kind == "click" and name == "left" and owner == overlay.id then
      event.kind, event.name = "press", area
    end
    local result = call(view, overlay, "input", event)
    event.kind, event.name = kind, name
    if type(result) == "string" then
      overlays.obey(view, result)
    elseif result and result ~= true then
      mistakes.blame(overlay, "input", ("input gave %s, and a command is a string"):format(engine.describe(result)))
    end
    if result then
      return true
    end
  end
  return false
end

return overlays
