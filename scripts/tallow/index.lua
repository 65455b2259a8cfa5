-- Files each declaration under its key: in its room, under its actor, or in the game at large.

local engine = require "tallow.engine"
local mistakes = require "tallow.mistakes"
local registry = require "tallow.registry"
local schema = require "tallow.schema"

local index = {}

local ROOM_MEMBERS = { thing = true, exit = true, item = true, actor = true, timer = true }
local TABLES = registry.tables
local is_id, record_of = engine.is_id, engine.record

---Adds the record of each entry of a list, and of lists within it.
---@param records tallow.Record[]
---@param owner tallow.Record
---@param entries table
---@param depth integer
---@return tallow.Record[] records
local function gather(records, owner, entries, depth)
  local count = #records
  for position = 1, table.maxn(entries) do
    local entry = entries[position]
    local record = record_of(entry)
    if record then
      count = count + 1
      records[count] = record
    elseif type(entry) == "table" and #entry > 0 and depth < 8 then
      count = #gather(records, owner, entry, depth + 1)
    elseif type(entry) == "function" then
      mistakes.note(owner, nil, ("entry %d has no fields"):format(position), 'write it as thing "id" { ... }')
    elseif entry then
      mistakes.note(owner, nil, ("entry %d is %s, not a declaration"):format(position, mistakes.describe(entry)))
    end
  end
  return records
end

---@param room tallow.Record
local function adopt_members(room)
  local id, members, count = room.id, {}, 0
  room.room, room.members = id, members
  for field in pairs(room.spec) do
    if type(field) ~= "number" then
      registry.room_fields[field] = true
    end
  end
  local listed = gather({}, room, room.spec, 0)
  for i = 1, #listed do
    local member = listed[i]
    local kind = member.kind
    if not ROOM_MEMBERS[kind] then
      mistakes.note(member, nil, ("a %s cannot stand in a room"):format(kind))
    elseif member.room then
      mistakes.note(member, nil, ('it is listed in room "%s" and again in "%s"'):format(member.room, id))
    else
      member.room = id
      if kind == "thing" or kind == "exit" then
        member.key = id .. "." .. member.id
      end
      if kind ~= "timer" then
        count = count + 1
        members[count] = member
      end
    end
  end
end

---Replaces a list of topics with their records. A topic that several actors share gets a record for each.
---@param parent tallow.Record
---@param found tallow.Record[] receives every topic
---@param depth integer
local function adopt_topics(parent, found, depth)
  if type(parent.spec.topics) ~= "table" or depth > 32 then
    return
  end
  parent.members = {}
  for _, topic in ipairs(gather({}, parent, parent.spec.topics, 0)) do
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

---@param record tallow.Record
---@param kind string
---@return tallow.Problem?
local function misplaced(record, kind)
  local id = record.id
  if not is_id(id) then
    return { message = "an id has 1 to 100 characters, with no dot", hint = "put what the player sees in name" }
  elseif (kind == "thing" or kind == "exit") and not record.room then
    return { message = "it is in no room", hint = "list it inside a room's braces", code = "unattached" }
  elseif kind == "topic" and not record.parent then
    return { message = "it belongs to no actor", hint = "list it in an actor's topics = { }", code = "unattached" }
  elseif id == "hero" and TABLES[kind] == "objects" then
    return { message = '"hero" is the hero\'s own id', hint = "choose another id", code = "duplicate" }
  end
end

---@param record tallow.Record
---@param kind string
---@return boolean filed
local function file(record, kind)
  local problem, records, key = misplaced(record, kind), registry.of_kind(kind), record.key
  local earlier = records[key]
  if earlier and not problem and (kind ~= "screen" or not engine.is_library(earlier.file)) then
    local other = engine.is_library(earlier.file) and "the library has that " .. earlier.kind
      or ("the first is the %s at %s:%d"):format(earlier.kind, earlier.file, earlier.line)
    problem = { message = "duplicate id; " .. other, code = "duplicate" }
  end
  if problem then
    mistakes.report(record, nil, problem)
    return false
  end
  records[key] = record
  return true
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
  local declared, actors, topics = registry.declared, {}, {}
  local by_kind = { migrations = {} }
  for _, name in pairs(TABLES) do
    by_kind[name] = {}
  end
  for i = 1, #declared do
    local record = declared[i]
    local kind = record.kind
    if kind == "room" then
      adopt_members(record)
    elseif kind == "actor" then
      actors[#actors + 1] = record
    elseif kind == "verb" and file(record, kind) then
      add_verb(record)
    end
  end
  for _, actor in ipairs(actors) do
    adopt_topics(actor, topics, 1)
  end
  for i = 1, #declared do
    local record = declared[i]
    local kind = record.kind
    schema.check(record, kind)
    if kind == "migration" then
      table.insert(by_kind.migrations, record)
    elseif kind ~= "verb" and not record.parent and file(record, kind) then
      local sound = by_kind[TABLES[kind]]
      sound[#sound + 1] = record
    end
  end
  for _, topic in ipairs(topics) do
    file(topic, "topic")
  end
  schema.check(registry.game)
  return by_kind
end

return index
