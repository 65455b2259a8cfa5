---@meta
-- # Art and sound
-- [Maps, art, sound and fonts](assets.md) explains the files. Paths start at the folder of
-- `game.lua`. A declaration replaces the built-in one with its id.

---```lua
---sprite "spark" {
---  fps = 4,
---  palette = { x = "#ffd870" },
---  [[
---    .x.
---    x.x]],
---  [[
---    x.x
---    .x.]],
---}
---```
---Declares a sprite. Its list entries are the frames of its default animation: rows of palette
---characters, in which `.` and space are transparent, or numbers of frames in its `file`.
---An image in `sprites/` is a sprite already, named like the file.
---@param id string
---@return fun(fields: tallow.SpriteFields): string
function sprite(id) end

---@class tallow.SpriteFields
---@field [integer] string|integer
---@field file? string A PNG, JPEG or GIF, or the JSON of an Aseprite sheet.
---@field grid? tallow.SheetGrid Cuts the file into frames, numbered from 1, row by row.
---@field palette? table<string, string> Adds to the built-in colours: `{ x = "#rrggbb" }`, `#rgb` or `#rrggbbaa`.
---@field fps? number Frames a second, up to 60. Default: the file's own times, else 8.
---@field animations? table<string, tallow.AnimationFields> Walkers use `stand_` and `walk_` with `down`, `up`, `left` and `right`.

---A frame's width and height in pixels, as in `{ 16, 24 }`, and:
---@class tallow.SheetGrid
---@field [integer] integer
---@field margin? integer The pixels before the first frame.
---@field spacing? integer The pixels between frames.

---A list of frames, or else `mirror` or `copy`.
---@class tallow.AnimationFields
---@field [integer] string|integer
---@field mirror? string The animation to show with left and right swapped.
---@field copy? string The animation or Aseprite tag to show as it is.
---@field fps? number Default: the sprite's.

---```lua
---tile "moat" { sprite = "water", solid = true, opaque = false }
---
---room "bank" { map = "@..~~", tiles = { ["~"] = "moat" } }
---```
---Declares a kind of tile for maps drawn in characters or codes.
---@param id string
---@return fun(fields: tallow.TileFields): string
function tile(id) end

---@class tallow.TileFields
---@field sprite? string Default: the sprite named like the id, else nothing.
---@field solid? boolean Nobody can walk on it.
---@field opaque? boolean Nobody can see past it. Default: `solid`.
---@field footsteps? string|string[]|false As a room's, for this tile.

---```lua
---sound "door" { caption = "A door creaks." }
---```
---Declares a sound, for `play_sound`, `play_music` and a room's `music`. A file in `sounds/` is a
---sound already, named like the file.
---@param id string
---@return fun(fields: tallow.SoundFields): string
function sound(id) end

---@class tallow.SoundFields
---@field file? string A WAV, Ogg Vorbis, MP3 or FLAC file. Default: that in `sounds/`, or the built-in sound, with the same id.
---@field volume? number From 0 to 1, however it is played. Default: 1.
---@field caption? tallow.Words Shown for it, to players who have turned captions on.
