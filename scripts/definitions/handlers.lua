---@meta
-- # In a handler
-- Calls block until they are done. If a handler fails, the world goes back to how it was before
-- the action. A name in a place is looked for in the room concerned, then in the handler's own room.

---A string; or `{ "{n} coin", "{n} coins" }`, chosen by the value `n`; or `{ "Open", context = "sign" }` for a translator.
---@alias tallow.Text string|number|{ [1]: string, [2]: string?, context: string? }

---```lua
---say "It's locked."
---say({ "I have {n} coin.", "I have {n} coins." }, { n = state.coins })
---```
---The hero speaks. The text is translated, then each `{name}` is filled in; an object gives its name.
---The value `mood` names the animation of the speaker's portrait: `say("No!", { mood = "angry" })`.
---@param text tallow.Text
---@param values? table<string, any>
function say(text, values) end

---```lua
---remark "Hm."
---```
---As `say`, without waiting. The line follows the hero.
---@param text tallow.Text
---@param values? table<string, any>
function remark(text, values) end

---```lua
---card "Three days later"
---```
---Shows a narrator's title card.
---@param text tallow.Text
---@param values? table<string, any>
function card(text, values) end

---@class tallow.Vary

---```lua
---item "pebble" { look = vary { "A pebble.", "Still a pebble.", loop = false } }
---```
---Makes a handler that says the next line each time, and then starts again unless `loop` is false.
---Scripts cannot read its counter, so the solver ignores it.
---@param lines tallow.Text[]|{ loop: boolean? }
---@return tallow.Vary
function vary(lines) end

---```lua
---if choose { "Jump", "Stay" } == 1 then go "yard" end
---```
---Asks, and returns the number chosen.
---@param options tallow.Text[]
---@param values? table<string, any>
---@return integer
function choose(options, values) end

---```lua
---local name = ask "What is the password?"
---if name then say("{name}? No.", { name = name }) end
---```
---Asks for a line of text; nil if it is empty. The solver cannot prove a game that reaches this.
---@param question tallow.Text
---@param values? table<string, any>
---@return string?
function ask(question, values) end

---```lua
---wordle.play { answer = tr "ember" }
---```
---Returns a text translated and filled in. `say` and the rest do that themselves. Keep the result
---out of state, or saves will depend on the language.
---@param text tallow.Text
---@param values? table<string, any>
---@return string
function tr(text, values) end

---```lua
---end_talk()
---```
---Closes the conversation.
function end_talk() end

---```lua
---if has "lamp" then say "I can see." end
---```
---Whether the hero carries an item. Given any other object, it is false.
---@param id string|tallow.Object
---@return boolean
function has(id) end

---```lua
---gain "coin"
---```
---Puts items in the hero's inventory, from wherever they are.
---@param id string|tallow.Object
---@param ... string|tallow.Object
function gain(id, ...) end

---```lua
---consume("oil", "lamp")
---```
---Removes items from wherever they are.
---@param id string|tallow.Object
---@param ... string|tallow.Object
function consume(id, ...) end

---```lua
---for _, item in ipairs(inventory()) do say(item.name) end
---```
---The items that the hero carries, in the order gained.
---@return tallow.Object[]
function inventory() end

---```lua
---set_hero "monk"
---```
---Makes an actor the hero, wherever they are. They need a `playable` field, which may be false. Whoever was played stays where they are, with what they carry. No `on_enter` runs.
---@param actor string|tallow.Object
function set_hero(actor) end

---```lua
---if not walk "gate" then say "I can't get there." end
---```
---The hero walks onto a place, or beside it if it is solid or an actor. Returns whether they
---arrived; with no way there, they stay. It fires no step handler and takes no exit.
---@param place tallow.Place
---@return boolean
function walk(place) end

---```lua
---go("yard", { 2, 2 })
---```
---Runs `on_leave`, fades to a room, runs `on_enter` and returns. The place defaults to `@`, else
---the exit that leads back.
---@param room string
---@param place? tallow.Place
function go(room, place) end

---```lua
---wait(0.5)
---```
---Waits.
---@param seconds number
function wait(seconds) end

---```lua
---cutscene(function()
---  actors.monk:walk "gate"
---  state.gate_open = true
---end)
---```
---Runs a function with the interface hidden. Esc skips it, with the same result. Cutscenes nest.
---@param scene function
---@return any ... what the function returned
function cutscene(scene) end

---```lua
---together(function() walk "lever" end, function() actors.monk:walk "gate" end)
---```
---Runs functions at the same time, and waits for them all. They take turns in an order that does
---not depend on the player's reading speed.
---@param ... function
function together(...) end

---```lua
---win "treasure"
---```
---Ends the game, and never returns.
---@param id? string
function win(id) end

---```lua
---lose "caught"
---```
---Ends the game, and never returns. The player is offered undo as "Retry".
---@param id? string
function lose(id) end

---```lua
---play_sound "unlock"
---```
---Starts an effect, and shows its caption if it has one.
---@param id string
---@param settings? tallow.PlayingFields Only in a handler.
function play_sound(id, settings) end

---@class tallow.PlayingFields
---@field volume? number From 0 to 1. Default: 1.
---@field loop? boolean It repeats until `stop_sound`, through changes of room and through saves.

