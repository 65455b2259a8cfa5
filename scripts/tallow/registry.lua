-- Everything that the game has declared, by id. It is filled while loading and constant afterwards.

---@class tallow.Record
---@field kind string "room", "thing", "topic" and so on
---@field id string as the author wrote it
---@field key string unique among its kind in the game: "cellar.gate", "monk.job"
---@field spec table the author's fields
---@field file string
---@field line integer
---@field room string|false the room in whose declaration it stands
---@field handle any what scripts are given for it
---@field parent? tallow.Record a topic's actor or outer topic
---@field members? tallow.Record[] a room's objects

local registry = {
  ---@type tallow.Record[] in the order of declaration
  declared = {},
  ---@type table<string, tallow.Record[]> the same, by kind
  declared_as = { migration = {} },
  ---@type table<string, tallow.Record>
  rooms = {},
  ---@type table<string, tallow.Record> things, exits, items, actors and the hero, by key
  objects = {},
  ---@type table<string, tallow.Record>
  topics = {},
  ---@type table<string, tallow.Record>
  timers = {},
  ---@type table<string, tallow.Record>
  screens = {},
  ---@type table<string, tallow.Record>
  verbs = {},
  ---@type table<string, tallow.Record>
  overlays = {},
  ---@type table<string, tallow.Record>
  achievements = {},
  ---@type table<string, boolean> the keys of those who can ever be played
  cast = {},
  ---@type boolean whether the game or any room has `after`
  has_after = false,
  ---@type table<any, boolean> the fields that any room has
  room_fields = {},
  ---@type tallow.Record[] in the order of the verb bar
  verb_list = {},
  ---@type tallow.Record
  game = nil,
  ---@type tallow.Record the one who is played first
  hero = nil,
}

---The name of the table above that holds each kind of declaration.
registry.tables = {
  room = "rooms",
  thing = "objects",
  exit = "objects",
  item = "objects",
  actor = "objects",
  topic = "topics",
  timer = "timers",
  screen = "screens",
  verb = "verbs",
  overlay = "overlays",
  achievement = "achievements",
}

---@param kind string
---@return table<string, tallow.Record> those of that kind, perhaps among others
function registry.of_kind(kind)
  return registry[registry.tables[kind]] --[[@as table<string, tallow.Record>]]
end

---The keys of one of the tables above, for a suggestion.
---@param records table<string, tallow.Record>
---@param kind? string only those of this kind
---@return string[]
function registry.keys(records, kind)
  local keys = {}
  for key, record in pairs(records) do
    if not kind or record.kind == kind then
      keys[#keys + 1] = key
    end
  end
  return keys
end

return registry
