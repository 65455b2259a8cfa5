---@meta
-- # Drawing and input
-- These are for the `draw`, `input` and `update` of a screen or an overlay. Places and lengths are in units: the screen
-- is at least 240 by 180 (160 with no verb bar), and with the default tile size and view a unit is one pixel. A colour is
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
---screen "wide" { draw = function() draw.box(0, 0, draw.sprite_size "torch", 2, "#fff") end }
---```
---The size of a sprite, in its own pixels.
---@param name string
---@return number width
---@return number height
function draw.sprite_size(name) end

---```lua
---screen "crate" { draw = function() draw.frame("chest", 40, 30, 160, 100) end }
---```
---Fills a box with a sprite that is cut into thirds each way. The corners keep their size and the rest stretches.
---@param name string
---@param x number
---@param y number
---@param w number
---@param h number
---@param animation? string Its first frame is used.
function draw.frame(name, x, y, w, h, animation) end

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
---@param chosen? any Shows it as switched on.
---@return boolean focused
function draw.button(id, label, x, y, w, h, chosen) end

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
---@field position? string A key by where it is, whatever the layout: `"w"` is the key that has W on a US keyboard.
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
---@return boolean touching Whether it was last a finger, which needs larger areas.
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

-- # The interface
-- [The manual](interface.md) shows these in use.

---@class (partial) tallow.GameFields
---@field interface? "verbs"|"both"|"one_click" With `"both"`, a click with no verb chosen does the object's default; `"one_click"` also drops the verb bar. Default: `"verbs"`.
---@field keys? table<string, string> Keys that give a command, as in `{ n = "use notebook" }`.
---@field title_screen? string The id of a screen to show in place of the title.
---@field credits? tallow.Words|(tallow.Words|tallow.Words[])[] Shown from the title and after a win. The first entry of an inner list is a heading.
---@field widen? boolean Lets the view grow wider, to the shape of the screen.
---@field keep? string[] Names in `state` that a new game takes over from the last, such as a best score. The solver cannot prove such a game.

---@class (partial) tallow.ObjectFields
---@field default? tallow.DefaultVerb What a click does when no verb is chosen. Without it: talk to an actor, take an item, go through an exit, use a thing that has `use`, or else look.

---The game's hints.
---@alias tallow.Hints boolean|table<string, tallow.Words|tallow.Words[]>|fun(): tallow.Words|tallow.Words[]|nil

---A verb's id, or a function of state that gives one or nil.
---@alias tallow.DefaultVerb string|fun(self: tallow.Object): string?

---```lua
---overlay "purse" {
---  draw = function() draw.button("count", tr("{n} coins", { n = state.coins }), 2, 2, 44, 12) end,
---  input = function(_, _, event) return event.kind == "press" and "look coin" or nil end,
---}
---```
---Declares something that is drawn over play, except in a cutscene. An overlay named `"bar"` replaces
---the library's verb bar or bag. Some areas need no `input`: `"verb:ID"` chooses a verb, `"item:ID"`
---stands for a carried item, and `"control:NAME"` does `pause`, `hint`, `undo`, `log`, `save`, `load`,
---`options`, `achievements`, `help` or `switch`.
---@param id string
---@return fun(fields: tallow.OverlayFields)
function overlay(id) end

---@class tallow.OverlayFields
---@field draw? fun(self: table, view: table) Draws with `draw`. `view` is a table for what is not saved.
---@field input? fun(self: table, view: table, event: tallow.Event): string|boolean|nil Takes a click or a key while the player is free to act. It may return a command as it would be typed, or true to keep the event from the game.
---@field shown? tallow.Condition
---@field data? any

interface = {}

---```lua
---overlay "sentence" { draw = function() draw.text(interface.status().sentence, 4, 4) end }
---```
---What the player is in the middle of.
---@return tallow.Status
function interface.status() end

---@class tallow.Status
---@field free boolean Whether the player can act now.
---@field verb? string The id of the chosen verb.
---@field item? string The item in hand.
---@field target? string The object pointed at.
---@field sentence string What a click would do, in the player's language.
---@field underway boolean The hero is on the way to do what the sentence says.
---@field gained? string An item that has just been gained.
---@field next_hero? tallow.Entry Who would be played after a switch, with their portrait if they have one.
---@field top number Where the picture of the room ends and the bar's strip begins.

---```lua
---overlay "verbs" { draw = function()
---  for i, verb in ipairs(interface.verbs()) do draw.button("verb:" .. verb.id, verb.name, 2, i * 12, 40, 11) end
---end }
---```
---The game's verbs.
---@return tallow.Entry[]
function interface.verbs() end

---```lua
---overlay "pockets" { draw = function()
---  for i, item in ipairs(interface.items()) do draw.button("item:" .. item.id, item.name, 2, i * 12, 60, 11) end
---end }
---```
---What the hero carries, in the order gained.
---@return tallow.Entry[]
function interface.items() end

---@class tallow.Entry
---@field id string
---@field name string In the player's language.
---@field sprite? string

---```lua
---overlay "rule" { draw = function() draw.box(0, 0, 240, 1, interface.theme "accent") end }
---```
---A field of the theme: the game's own value, or else the default.
---@param field string
---@return any
function interface.theme(field) end

---What a `title_screen` is given as its board, or as the settings of its `start`.
---@class tallow.TitleBoard
---@field title string In the player's language.
---@field choices tallow.Entry[] The outcomes that the built-in title would offer now. With no save, `continue` starts a new game.
---@field credits? tallow.CreditLine[]
---@field kind "title"|"ending"|"credits" A game's own screen is only given `"title"`.
---@field text? string The words of an ending.

---@class tallow.CreditLine
---@field text string
---@field heading? boolean

---```lua
---achievement "thrifty" { name = "Thrifty", text = "Finish with every coin." }
---```
---Declares an achievement. The pause menu and `/achievements` list them.
---@param id string
---@return fun(fields: tallow.AchievementFields)
function achievement(id) end

---@class tallow.AchievementFields
---@field name? tallow.Words Default: its id.
---@field text? tallow.Words What it is for.
---@field secret? boolean Hides its name and text until it is won.
---@field data? any

---```lua
---achievement "rich" { name = "Rich" }
---timer "audit" { run = function() if state.coins > 9 then achieve "rich" end end }
---```
---Awards an achievement. It stays the player's through undo, loading and new games, and no handler can read it.
---@param id string
function achieve(id) end

---The fields of `game.theme`.
---@alias tallow.Theme tallow.ThemeFields

---@class tallow.ThemeFields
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
---@field title_image? string A picture's path or a sprite, which fills the title screen.
---@field ending_image? string A picture's path or a sprite, which lies dimmed behind the endings and the credits.
---@field title_text? boolean False if that picture has the title's words in it.
---@field title_music? string A sound to loop on the title screen, in place of the first room's music.
---@field font? "smooth"|"pixel" The built-in lettering. Default: "smooth".
---@field speech? "floating"|"bubble"|"box" How lines are shown. Default: "floating".
---@field scaling? "sharp"|"smooth" How the picture is enlarged. Default: "smooth" if the view is 480 pixels high or more.
---@field panel_sprite? string|false Panels are this sprite, stretched as by `draw.frame`.
---@field button_sprite? string|false The same for buttons. It may have the animations `focused` and `chosen`.
---@field bar_sprite? string|false The same for the verb bar.
---@field slot_sprite? string|false The same for the place of each carried item.
---@field wordle_background? string|false The same for the Wordle screen.
---@field wordle_cell? string|false The same for its letters and keys. It may have the animations `right`, `elsewhere`, `absent` and `key`.
---@field cursor? string|table<string, string>|false A sprite for the pointer, or one for each verb, `exit` and `default`. False turns off the icons beside the system's pointer.
---@field cursor_hotspot? integer[] The pixel of those sprites that points. Default: `{ 0, 0 }`.
