-- What a game asks of the interface, checked and taken up while it loads.

local cast = require "tallow.cast"
local engine = require "tallow.engine"
local keys = require "tallow.ui.keys"
local mistakes = require "tallow.mistakes"
local player = require "tallow.player"
local registry = require "tallow.registry"
local schema = require "tallow.schema"
local text = require "tallow.text"
local theme = require "tallow.ui.theme"

local settings = {
  ---Whether a click with no verb chosen does the object's default, and whether there is no verb bar.
  default_verbs = false,
  one_click = false,
  ---@type tallow.Record?
  title_screen = nil,
  ---@type table<string, string> those of the game's own keys, by intent
  commands = {},
}

local note = mistakes.note

local INTERFACES = { verbs = true, both = true, one_click = true }

settings.title_outcomes =
  { new = true, continue = true, load = true, options = true, credits = true, achievements = true, quit = true }

local KEY_NAMES = {}
for name in
  ([[space tab backspace delete insert home end pageup pagedown f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12
  pad_x pad_y pad_l pad_r pad_l2 pad_r2 pad_back]]):gmatch("%S+")
do
  KEY_NAMES[name] = true
end

---@param game tallow.Record
local function choose_title(game)
  local id = schema.setting(game, "title_screen")
  local screen = registry.screens[id]
  if id and (not screen or not screen.spec.draw) then
    local hint = not screen and engine.suggest(id, registry.keys(registry.screens)) or nil
    return note(game, "title_screen", ('title_screen: there is no screen "%s" with a draw function'):format(id), hint)
  end
  settings.title_screen = screen
  local outcomes = screen and screen.spec.outcomes
  for _, outcome in ipairs(type(outcomes) == "table" and outcomes or {}) do
    if not settings.title_outcomes[outcome] then
      note(screen, "outcomes", settings.no_outcome(outcome))
    end
  end
end

---@param outcome any
---@return string
function settings.no_outcome(outcome)
  local message = "a title screen ends with new, continue, load, options, credits, achievements or quit, not %s"
  return message:format(mistakes.describe(outcome))
end

---@param command any
---@return string? problem, string? hint
local function unusable(command)
  local verb, rest = tostring(command):match("^(%S+) (.+)")
  if type(command) ~= "string" or not verb then
    return 'must be a command, such as "use notebook"'
  elseif not registry.verbs[verb] and verb ~= "give" and verb ~= "switch" and verb ~= "wait" then
    return ('has no verb "%s"'):format(verb), engine.suggest(verb, registry.keys(registry.verbs))
  elseif verb == "walk" or verb == "wait" and not registry.verbs.wait then
    return
  end
  local ids = {}
  for key, object in pairs(registry.objects) do
    ids[key], ids[object.id] = object, object
  end
  local first, second = rest:match(verb == "give" and "^(.-) to (.+)" or "^(.-) on (.+)")
  local unknown = ids[first] and second or first or rest
  if not ids[rest] and not ids[unknown] then
    return ('names no object "%s"'):format(unknown), engine.suggest(unknown, registry.keys(ids))
  end
end

---@param game tallow.Record
local function add_keys(game)
  local commands, names = schema.setting(game, "keys") or {}, {}
  for name in pairs(commands) do
    local known = type(name) == "string" and (KEY_NAMES[name] or utf8.len(name) == 1 and not name:find("[%u%s]"))
    local problem, hint = unusable(commands[name])
    if not known then
      problem = "is not a key that a game can use"
      hint = 'write a small letter or a digit as a string, or a name such as "f7" or "pad_l2"'
    end
    if problem then
      note(game, "keys", ("keys.%s %s"):format(tostring(name), problem), hint)
    else
      names[#names + 1] = name
    end
  end
  table.sort(names)
  local controls = {}
  for _, name in ipairs(names) do
    local command = commands[name]
    if not controls[command] then
      controls[command] = { id = "do " .. command, command = command, key = {}, pad = {} }
      settings.commands["do " .. command] = command
      table.insert(keys.controls, controls[command])
    end
    table.insert(controls[command][keys.device(name)], name)
  end
end

---@param object tallow.Record
local function check_default(object)
  local verb = schema.setting(object, "default")
  if type(verb) == "string" and not registry.verbs[verb] then
    local hint = engine.suggest(verb, registry.keys(registry.verbs))
    note(object, "default", ('default: there is no verb "%s"'):format(verb), hint)
  end
end

---@param game tallow.Record
local function check_kept(game)
  for position, name in pairs(schema.setting(game, "keep") or {}) do
    if type(position) ~= "number" or type(name) ~= "string" then
      note(game, "keep", "keep must be a list of names in state", 'write keep = { "best_score" }')
    else
      player.check_state(name, game, "keep")
    end
  end
end

---@param game tallow.Record
---@param objects tallow.Record[] at least those that have a default verb
function settings.choose(game, objects)
  theme.choose(game)
  local interface = schema.setting(game, "interface") or "verbs"
  if not INTERFACES[interface] then
    note(game, "interface", ('interface must be "verbs", "both" or "one_click", not "%s"'):format(interface))
  end
  settings.default_verbs, settings.one_click = interface ~= "verbs", interface == "one_click"
  choose_title(game)
  if cast.several() then
    table.insert(keys.controls, keys.switch)
  end
  add_keys(game)
  check_kept(game)
  for _, object in ipairs(objects) do
    if object.spec.default then
      check_default(object)
    end
  end
  for id, words in pairs(game.spec.endings or {}) do
    if type(id) ~= "string" or not text.is_words(words) then
      note(game, "endings", "each ending needs an id and a string", 'write endings = { won = "At last!" }')
    end
  end
end

return settings
