---@meta
-- # Declaring a game
-- `game.lua` loads first, then every other `.lua` file in path order, each once. Names that start
-- with a dot are ignored. Loading only declares: it cannot speak, or read or change state, and ids
-- are resolved after every file has loaded, so their order does not matter.
--
-- An unknown field is an error; your own fields go in `data`. A global of yours hides the engine's
-- of that name from your game alone, and a verb of yours hides a newer field, such as `stand`. An id has 1 to 100 characters and no dot.

---A string that the hero says, a `vary`, or a function that is given the object.
---@alias tallow.Handler tallow.Words|tallow.Vary|fun(self: tallow.Object)

---The same for an item used on something: the function is given that and then the item.
---@alias tallow.WithHandler string|tallow.Vary|fun(self: tallow.Object, item: tallow.Object)

---`{ x, y }` from 1,1 at the top left, a marker, a Tiled object's name, an id or an object. An id may not be a marker too.
---@alias tallow.Place string|integer[]|tallow.Object

---A boolean, or a function of state that only reads.
---@alias tallow.Condition boolean|fun(self: tallow.Object): any

---A string, or a function of state that only reads.
---@alias tallow.Name tallow.Words|fun(self: tallow.Object): tallow.Words

---A string, or one with a [context](translation.md): `{ "Key", context = "piano" }`.
---@alias tallow.Words string|{ [1]: string, context: string }

---A side of a room, or a way to face.
---@alias tallow.Direction "north"|"east"|"south"|"west"

---The fields of a game, a room or an object that answer verbs. A missing one falls back to the
---room's, the game's, then the library's reply. Each declared `verb` adds a field.
---@class tallow.Replies
---@field look? tallow.Handler Works from afar. For the other verbs the hero first walks beside it.
---@field take? tallow.Handler On an item it replaces picking up, and calls `gain` itself.
---@field use? tallow.Handler On an exit, `use` then no longer goes through; walking still does.
---@field talk? tallow.Handler On an actor with topics it runs before they open. A string is said by the hero here too.
---@field with? tallow.WithHandler|table<string|integer, tallow.WithHandler> For `use X on Y` and `give X to Y`: Y's handlers by item, with an unnamed one for all others; or one handler for every item. Failing that, if Y is carried too, X's, which also comes before Y's unnamed one.
---@field data? any Your own values, which scripts read as `object.data`.

---```lua
---game { id = "cellar", title = "The Cellar", version = 1, start = "cellar", hero = { name = "Ada" } }
---
---room "cellar" { map = "@.." }
---```
---Declares the game, once.
---@type fun(fields: tallow.GameFields)
game = nil

