-- The animations of the cast. All the people's sheets have one layout, and so have all the portraits.

-- The columns of a person's sheet. Its rows face down, up and right.
local REST, BREATHE, BLINK, SPEAK, INSIST, GESTURE = 1, 2, 3, 4, 5, 6
local RAISE, REACH, STOOP, SCRATCH, SCRATCH_ON, CHEER = 13, 14, 15, 16, 17, 18
local POSES = 18

local ACTIONS = {
  walk = { 7, 8, 9, 10, 11, 12, fps = 14 },
  talk = { SPEAK, REST, INSIST, GESTURE, INSIST, REST, SPEAK, BLINK, SPEAK, REST, fps = 8 },
  reach = { RAISE, REACH, REACH, RAISE, fps = 10 },
  give = { RAISE, REACH, REACH, REACH, REACH, RAISE, fps = 10 },
  stoop = { RAISE, STOOP, STOOP, STOOP, BREATHE, fps = 10 },
  kneel = { STOOP, fps = 0.8 },
  throw = { GESTURE, SCRATCH_ON, SCRATCH_ON, REACH, fps = 10 },
  work = { RAISE, GESTURE, RAISE, GESTURE, RAISE, GESTURE, fps = 8 },
  cheer = { BREATHE, CHEER, CHEER, CHEER, BREATHE, CHEER, CHEER, CHEER, fps = 10 },
}

---Breathing, with a blink now and then and at last a fidget.
---@param breaths integer how many come before the fidget, so that no two people keep time
---@param fidget integer[]
---@return table
local function idle(breaths, fidget)
  local frames = { fps = 6 }
  for breath = 1, breaths do
    for _, pose in ipairs { REST, REST, breath % 2 == 0 and BLINK or REST, REST, REST, BREATHE, BREATHE, BREATHE } do
      table.insert(frames, pose)
    end
  end
  for _, pose in ipairs(fidget) do
    table.insert(frames, pose)
  end
  return frames
end

---@param frames table
---@param by integer
---@return table
local function shifted(frames, by)
  local moved = { fps = frames.fps }
  for i, frame in ipairs(frames) do
    moved[i] = frame + by
  end
  return moved
end

---@param id string
---@param standing table
local function person(id, standing)
  local animations = {}
  local function add(name, frames)
    for row, way in ipairs { "_down", "_up", "_right" } do
      animations[name .. way] = shifted(frames, (row - 1) * POSES)
    end
    animations[name .. "_left"] = { mirror = name .. "_right" }
  end
  add("stand", standing)
  for name, frames in pairs(ACTIONS) do
    add(name, frames)
  end
  sprite(id) { file = "art/" .. id .. ".png", grid = { 32, 44 }, animations = animations }
end

local scratching = { GESTURE, SCRATCH, SCRATCH_ON, SCRATCH, SCRATCH_ON, GESTURE }
person("wren", idle(7, scratching))
person("wren_with_lamp", idle(7, scratching))
person("sergeant", idle(4, { BLINK, BLINK, BLINK, BLINK, BLINK, BLINK, INSIST }))
person("corporal", idle(3, { SCRATCH_ON, SCRATCH_ON, SCRATCH_ON }))
person("cook", idle(2, ACTIONS.work))
person("king", idle(5, scratching))
person("monk", idle(4, { RAISE, RAISE, BLINK, RAISE }))
person("tuppence", idle(3, ACTIONS.work))

sprite "goose" {
  file = "art/goose.png",
  grid = { 32, 28 },
  animations = {
    stand_right = { 1, 1, 1, 1, 2, 1, 1, 1, 1, 1, 7, 8, 7, 1, 1, 1, fps = 4 },
    stand_left = { mirror = "stand_right" },
    stand_down = { mirror = "stand_right" },
    stand_up = { copy = "stand_right" },
    walk_right = { 3, 4, fps = 10 },
    walk_left = { mirror = "walk_right" },
    walk_down = { mirror = "walk_right" },
    walk_up = { copy = "walk_right" },
    talk_right = { 5, 6, 9, 6 },
    talk = { mirror = "talk_right" },
    peck_right = { 7, 8, 7, 8, 7, 8, fps = 10 },
    peck = { mirror = "peck_right" },
    flap_right = { 6, 9, 6, 9, 6, 9, fps = 12 },
    flap = { mirror = "flap_right" },
  },
}

sprite "cat" {
  file = "art/cat.png",
  grid = { 24, 18 },
  animations = {
    stand_down = { 1, 2, fps = 1 },
    stand_up = { copy = "stand_down" },
    stand_right = { copy = "stand_down" },
    stand_left = { copy = "stand_down" },
    walk_right = { 4, 5, 6, 5 },
    walk_left = { mirror = "walk_right" },
    walk_down = { copy = "walk_right" },
    walk_up = { copy = "walk_right" },
  },
}

-- A portrait has a row for each mood: at rest, blinking, and two shapes of the mouth.
local WAITING = { 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, fps = 6 }
local SPEAKING = { 3, 1, 4, 3, 1, 3, 4, 1, fps = 9 }

for _, id in ipairs { "wren", "sergeant", "corporal", "cook", "king", "monk", "tuppence" } do
  local face = shifted(WAITING, 0)
  face.file, face.grid, face.animations = "art/" .. id .. "_face.png", { 48, 48 }, { talk = SPEAKING }
  for row, mood in ipairs { "happy", "cross", "worried", "shocked", "sly", "dead" } do
    face.animations[mood] = shifted(WAITING, row * 4)
    face.animations[mood .. "_talk"] = shifted(SPEAKING, row * 4)
  end
  sprite(id .. "_face")(face)
end

sprite "goose_face" { file = "art/goose_face.png", grid = { 48, 48 }, animations = { talk = { 3, 3, 3, 1, 2 } }, 1 }
