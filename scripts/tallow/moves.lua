-- Lists for the solver all that a player could try. It knows no rule itself: it asks
-- tallow.dispatch what would answer each command, and leaves out those that get a stock reply.

local cast = require "tallow.cast"
local dialogue = require "tallow.dialogue"
local dispatch = require "tallow.dispatch"
local engine = require "tallow.engine"
local registry = require "tallow.registry"
local text = require "tallow.text"

---@class tallow.Move
---@field command tallow.Command
---@field action string[]
---@field target string
---@field item? string
---@field afar? boolean
---@field handler? any
---@field rooms? string[] the only ones in which it has a handler

---@class tallow.Moves
---@field commands tallow.Move[]
---@field switches tallow.Move[]
---@field topics table[]
---@field names table<string, function>
---@field endings string[]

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

---@param room tallow.Record?
---@param anything boolean whether the target is all that it could be: carried, or playable
---@return tallow.Situation
local function supposing(room, anything)
  return {
    room = function()
      return room
    end,
    is = function()
      return anything
    end,
  }
end

local PLAIN, SPECIAL = supposing(nil, false), supposing(nil, true)

---Whether it is more than a stock reply.
---@param answer tallow.Answer
---@return boolean
local function acts(answer)
  return type(answer.handler) == "function" or answer.rule.on == "target" and not answer.other
end

---Whether the same handler is run by the two objects the other way round, which is listed instead.
---@param answer tallow.Answer
---@return boolean
local function is_reversed(answer)
  if answer.rule.on ~= "item" then
    return false
  end
  local forward = dispatch.find("with", answer.subject, answer.other, SPECIAL)
  return forward.handler == answer.handler and forward.subject == answer.subject
end

---Adds a command if it can do more than speak, anywhere or in some rooms.
---@param moves tallow.Move[]
---@param verb string
---@param target tallow.Record
---@param item tallow.Record?
---@param rooms tallow.Record[] those that may answer the verb
---@param always? boolean add it even if it cannot
local function consider(moves, verb, target, item, rooms, always)
  local answer, only = dispatch.find(verb, target, item, PLAIN), nil
  if answer.rule.leaves then
    return -- the solver walks to exits itself
  end
  local special = dispatch.find(verb, target, item, SPECIAL)
  if not always and not acts(answer) and not (acts(special) and not is_reversed(special)) then
    for _, room in ipairs(rooms) do
      if acts(dispatch.find(verb, target, item, supposing(room, false))) then
        only = only or {}
        only[#only + 1] = room.id
      end
    end
    if not only then
      return
    end
  end
  local key = target.key
  moves[#moves + 1] = {
    command = item and { kind = "combine", item = item.key, target = key }
      or { kind = "verb", verb = verb, target = key },
    action = item and { "with", item.key, key } or { "verb", verb, key },
    target = key,
    handler = answer.handler,
    item = item and item.key,
    afar = not item and registry.verbs[verb].spec.afar,
    rooms = only,
  }
end

---The other objects with which a rule on owner may run a function: all of them, or those that it names.
---@param rule tallow.Rule
---@param owner tallow.Record
---@param verb string
---@param all tallow.Record[]
---@return tallow.Record[]
local function partners(rule, owner, verb, all)
  local handler, named = rule.offer(owner, verb)
  if type(handler) == "function" then
    return all
  end
  local found = {}
  for id, entry in pairs(named or {}) do
    found[id] = type(entry) == "function" and registry.objects[id] or nil
  end
  return sorted(found)
end

---@param verb string
---@param all tallow.Record[]
---@return tallow.Record[] the rooms in which a rule may run a function for the verb
local function answering_rooms(verb, all)
  local rooms = {}
  for _, room in ipairs(registry.room_fields[verb] and sorted(registry.rooms) or {}) do
    for _, rule in ipairs(dispatch.rules(verb)) do
      if rule.on == "room" and rooms[#rooms] ~= room and #partners(rule, room, verb, all) > 0 then
        rooms[#rooms + 1] = room
      end
    end
  end
  return rooms
end

---Whether a verb gets nothing but words from an object, wherever and however it is.
---@param verb string
---@param target tallow.Record
---@param rooms tallow.Record[]
---@return boolean
local function only_speaks(verb, target, rooms)
  for i = 0, #rooms do
    for _, anything in ipairs { false, true } do
      if type(dispatch.find(verb, target, nil, supposing(rooms[i], anything)).handler) == "function" then
        return false
      end
    end
  end
  return true
end

---Where the game has `after`, a stock reply counts too. Any that is got from the same place does
---the same, so one for each object is enough, and one from afar.
---@param moves tallow.Move[]
---@param objects tallow.Record[]
---@return table<tallow.Record, boolean> those that have one for which the hero walks over
local function add_verbs(moves, objects)
  local near, far = {}, {}
  for _, verb in ipairs(registry.verb_list) do
    local rooms, idle = answering_rooms(verb.id, objects), verb.spec.afar and far or near
    for _, object in ipairs(verb.id ~= "walk" and objects or {}) do
      local wanted = registry.has_after and not idle[object]
      consider(moves, verb.id, object, nil, rooms, wanted)
      idle[object] = idle[object] or wanted and only_speaks(verb.id, object, rooms)
    end
  end
  return near
end

---Considers only the pairs for which some rule offers a function, as there are too many to try.
---@param moves tallow.Move[]
---@param objects tallow.Record[]
---@param items tallow.Record[]
---@param idle table<tallow.Record, boolean> see add_verbs
local function add_pairs(moves, objects, items, idle)
  local rooms, tried = answering_rooms("with", items), {}
  local owners = { target = objects, item = items, room = rooms, game = { registry.game } }
  local function try(item, target, always)
    tried[item] = tried[item] or {}
    if item ~= target and item.kind == "item" and not tried[item][target] then
      tried[item][target] = true
      consider(moves, "with", target, item, rooms, always)
    end
  end
  for _, target in ipairs(registry.has_after and objects or {}) do
    for _, item in ipairs(idle[target] and {} or items) do
      try(item, target, true)
    end
  end
  for _, rule in ipairs(dispatch.rules "with") do
    for _, owner in ipairs(owners[rule.on]) do
      for _, other in
        ipairs(partners(rule, owner, "with", rule.on == "item" and rule.when ~= "carried" and objects or items))
      do
        if rule.on == "item" then
          try(owner, other)
        end
        for _, target in ipairs(rule.on == "target" and { owner } or rule.on ~= "item" and objects or {}) do
          try(other, target)
        end
      end
    end
  end
end

local function ever()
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
  topics[#topics + 1] = { level = level.key, id = dialogue.leave_id(level), action = { "leave_topic" }, offered = ever }
end

---@return tallow.Moves
return function()
  local objects, items = {}, {}
  local list = { commands = {}, switches = {}, topics = {}, names = {}, endings = {} }
  for _, object in ipairs(sorted(registry.objects)) do
    if object ~= registry.hero or cast.several() then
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
  local idle = add_verbs(list.commands, objects)
  add_pairs(list.commands, objects, items, idle)
  for _, key in ipairs(cast.several() and engine.cast() or {}) do
    list.switches[#list.switches + 1] =
      { command = { kind = "switch", target = key }, action = { "switch", key }, target = key }
  end
  for id in pairs(registry.game.spec.endings or {}) do
    list.endings[#list.endings + 1] = tostring(id)
  end
  return list
end
