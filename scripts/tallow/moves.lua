-- Lists for the solver all that a player could try. It must keep in step with how verbs.lua finds a
-- handler: a command that is left out here is one that the solver never sees.

local dialogue = require "tallow.dialogue"
local registry = require "tallow.registry"
local schema = require "tallow.schema"
local text = require "tallow.text"
local verbs = require "tallow.verbs"

---@class tallow.Move
---@field text string
---@field action string[]
---@field target string
---@field item? string
---@field afar? boolean
---@field rooms? string[] the only ones in which it has a handler

---@param records table<string, tallow.Record>
---@return tallow.Record[] in order of key
local function sorted(records)
  local list = registry.keys(records) --[[@as any[] ]]
  table.sort(list)
  for i, key in ipairs(list) do
    list[i] = records[key]
  end
  return list
end

---Where a fallback can do more than speak.
---@param rooms tallow.Record[] those with any reply of their own
---@param handler_of fun(owner: tallow.Record): any
---@param last? any the handler after the game's
---@return boolean anywhere, string[]? only the rooms, if not all
local function fallback(rooms, handler_of, last)
  if type(handler_of(registry.game) or last) == "function" then
    return true
  end
  local ids = {}
  for _, room in ipairs(rooms) do
    if type(handler_of(room)) == "function" then
      ids[#ids + 1] = room.id
    end
  end
  return #ids > 0, ids
end

---@param moves tallow.Move[]
---@param verb tallow.Record
---@param objects tallow.Record[]
---@param rooms tallow.Record[]
local function add_verb(moves, verb, objects, rooms)
  local id = verb.id
  local falls, only = fallback(rooms, function(owner)
    return owner.spec[id]
  end, verb.spec.reply)
  for _, object in ipairs(objects) do
    local natural = verbs.natural(id, object)
    local own = natural or object.spec[id]
    if (own or falls) and not (natural and object.kind == "exit") then -- the solver walks to exits itself
      moves[#moves + 1] = {
        text = id .. " " .. object.key,
        action = { "verb", id, object.key },
        target = object.key,
        afar = verb.spec.afar,
        rooms = not own and only or nil,
      }
    end
  end
end

---@param item tallow.Record
---@param target tallow.Record
---@param rooms? string[]
---@return tallow.Move
local function pair(item, target, rooms)
  local action = { "with", item.key, target.key }
  return {
    text = ("use %s on %s"):format(item.key, target.key),
    action = action,
    item = item.key,
    target = target.key,
    rooms = rooms,
  }
end

---Two carried items can be used either way round, with the same result, so one way is enough.
---@param moves tallow.Move[]
---@param items tallow.Record[]
---@param target tallow.Record
local function add_own_pairs(moves, items, target)
  local with = target.spec.with
  if type(with) == "table" and not schema.is_handler(with) and not with[1] then
    local named = {}
    for id in pairs(with) do
      named[id] = registry.objects[id]
    end
    items = sorted(named)
  elseif type(with) ~= "function" and (not with or schema.is_handler(with)) then
    return
  end
  for _, item in ipairs(items) do
    if item ~= target and item.kind == "item" then
      moves[#moves + 1] = pair(item, target)
    end
  end
end

---@param moves tallow.Move[]
---@param item tallow.Record
---@param objects tallow.Record[]
---@param rooms tallow.Record[]
local function add_fallback_pairs(moves, item, objects, rooms)
  local falls, only = fallback(rooms, function(owner)
    return verbs.with(owner, item)
  end)
  for _, target in ipairs(falls and objects or {}) do
    if target ~= item and not verbs.with(target, item) then
      moves[#moves + 1] = pair(item, target, only)
    end
  end
end

local function always()
  return true
end

---@param topics table[]
---@param level tallow.Record an actor or a topic
local function add_topics(topics, level)
  if not level.members then
    return
  end
  for _, topic in ipairs(level.members) do
    local function offered()
      return dialogue.offered(topic) and text.name(topic)
    end
    topics[#topics + 1] =
      { level = level.key, id = topic.id, key = topic.key, action = { "topic", topic.key }, offered = offered }
    add_topics(topics, topic)
  end
  topics[#topics + 1] =
    { level = level.key, id = dialogue.leave_id(level), action = { "leave_topic" }, offered = always }
end

---@return { commands: tallow.Move[], topics: table[], names: table<string, function>, endings: string[] }
return function()
  local objects, items, rooms = {}, {}, {}
  local list = { commands = {}, topics = {}, names = {}, endings = {} }
  for _, object in ipairs(sorted(registry.objects)) do
    if object ~= registry.hero then
      objects[#objects + 1] = object
    end
    if object.kind == "item" then
      items[#items + 1] = object
    end
    if type(object.spec.name) == "function" then
      list.names[object.key] = function()
        text.source_name(object)
      end
    end
    add_topics(list.topics, object)
  end
  for _, room in ipairs(sorted(registry.rooms)) do
    local replies = room.spec.with
    for _, verb in ipairs(registry.verb_list) do
      replies = replies or room.spec[verb.id]
    end
    if replies then
      rooms[#rooms + 1] = room
    end
  end
  for _, verb in ipairs(registry.verb_list) do
    if verb.id ~= "walk" then
      add_verb(list.commands, verb, objects, rooms)
    end
  end
  for _, object in ipairs(objects) do
    add_own_pairs(list.commands, items, object)
    if object.kind == "item" then
      add_fallback_pairs(list.commands, object, objects, rooms)
    end
  end
  for id in pairs(registry.game.spec.endings or {}) do
    list.endings[#list.endings + 1] = tostring(id)
  end
  return list
end