---@class (partial) tallow.GameFields : tallow.Replies
---@field id? string Names the folder of saves. Default: the title.
---@field title? tallow.Words Default: the id.
---@field version? number Raise it when you add a `migration`. Default: 1.
---@field start? string The first room. Default: that of the first hero, else the first one declared.
---@field start_at? tallow.Place Default: the first hero's `at`, else `@`, else the floor nearest the middle.
---@field on_start? tallow.Handler Runs once, before the first `on_enter`.
---@field after? tallow.Handler Runs once after each verb, topic or change of room that the player brings about, after the room's own.
---@field hero? string|tallow.HeroFields Who is played first: an actor's id, or the fields of a hero whose id is "hero".
---@field tiles? table<string|integer, string> As a room's `tiles`, for every room.
---@field tile_size? integer In pixels, from 4 to 256. Default: that of the Tiled map in which the game starts, or of its first; else 16.
---@field view? integer[] The tiles on screen, across and down. Default: `{ 15, 10 }`.
---@field diagonal? boolean Lets everyone walk diagonally, never across a corner.
---@field music? string|false|fun(): string|false The music of rooms that name none.
---@field fonts? table<integer|string, string|string[]> Font files, tried in order for each character. Those under a language's code come first in that language.
---@field language? string The code of the language that the game is written in. Default: "en".
---@field markup? boolean Turns on [markup](speech.md#markup) in every text, such as `{i}this{/i}`.
---@field icon? string A sprite or an image file for the packed game.
---@field theme? tallow.Theme Restyles the interface.
---@field endings? table<string, tallow.Words> What the last screen says, by the id given to `win` or `lose`.
---@field hints? tallow.Hints Your words for a hint, by command or `"actor.topic"`, the gentlest first; `false` turns hints off. A function gives a hint or a list of them from state, or nil to leave it to the solver.

---@class tallow.HeroFields
---@field name? tallow.Name Default: "You".
---@field sprite? tallow.Name|false Default: "hero".
---@field color? string Of speech, as "#rrggbb".
---@field speed? number Tiles a second. Default: 7.5.
---@field facing? tallow.Direction
---@field light? number|fun(): number|false As an object's.
---@field portrait? tallow.Name|false As an actor's.
---@field playable? tallow.Condition As an actor's. Default: true.
---@field follow? tallow.Condition As an actor's, while another is played.
---@field data? any

---```lua
---state { knocks = 0, levers = {} }
---```
---Declares everything that handlers may change, in any file. Handlers then use `state.knocks`.
---State holds booleans, numbers, strings and plain tables of them, and a declared name is never
---nil. A table is copied in; it can then be changed, and `pairs` visits it in a fixed order.
---
---A handler that changes a global, a file-level local or a table made at load is an error, because
---a save could not hold that change.
---@type table<string, any>|fun(defaults: table<string, any>)
state = nil

---```lua
---room "crypt" {
---  name = "The crypt",
---  map = [[
---    #######
---    #@..c.S
---    #######]],
---  fog = function() return has "lamp" and 6 or 2 end,
---  thing "chest" { at = "c", look = "Locked, naturally." },
---  exit "stairs" { at = "S", to = "hall" },
---}
---```
---Declares a room, with its things, items, actors and exits as list entries. A room larger than the
---view scrolls.
---@param id string
---@return fun(fields: tallow.RoomFields): tallow.Object
function room(id) end

---@class tallow.RoomFields : tallow.Replies
---@field name? tallow.Name Default: the id, as for everything that has one.
---@field map string|(string|integer)[] Rows of characters: `#` wall, `.` floor, space nothing, `@` the start, and any other character not in `tiles` a marker on floor. Or a flat list of tile codes. Or the path of a Tiled map.
---@field width? integer The codes in a row of a flat list. Default: 15.
---@field tiles? table<string|integer, string> Tiles by character or code: `{ ["~"] = "water" }`. The codes `w4`, `f3` and `q0` are wall, floor and void already.
---@field background? string|false|fun(): string|false An image to draw in place of the tiles.
---@field foreground? string|false|fun(): string|false An image to draw over the actors.
---@field fog? number|false|tallow.Fog|fun(): number|false|tallow.Fog A number n is clear below n tiles, half dark below n+2 and black beyond.
---@field edges? table<tallow.Direction, string> Walking off that side enters the other room at the facing side, in the same row or column, else at the nearest open tile.
---@field music? string|false|fun(): string|false A sound to loop.
---@field on_enter? tallow.Handler Runs at the start of a game too, but never on a reload or a load.
---@field on_leave? tallow.Handler
---@field after? tallow.Handler As the game's, when the hero ends up in this room.
---@field ambience? string|string[]|false|fun(): string|string[]|false Sounds that loop under the music.
---@field footsteps? string|string[]|false The sound of the hero's steps, or a list that take turns. A tile's own comes first.
---@field tint? string|false|fun(): string|false A colour that multiplies the room's, such as "#5060a0" for night. A `light` shines through it.
---@field weather? string|false|fun(): string|false "rain", "snow" or a sprite. One no larger than a tile falls in many copies; a larger one is repeated over the room.
---@field [integer] tallow.Object|tallow.Timer|tallow.Object[]

---What is in black fog is not in sight, and only `walk` works on it.
---@class tallow.Fog
---@field clear? number Tiles. Two zeros are total darkness. Default: 3.
---@field dim? number Default: `clear` + 2.
---@field walls? boolean Walls and `opaque` objects block sight.
---@field remember? boolean What was seen stays faintly drawn. It is still not in sight.

---The fields of every thing, item, actor and exit.
---@class (partial) tallow.ObjectFields : tallow.Replies
---@field at? tallow.Place An item or actor with none starts nowhere.
---@field name? tallow.Name
---@field sprite? tallow.Name|false Default: the sprite named like the id, else a placeholder. `false` draws nothing.
---@field offset? integer[] Pixels right and down by which it is drawn off its tile, such as `{ 0, -8 }` on a table.
---@field shown? tallow.Condition While it is false the object is not in its room: not drawn, solid or usable. An item that is carried stays in the inventory and can be used, but gives no light.
---@field opaque? tallow.Condition It blocks sight and light as a wall does.
---@field light? number|false|fun(): number|false It clears fog and tint for that many tiles around, also while carried.
---@field stand? tallow.Place Where the hero goes to use it, in place of any tile beside it. It holds while the object is where it began.
---@field flat? boolean It is drawn under everyone, as a rug is. Add `solid = false` to walk on a thing.

---The fields of a thing or exit that is larger than a tile. With either, and no `sprite`, it draws nothing.
---@class tallow.SpreadFields
---@field area? string|integer[] In place of `at`: all the tiles with that character or code, those under the Tiled shapes of that name, or `{ x, y, w, h }` in tiles. It is pointed at on any, is solid on all or none, and is used from the nearest. Entering fires `on_step` once. Its `x` and `y` are those of its first tile, and a sprite stands at the middle of its bottom edge.
---@field hotspot? string|number[]|number[][] Where the pointer finds it, in the room's pixels from 0,0: `{ x, y, w, h }`, a list of points `{ x, y }`, or a Tiled shape's name. With no `at` or `area`, it has the tiles under the hotspot, and is not solid unless it says so.

---```lua
---thing "plate" {
---  at = { 3, 2 },
---  solid = false,
---  on_step = function() state.gate_open = true end,
---  on_step_off = function() state.gate_open = false end,
---}
---```
---Declares scenery, inside a room. Its id belongs to that room: `"plate"` in handlers declared
---there, `"hall.plate"` elsewhere.
---@param id string
---@return fun(fields: tallow.ThingFields): tallow.Object
function thing(id) end

---@class tallow.ThingFields : tallow.ItemFields, tallow.SpreadFields

---@class tallow.ItemFields : tallow.ObjectFields
---@field solid? tallow.Condition Default: true for a thing, false for an item.
---@field on_step? tallow.Handler Fires when the player walks the hero onto it; a handler's `walk` and `move` fire nothing. It ends the walk and cancels its verb.
---@field on_step_off? tallow.Handler

---```lua
---item "candle" {
---  look = "It needs a light.",
---  with = { lamp = function() say "It catches." end, "That won't light it." },
---}
---```
---Declares something to carry. Its id is global. Outside any room it starts nowhere.
---@param id string
---@return fun(fields: tallow.ItemFields): tallow.Object
function item(id) end

---```lua
---actor "sentry" {
---  at = { 2, 2 },
---  patrol = { { 2, 2 }, { 6, 2 } },
---  sight = 3,
---  on_see = function(self)
---    self:say "Out!"
---    go "yard"
---  end,
---}
---```
---Declares someone who walks and talks. Its id is global. Patrols and timers advance while the
---player walks or idles, never during a handler or a menu.
---@param id string
---@return fun(fields: tallow.ActorFields): tallow.Object
function actor(id) end

---@class tallow.ActorFields : tallow.ObjectFields
---@field solid? tallow.Condition By default an actor makes way, which changes only the picture and not its place. One that patrols or follows always does.
---@field topics? tallow.Topic[] What `talk` offers.
---@field patrol? tallow.Place[] Walked in a loop while the hero is in the room.
---@field rest? number Seconds at each place of the patrol. Default: 0.5.
---@field follow? tallow.Condition It trails the hero, and changes rooms with them.
---@field playable? tallow.Condition While it is true the player can `switch` to this actor, and `give` hands them an item unless their `with` answers. With `false`, only `set_hero` can.
---@field portrait? tallow.Name|false The sprite of their face, shown in the "box" style of [speech](speech.md). Its animations are their moods.
---@field schedule? fun(self: tallow.Object): string|false|nil, tallow.Place? The actor's room and place, as a function of state: `return "diner", "t"`. `false` is nowhere, and nil leaves them where they would be without it. They are there at once, and are seen to walk there. A handler's `walk` or `move` lasts until it ends. It has no say while they are played or follow the hero.
---@field sight? number Tiles, in every direction, up to walls. Whoever sees the hero can be seen, however dark it is.
---@field on_see? tallow.Handler Fires when the hero comes into sight, and ends the player's walk.
---@field remarks? string[]|{ every: number } Said in turn while the player is free, every 8 seconds by default.
---@field color? string Of speech, as "#rrggbb".
---@field speed? number Tiles a second. Default: 3.75, or 7.5 with `playable`.
---@field facing? tallow.Direction

---```lua
---exit "arch" { at = { 7, 2 }, to = "yard", when = function() return state.gate_open end, refuse = "It's barred." }
---```
---Declares a way out, inside a room. Stepping on it, or `walk` or `use` on it, fades to the other
---room. Arriving triggers no step, and routes avoid other exits.
---@param id string
---@return fun(fields: tallow.ExitFields): tallow.Object
function exit(id) end

---@class tallow.ExitFields : tallow.ObjectFields, tallow.SpreadFields
---@field to string
---@field arrive? tallow.Place A place there. Default: the exit that leads back, else `@`.
---@field when? tallow.Condition While it is false the exit is solid.
---@field refuse? tallow.Handler Runs instead while `when` is false.

---@class tallow.Topic

---```lua
---actor "cook" {
---  at = { 4, 2 },
---  topics = {
---    topic "soup" { ask = "What's in the pot?", reply = "Yesterday.", once = true },
---    topic "shop" { ask = "What do you sell?", topics = {
---      topic "oil" { ask = "Oil, please.", when = function() return has "coin" end, reply = function(cook)
---        consume "coin"
---        gain "oil"
---        cook:say "Don't drink it."
---      end },
---    } },
---  },
---}
---```
---Declares something to ask. `talk` opens an actor's topics as a menu that ends with "Goodbye" and
---comes back after each reply, until `end_talk()` or a change of room.
---@param id string
---@return fun(fields: tallow.TopicFields): tallow.Topic
function topic(id) end

---@class tallow.TopicFields
---@field ask? tallow.Words The hero says it.
---@field name? tallow.Name What the menu shows. Default: `ask`.
---@field reply? tallow.Handler A string is said by the actor; a function is given the actor.
---@field when? tallow.Condition
---@field once? boolean It is spent when chosen.
---@field topics? tallow.Topic[] They open after the reply, and end with "Back".
---@field data? any

---```lua
---timer "tide" { run = function() lose "drowned" end }
---```
---Declares a timer, anywhere. When it runs out it ends the player's walk and runs its handler.
---@param id string
---@return fun(fields: tallow.TimerFields): tallow.Timer
function timer(id) end

---@class tallow.TimerFields
---@field run tallow.Handler
---@field every? number Seconds. It fires again and again from the start of the game; `stop` and `start` still work.
---@field interrupt? boolean With `false`, the player's walk and verb go on afterwards. Default: true.
---@field name? tallow.Name
---@field data? any

---```lua
---verb "push" { name = "Push", reply = "It won't budge." }
---
---item "crate" { push = "It slides an inch." }
---```
---Adds a verb to the bar and the terminal. Objects, rooms and the game then take a handler of that
---name.
---@param id string
---@return fun(fields: tallow.VerbFields)
function verb(id) end

---@class tallow.VerbFields
---@field name? tallow.Words
---@field reply? tallow.Handler The last fallback.
---@field afar? boolean The hero does not walk over first.
---@field data? any

---```lua
---game { version = 2 }
---state { tries = 0, door = "shut" }
---room "cell" { map = "@.." }
---
---migration {
---  version = 2,
---  state = { knocks = "tries" },
---  rooms = { dungeon = "cell" },
---  convert = function(saved) saved.door = saved.door and "open" or nil end,
---}
---```
---Brings saves of earlier versions up to `version`. Adding, removing and reordering need none; see [Saves](saves.md).
---@param fields tallow.MigrationFields
function migration(fields) end

---@class tallow.MigrationFields
---@field version number
---@field state? table<string, string> New names by old.
---@field rooms? table<string, string> A room's things follow it.
---@field objects? table<string, string> By full id: `"oil"`, `"hall.door"`, or a topic's `"monk.job"`.
---@field timers? table<string, string>
---@field convert? fun(saved: table<string, any>) Changes the state that the player had written, after the renames. What is nil takes its default.

---```lua
---local shared = require "shared"
---item "ticket" { look = shared.shrug }
---```
---Loads one of the game's files early, here `shared.lua`, and returns its value. `"rooms.hall"` is `rooms/hall.lua`.
---@param name string
---@return any
function require(name) end
