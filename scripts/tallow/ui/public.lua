-- `interface`: what an overlay needs to be a verb bar or an inventory.

local aim = require "tallow.ui.aim"
local api = require "tallow.api"
local cast = require "tallow.cast"
local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local player = require "tallow.player"
local registry = require "tallow.registry"
local schema = require "tallow.schema"
local settings = require "tallow.ui.settings"
local text = require "tallow.text"
local theme = require "tallow.ui.theme"

api.interface = {}

---@param actor tallow.Record
---@return string?
local function face_of(actor)
  return schema.setting(actor, "portrait") and text.field(actor, "portrait") or player.sprite_of(actor.key)
end

function api.interface.status()
  local view = player.view "interface.status"
  local aimed, gains, other = view.aimed, view.gains, cast.several() and cast.others()[1]
  local sentence = view.free and view.sentence or ""
  local undecided = not view.verb and not view.item and (sentence == "" or aimed == view.doing_to)
  local underway = view.free and view.doing ~= nil and undecided and player.walking()
  return {
    free = view.free == true,
    verb = view.item and "use" or view.verb or not settings.default_verbs and "walk" or nil,
    item = view.item,
    target = aimed or view.subject,
    sentence = underway and view.doing or sentence,
    underway = underway == true,
    gained = gains and gains[#gains].key,
    next_hero = other and { id = other.id, name = text.name(other), sprite = face_of(other) } or nil,
    top = player.world_height(),
  }
end

function api.interface.verbs()
  player.view "interface.verbs"
  local verbs = {}
  for i, verb in ipairs(registry.verb_list) do
    verbs[i] = { id = verb.id, name = text.name(verb) }
  end
  return verbs
end

function api.interface.items()
  player.view "interface.items"
  local items = {}
  for i, key in ipairs(engine.inventory()) do
    items[i] = { id = key, name = aim.name(key), sprite = player.sprite_of(key) }
  end
  return items
end

function api.interface.theme(name)
  local value = theme[name]
  if value ~= nil and name ~= "styles" then
    return value
  end
  engine.playing "interface.theme"
  mistakes.expect(type(name) == "string", "interface.theme", "the name of a field", name)
  if not schema.fields.theme[name] then
    engine.fail(('interface.theme: there is no field "%s"'):format(name), schema.field_hint(schema.fields.theme, name))
  end
end
