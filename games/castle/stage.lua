-- What the rooms share: moods, small pieces of acting, footsteps and the time of day.

-- The scene that is being played, for whatever is seen only during one.
state { scene = "" }

local stage = {}

---The values that give a line its mood: `say("No.", mood.cross)`.
stage.mood = {}
for _, name in ipairs { "happy", "cross", "worried", "shocked", "sly", "dead" } do
  stage.mood[name] = { mood = name }
end

---@type table<string, string[]>
stage.steps = {}
for _, floor in ipairs { "stone", "wood", "carpet", "grass", "dirt" } do
  stage.steps[floor] = { "step_" .. floor .. "_1", "step_" .. floor .. "_2", "step_" .. floor .. "_3" }
end

tile "rug" { footsteps = stage.steps.carpet }
tile "path" { footsteps = stage.steps.dirt }
tile "planks" { footsteps = stage.steps.wood }

---A `take` handler that shows the hero reaching for the item.
---@param item tallow.Object
function stage.pick_up(item)
  if has(item.id) then
    return say "I've collected that already."
  end
  hero:animate "reach"
  gain(item.id)
end

---Both hold out a hand.
---@param other tallow.Object
function stage.exchange(other)
  other:face(hero)
  together(function()
    hero:animate "give"
  end, function()
    other:animate "give"
  end)
end

---The sun sets as the story goes on, while Wren is looking elsewhere.
---@return boolean
function stage.is_evening()
  return state.seen_corporal
end

---@return string|false
function stage.daylight()
  return state.passage_open and "#6c74b8" or stage.is_evening() and "#c898b4" or state.wine_brought and "#ffdcb4"
end

---@return string|false
function stage.indoor_light()
  return stage.is_evening() and "#c4b4d8"
end

return stage