---```lua
---play_sound("click", { loop = true, volume = 0.5 })
---stop_sound "click"
---```
---Stops an effect or a loop.
---@param id string
function stop_sound(id) end

---```lua
---play_music(false)
---```
---Fades to other music, or to silence, until the hero changes rooms.
---@param id string|false
function play_music(id) end

---```lua
---say("It is {date}.", { date = today() })
---```
---The date, as "2030-01-31". It is logged like an answer, so a replay gets the same one. In a
---walkthrough it is 2000-01-01 until `/date` says otherwise.
---@return string
function today() end

-- # The camera
-- Fades and pans end with the action.

camera = {}

---```lua
---camera.pan("gate", 1)
---camera.pan(hero)
---```
---Moves the view to a place, or back to the hero.
---@param place tallow.Place
---@param seconds? number Default: 1.
function camera.pan(place, seconds) end

---```lua
---camera.shake(0.5, 3)
---```
---Shakes the view.
---@param seconds? number Default: 0.5.
---@param pixels? number Default: 2.
function camera.shake(seconds, pixels) end

---```lua
---camera.fade_out()
---card "That night"
---camera.fade_in()
---```
---Fades to black.
---@param seconds? number Default: 0.5.
function camera.fade_out(seconds) end

---```lua
---camera.fade_in(2)
---```
---Fades back.
---@param seconds? number Default: 0.5.
function camera.fade_in(seconds) end

-- # Objects

---```lua
---hero:face "north"
---```
---Whoever is played now, who is an actor.
---@type tallow.Object
hero = nil

---```lua
---things.lever:move { 2, 2 }
---say(things["yard.well"].name)
---```
---Things and exits: those of the handler's own room, else of the hero's, or any by its full id.
---@type table<string, tallow.Object>
things = nil

---```lua
---items.lamp:move(hero)
---```
---Items, by id.
---@type table<string, tallow.Object>
items = nil

---```lua
---actors.monk:say "Peace."
---```
---Actors, by id.
---@type table<string, tallow.Object>
actors = nil

---An object's fields can only be read. To change how it looks, declare the field as a function of state.
---@class tallow.Object
---@field id string
---@field name string Untranslated.
---@field data any
---@field room string? Nil while it is carried or nowhere.
---@field holder tallow.Object? The actor who carries it.
---@field x integer?
---@field y integer?
local object = {}

---```lua
---actors.monk:say "Mind your head."
---```
---As `say`, above this object and in its colour.
---@param text tallow.Text
---@param values? table<string, any>
function object:say(text, values) end

---```lua
---actors.monk:remark "Coming, coming."
---actors.monk:walk "gate"
---```
---As `remark`.
---@param text tallow.Text
---@param values? table<string, any>
function object:remark(text, values) end

---```lua
---actors.monk:say "A word with you."
---actors.monk:open_topics()
---```
---Lets an actor in the hero's room start a conversation: its topics open when the handler is done.
function object:open_topics() end

---```lua
---if actors.monk:has "coin" then say "He has been paid." end
---```
---As `has`, for any actor.
---@param id string|tallow.Object
---@return boolean
function object:has(id) end

---```lua
---actors.monk:gain("coin", "oil")
---```
---As `gain`, for any actor.
---@param id string|tallow.Object
---@param ... string|tallow.Object
function object:gain(id, ...) end

---```lua
---say(#actors.monk:inventory())
---```
---As `inventory`, for any actor.
---@return tallow.Object[]
function object:inventory() end

---```lua
---actors.monk:walk(hero)
---```
---As `walk`, for an actor, within its own room.
---@param place tallow.Place
---@return boolean
function object:walk(place) end

---```lua
---actors.monk:move({ 3, 2 }, "yard")
---```
---Puts it there at once. With no room, a thing stays in its own and anything else comes to the
---hero's, unless the place is a name from elsewhere. Moving the hero runs no `on_enter`.
---@param place tallow.Place
---@param room? string
function object:move(place, room) end

---```lua
---if things.lever:is_at { 2, 2 } then say "It has moved." end
---```
---Whether it is on that tile, or shares one with that object.
---@param place tallow.Place
---@return boolean
function object:is_at(place) end

---```lua
---actors.monk:face(hero)
---```
---Turns an actor in a direction or towards a place.
---@param toward tallow.Direction|tallow.Place
function object:face(toward) end

---```lua
---hero:animate "reach"
---```
---Plays one of its sprite's animations once, and waits. `NAME_left` and so on are used if they exist.
---@param name string
function object:animate(name) end

-- # Timers

---```lua
---timers.fuse:start(10)
---```
---Timers, by id, from any room.
---@type table<string, tallow.Timer>
timers = nil

---@class tallow.Timer
local timer = {}

---```lua
---timers.fuse:start(2.5)
---```
---Starts it, or starts it again. It fires once, or with `every` from then on.
---@param seconds? number Default: its `every`.
function timer:start(seconds) end

---```lua
---timers.fuse:stop()
---```
---Stops it.
function timer:stop() end

---```lua
---if timers.fuse:is_running() then say "Quick!" end
---```
---Whether it has been started and has not yet fired.
---@return boolean
function timer:is_running() end
