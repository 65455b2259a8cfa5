-- Files each declaration under its key: in its room, under its actor, or in the game at large.

local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local registry = require "tallow.registry"
local schema = require "tallow.schema"

local index = {}

---Replaces a list of topics with their records. A topic that several actors share gets a record for each.
---@param parent tallow.Record
---@param found tallow.Record[] receives every topic
---@param depth integer
local function adopt_topics(parent, found, depth)
  if type(parent.spec.topics) ~= "table" or depth > 32 then
    return
  end
  parent.members = {}
  for _, topic in ipairs(engine.listed(parent, parent.spec.topics)) do
    if topic.kind == "topic" then
      local own = not topic.parent and topic
        or { kind = "topic", id = topic.id, spec = topic.spec, file = topic.file, line = topic.line }
      own.parent, own.room, own.key = parent, parent.room, parent.key .. "." .. own.id
      table.insert(parent.members, own)
      found[#found + 1] = own
      adopt_topics(own, found, depth + 1)
    else
      mistakes.note(topic, nil, "only a topic can be listed in topics")
    end
  end
end

---@param verb tallow.Record
local function add_verb(verb)
  if verb.id == "walk" or verb.id:find("^%l[%l%d_]*$") and schema.add_verb(verb.id) then
    table.insert(registry.verb_list, verb)
  else
    mistakes.note(verb, nil, "a verb's id is one lower-case word that is not already a field", "choose another id")
  end
end

---Files and checks every declaration.
---@return table<string, tallow.Record[]> the sound ones, by kind; things, exits, items and actors are "objects"
function index.all()
  local declared, topics = registry.declared_as, {}
  local sound = { migrations = declared.migration }
  for _, name in pairs(registry.tables) do
    sound[name] = {}
  end
  for _, room in ipairs(declared.room) do
    engine.adopt_members(room, registry.room_fields)
  end
  for _, verb in ipairs(declared.verb) do
    if engine.file(verb) then
      add_verb(verb)
    end
  end
  for _, actor in ipairs(declared.actor) do
    adopt_topics(actor, topics, 1)
  end
  engine.file_all(registry.declared, sound)
  for _, topic in ipairs(topics) do
    engine.file(topic)
  end
  schema.check(registry.game)
  return sound
end

return index
