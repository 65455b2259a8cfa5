-- The declarations: `room "id" { }` and its like. They only collect; tallow.build makes sense of them.

local api = require "tallow.api"
local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local registry = require "tallow.registry"

local declare = {}

---@param kind string
---@param id string
---@param spec table
---@param file string
---@param line integer
---@return tallow.Record
local function new_record(kind, id, spec, file, line)
  local record = { kind = kind, id = id, key = id, spec = spec, file = file, line = line, room = false, handle = false }
  record.handle = engine.handle(record)
  return record
end

---@param kind string
---@return fun(id: string): fun(spec: table): any
local function declaration(kind)
  return function(id)
    engine.loading(kind)
    if type(id) ~= "string" then
      mistakes.expect(false, kind, ('an id first, as in %s "id" { }'):format(kind), id)
    end
    local record = new_record(kind, id, {}, engine.where())
    local declared = registry.declared
    declared[#declared + 1] = record
    return function(spec)
      if type(spec) ~= "table" then
        mistakes.expect(false, ('%s "%s"'):format(kind, id), "a table of fields", spec)
      end
      record.spec = spec
      return record.handle
    end
  end
end

for _, kind in ipairs { "room", "thing", "item", "actor", "exit", "topic", "timer", "verb", "screen" } do
  api[kind] = declaration(kind)
end

function api.migration(spec)
  engine.loading("migration")
  mistakes.expect(type(spec) == "table", "migration", "a table of fields", spec)
  table.insert(registry.declared, new_record("migration", "", spec, engine.where()))
end

registry.hero = new_record("actor", "hero", {}, "game.lua", 1)
api.hero = registry.hero.handle

local game_fields = {}

api.game = setmetatable({}, {
  __metatable = false,
  __index = game_fields,
  __newindex = function(_, field, value)
    engine.loading("game." .. tostring(field))
    game_fields[field] = value
  end,
  __call = function(_, spec)
    engine.loading("game")
    mistakes.expect(type(spec) == "table", "game", "a table of fields", spec)
    if registry.game then
      engine.fail(("game is declared twice; the first is at %s:%d"):format(registry.game.file, registry.game.line))
    end
    for field, value in pairs(spec) do
      game_fields[field] = value
    end
    registry.game = new_record("game", "game", game_fields, engine.where())
  end,
})

---Gives a game with no `game { }` the defaults.
function declare.finish()
  registry.game = registry.game or new_record("game", "game", game_fields, "game.lua", 1)
end

return declare
