-- The declarations: `room "id" { }` and its like. They only collect; tallow.build makes sense of them.

local api = require "tallow.api"
local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local registry = require "tallow.registry"

local declare = {}

for kind in pairs(registry.tables) do
  registry.declared_as[kind] = {}
  api[kind] = engine.declaration(kind, registry.declared, registry.declared_as[kind])
end

function api.migration(spec)
  engine.loading("migration")
  mistakes.expect(type(spec) == "table", "migration", "a table of fields", spec)
  local record = engine.new_record("migration", "", spec, engine.where())
  table.insert(registry.declared, record)
  table.insert(registry.declared_as.migration, record)
end

registry.hero = engine.new_record("actor", "hero", {}, "game.lua", 1)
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
    registry.game = engine.new_record("game", "game", game_fields, engine.where())
  end,
})

---Gives a game with no `game { }` the defaults.
function declare.finish()
  registry.game = registry.game or engine.new_record("game", "game", game_fields, "game.lua", 1)
end

return declare
