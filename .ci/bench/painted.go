package main

import (
	"cmp"
	"fmt"
	"slices"
)

const paintedScript = `game { id = "painted", view = { 16, 9 }, tile_size = 120 }
local function crowd(i)
  if i > 10 then return end
  local near, far = { 1 + i % 4, (i - 1) % 8 + 1 }, { 16 - i % 3, (i - 1) % 8 + 1 }
  return actor("walker" .. i) { sprite = "monk", at = i > 8 and far or near, patrol = { near, far }, rest = 0 }, crowd(i + 1)
end
room "street" {
  map = ("................\n"):rep(8) .. "@...............",
  background = "painting.png", tint = "#5060a0", weather = "rain",
  crowd(1),
}
`

// paintedInLove draws the same: the picture, eleven figures, the tint as one multiplied box, and the rain in one batch.
const paintedInLove = `local frames = tonumber(os.getenv "N")
local picture, figure, drops, tick
function love.load()
  picture, tick = love.graphics.newImage "painting.png", 0
  figure = love.graphics.newImage "figure.png"
  local dot = love.image.newImageData(1, 1)
  dot:setPixel(0, 0, 1, 1, 1, 1)
  drops = love.graphics.newSpriteBatch(love.graphics.newImage(dot), 1000, "stream")
end
local function draw()
  local g = love.graphics
  g.setColor(1, 1, 1)
  g.draw(picture)
  for i = 0, 10 do g.draw(figure, (i * 170 + tick * 6) % 1800, i % 9 * 120) end
  g.setBlendMode("multiply", "premultiplied")
  g.setColor(0x50 / 255, 0x60 / 255, 0xa0 / 255)
  g.rectangle("fill", 0, 0, 1920, 1080)
  g.setBlendMode "alpha"
  g.setColor(0.8, 0.85, 1, 0.56)
  drops:clear()
  for i = 1, 160 do drops:add((i * 367 - tick * 8) % 1920, (i * 211 + tick * 34) % 1080, 0, 7, 22) end
  g.draw(drops)
  g.present()
end
function love.run()
  love.load()
  return function()
    love.event.pump()
    tick = tick + 1
    draw()
    if tick == 1 then print "FIRST" elseif tick > frames then print "DONE" end
    io.stdout:flush()
    if tick > frames then love.timer.sleep(0.15) return 0 end
  end
end
`

const paintedLoveSettings = `function love.conf(t)
  t.window.width, t.window.height, t.window.vsync = 1920, 1080, 0
  t.modules.audio, t.modules.sound, t.modules.physics = false, false, false
end
`

// painted compares a room of 1920x1080 with the same in LÖVE, on a display large enough for both to show it whole.
func (b *bench) painted() error {
	const frames = 200
	picture := string(painting())
	figure, figureErr := atlas()
	ours, ourErr := b.writeGame("painted", map[string]string{"game.lua": paintedScript, "painting.png": picture})
	theirs, theirErr := b.writeGame("painted-love", map[string]string{
		"main.lua": paintedInLove, "conf.lua": paintedLoveSettings, "painting.png": picture, "figure.png": figure,
	})
	if err := cmp.Or(figureErr, ourErr, theirErr); err != nil {
		return err
	}
	display, stop, err := startDisplay("2560x1440x24")
	if err != nil {
		return err
	}
	defer stop()
	tallow := b.tallowTrial(ours, frames)
	tallow.env = b.with("DISPLAY=" + display)
	love := &trial{env: slices.Concat(tallow.env, []string{fmt.Sprint("N=", frames)}), command: []string{"love", theirs}, frames: frames}
	for range rounds {
		if err := cmp.Or(tallow.round(), love.round()); err != nil {
			return err
		}
	}
	if shown := median(tallow.presented); shown < frames*0.95 {
		return fmt.Errorf("only %g of the painted room's %d frames were presented", shown, frames)
	}
	compare("CPU per frame, a 1080p painted room with tint, rain and ten walkers", "ms", median(tallow.perFrame), "LÖVE", median(love.perFrame), 1)
	return nil
}
