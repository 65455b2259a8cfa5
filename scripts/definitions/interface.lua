---@meta
-- # Drawing and input
-- These are for a screen's `draw`, `input` and `update`. Places and lengths are in units: the screen
-- is at least 240 by 180, and with the default tile size and view a unit is one pixel. A colour is
-- `"#rgb"`, `"#rrggbb"`, `"#rrggbbaa"` or a character of the palette. `play_sound` works there too.

draw = {}

---```lua
---screen "half" { draw = function()
---  local width, height = draw.size()
---  draw.box(0, 0, width / 2, height, "#305088")
---end }
---```
---The size of the screen.
---@return number width
---@return number height
function draw.size() end

---```lua
---screen "flag" { draw = function() draw.box(20, 20, 60, 40, "#a93442") end }
---```
---Fills a box.
---@param x number
---@param y number
---@param w number
---@param h number
---@param color string
function draw.box(x, y, w, h, color) end

---```lua
---screen "flame" { draw = function() draw.sprite("torch", 100, 60, 48, 48, "", draw.ticks()) end }
---```
---Draws a sprite at its own size, or as large as fits in the middle of a box.
---@param name string
---@param x number
---@param y number
---@param w? number
---@param h? number
---@param animation? string `""` is the default one.
---@param tick? number How far into the animation it is.
---@param tint? string Multiplies its colours.
function draw.sprite(name, x, y, w, h, animation, tick, tint) end

---```lua
---screen "note" { draw = function()
---  draw.text(tr "Beware of the goose.", 20, 20, { size = 9, align = "center" }, 200)
---end }
---```
---Draws text, as sharp as the window allows; it is not translated for you. With `w` it wraps and is
---aligned within that width. With `h` too, it is centred in the box and made small enough to fit.
---@param text string|number
---@param x number
---@param y number
---@param style? tallow.Style
---@param w? number
---@param h? number
---@return number width
---@return number height
function draw.text(text, x, y, style, w, h) end

---@class tallow.Style
---@field size? number The height of the font. Default: 6.5.
---@field color? string
---@field outline? string A colour around the letters.
---@field bold? boolean
---@field align? "start"|"center"|"end" The start is the right for Arabic and Hebrew.
---@field grow? boolean Follows the player's option for the size of text.

---```lua
---screen "underlined" { draw = function()
---  local width, height = draw.measure "Title"
---  draw.text("Title", 20, 20)
---  draw.box(20, 20 + height, width, 1, "#fff")
---end }
---```
---The size that `draw.text` would draw.
---@param text string|number
---@param style? tallow.Style
---@param w? number
---@param h? number
---@return number width
---@return number height
function draw.measure(text, style, w, h) end

---```lua
---screen "lever" {
---  outcomes = { "pulled" },
---  draw = function() draw.box(100, 60, 20, 40, draw.area("pulled", 100, 60, 20, 40) and "y" or "d") end,
---  input = function(_, _, event) return event.kind == "press" and event.name or nil end,
---}
---```
---Marks an area that can be pressed, and returns whether it has the focus. The pointer, the arrow
---keys and a gamepad all move the focus; a click, Enter or A then gives a `"press"` event.
---@param id string
---@param x number
---@param y number
---@param w number
---@param h number
---@return boolean
function draw.area(id, x, y, w, h) end

---```lua
---screen "done" { draw = function() draw.button("ok", tr "Done", 100, 80, 40, 12) end }
---```
---An area with a label, in the theme's look.
---@param id string
---@param label string
---@param x number
---@param y number
---@param w number
---@param h number
---@return boolean focused
function draw.button(id, label, x, y, w, h) end

---```lua
---screen "letter" { draw = function() draw.panel(40, 30, 160, 100) end }
---```
---A framed panel, in the theme's look.
---@param x number
---@param y number
---@param w number
---@param h number
function draw.panel(x, y, w, h) end

---```lua
---screen "slide" { draw = function() draw.box(draw.ticks() % 240, 80, 8, 8, "#fff") end }
---```
---A count that rises 60 times a second. A screen is drawn again only after input or a move, unless it
---calls this or has an `update`.
---@return integer
function draw.ticks() end

---@class tallow.Event
---@field kind "press"|"click"|"move"|"wheel"|"key"|"release"|"text"
---@field name string An area's id; `"left"`, `"right"` or `"middle"`; `"up"` or `"down"` for the wheel; a key such as `"a"`, `"space"`, `"return"`, `"escape"`, `"left"`, `"pad_a"` or `"pad_left"`; the text typed. Esc pauses unless it makes a move.
---@field x number Where the pointer is.
---@field y number
---@field shift boolean
---@field control boolean
---@field alt boolean
---@field repeated boolean The key is being held.

input = {}

---```lua
---screen "race" { update = function(_, view)
---  view.x = (view.x or 0) + (input.held "right" and 1 or 0)
---  return view.x > 200 and "finished" or nil
---end }
---```
---Whether a key is down, or a button such as `"pad_a"` or `"mouse_left"`.
---@param name string
---@return boolean
function input.held(name) end

---```lua
---screen "hand" { draw = function() draw.sprite("key", (input.pointer()), 80) end }
---```
---Where the pointer is, negative outside the window.
---@return number x
---@return number y
---@return boolean pointing False once the keys have moved the focus, until the pointer moves.
function input.pointer() end

---```lua
---screen "yes" { draw = function()
---  if not input.focus() then input.focus "yes" end
---  draw.button("yes", tr "Yes", 100, 80, 40, 12)
---end }
---```
---The id of the area that has the focus. Given an id, or false for none, it first moves the focus there.
---@param id? string|false
---@return string?
function input.focus(id) end

---@class tallow.Theme
---@field ink? string Outlines, slots and the Wordle screen's background.
---@field shade? string Laid over the game behind a menu.
---@field panel? string
---@field raised? string Buttons and the chosen row.
---@field bevel? string
---@field trim? string Frames.
---@field trim_light? string
---@field trim_dark? string
---@field text? string
---@field dim? string Less important text.
---@field accent? string Whatever is pointed at.
---@field error? string
---@field right? string Wordle's three marks.
---@field elsewhere? string
---@field absent? string
---@field text_size? number Default: 6.5.
---@field speech_size? number Default: 7.5.
---@field title_size? number Default: 20.
---@field title_sprite? string|false Drawn at each side of the title. Default: "torch".
